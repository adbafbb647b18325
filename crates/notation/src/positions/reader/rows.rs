//! Lines into the cells of a table. They are counted and bounded before the `csv` crate sees them.

use std::io::{Cursor, Read, SeekFrom};

use super::lines::MAX_LINE;
use super::{Line, Lines, drawing};
use crate::positions::text::is_quote;

/// How many lines a quoted cell may have.
const MAX_LINES: usize = 200;

pub struct Row {
    /// Its first line.
    pub line: Line,
    pub lines: usize,
    /// There are none if a quote is left open.
    pub cells: Vec<String>,
}

impl Row {
    /// Whether it is blank, a rule or a comment. A row with as many cells as the header is none.
    pub fn is_filler(&self, headings: usize) -> bool {
        let is_full = self.cells.len() == headings && headings > 1 && !self.line.is_blank();
        self.line.is_filler() && !is_full || drawing::is_frame(&self.line.text) && !self.line.is_cut
    }
}

pub struct Rows {
    delimiter: char,
    csv: csv::Reader<Cursor<Vec<u8>>>,
}

impl Rows {
    pub fn new(delimiter: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter as u8);
        Self { delimiter, csv: builder.from_reader(Cursor::default()) }
    }

    /// The row that starts at the line `at`.
    pub fn at(&mut self, lines: &mut Lines<impl Read>, at: usize) -> Option<Row> {
        let (line, mut text) = (lines.peek(at)?.clone(), String::new());
        for count in 1..=if line.is_filler() { 1 } else { MAX_LINES } {
            let Some(next) =
                lines.peek(at + count - 1).filter(|it| !it.is_cut && text.len() < MAX_LINE)
            else {
                break;
            };
            text += &next.text;
            match self.cells(&text) {
                Some(cells) => return Some(Row { line, lines: count, cells }),
                None => text.push('\n'),
            }
        }
        Some(Row { line, lines: 1, cells: Vec::new() })
    }

    /// The cells of `row`; `None` if it ends inside quotes.
    pub fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        let delimiter = self.delimiter;
        let row = if delimiter == '|' { row.trim().trim_matches('|') } else { row };
        // One more delimiter gives one more, empty cell, unless a quote is open and takes it in.
        let text = format!("{row}{delimiter}");
        let text = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
        *self.csv.get_mut().get_mut() = text.into_bytes();
        self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let record = self.csv.records().next()?.ok()?;
        let mut cells = record.iter();
        cells.next_back().filter(|last| last.is_empty())?;
        Some(cells.filter(|cell| delimiter != ' ' || !cell.is_empty()).map(plain).collect())
    }
}

/// A cell without its padding and a comment. The white space of a drawing may be blank cells.
fn plain(cell: &str) -> String {
    let cell = cell.split_once(" #").map_or(cell, |(cell, _)| cell);
    let is_padding = |c: char| c.is_whitespace() || is_quote(c);
    if cell.contains('\n') { cell } else { cell.trim_matches(is_padding) }.to_owned()
}
