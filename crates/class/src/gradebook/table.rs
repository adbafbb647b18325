//! A CSV file, as a site writes it or a spreadsheet saves it again.

use unicode_normalization::UnicodeNormalization;

const DELIMITERS: &[u8] = b",;\t|";

#[derive(Clone, Debug)]
pub struct Table {
    delimiter: u8,
    /// Without the empty ones.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The text as each delimiter would split it. A title above the heading would mislead a count
    /// of delimiters, so the caller takes the reading in which it finds its heading.
    pub fn readings(text: &str) -> impl Iterator<Item = Self> {
        DELIMITERS.iter().filter_map(|&delimiter| {
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter)
                .from_reader(text.as_bytes());
            let mut rows: Vec<Vec<String>> = reader.deserialize().collect::<Result<_, _>>().ok()?;
            rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
            Some(Self { delimiter, rows })
        })
    }

    /// Drops what stands above the heading, which no site would take back.
    pub fn starting_at(mut self, heading: usize) -> Self {
        self.rows.drain(..heading);
        self
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.column_in(0, heading)
    }

    pub fn column_in(&self, row: usize, heading: &str) -> Option<usize> {
        let words = |text: &str| plain(&text.replace('_', " "));
        let heading = words(heading);
        self.rows.get(row)?.iter().position(|own| words(own) == heading)
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| cell.trim())
    }

    /// The cell's text, if there is such a column and the cell is not empty.
    pub fn filled_cell(&self, row: usize, column: Option<usize>) -> Option<String> {
        Some(self.cell(row, column?)).filter(|cell| !cell.is_empty()).map(String::from)
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text;
    }

    pub fn asking_for_column(&self, cause: &str) -> String {
        format!("{cause}; --gradebook-column takes one of: {}", self.rows[0].join(", "))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        // The mark tells Excel that the names are in UTF-8, and both sites write it too.
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .from_writer(Vec::from("\u{feff}"));
        self.rows.iter().for_each(|row| writer.write_record(row).expect("memory takes any write"));
        writer.into_inner().expect("memory takes any write")
    }
}

/// Without the differences of case, spacing and punctuation that a spreadsheet hides or makes.
pub fn plain(text: &str) -> String {
    let text = text.nfkc().collect::<String>().replace(['–', '—'], "-").replace('’', "'");
    Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase()
}

/// An id such as `Participant 501`, `501` or a spreadsheet's `501.0`, as its label and its number.
pub fn split_id(cell: &str) -> Option<(&str, &str)> {
    let cell = cell.trim().trim_start_matches('\'');
    let is_zeros = |text: &str| (1..=2).contains(&text.len()) && text.bytes().all(|b| b == b'0');
    let whole = cell.rsplit_once(['.', ',']).filter(|(_, fraction)| is_zeros(fraction));
    let cell = whole.map_or(cell, |(whole, _)| whole);
    let (label, number) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_label = label.is_empty() || label.contains(char::is_alphabetic);
    (!number.is_empty() && is_label && !label.contains(|c: char| c.is_ascii_digit()))
        .then_some((label.trim(), number))
}

/// An id that is nothing but a number.
pub fn whole_number(cell: &str) -> Option<&str> {
    split_id(cell).filter(|(label, _)| label.is_empty()).map(|(_, number)| number)
}
