//! Moodle's grading worksheet and Canvas's gradebook, which take the marks back to the site.

use std::fs;
use std::path::{Path, PathBuf};

use connect4_engine::encoding;

use crate::ClassError;
use crate::roster::{Outcome, Student};

const LARGEST: u64 = 50 << 20;
/// The assignment that Canvas is asked to make, if the gradebook has none to fill.
const NEW_COLUMN: &str = "Connect Four";

#[derive(Clone, Debug)]
pub struct Gradebook {
    path: PathBuf,
    delimiter: u8,
    /// The heading comes first.
    rows: Vec<Vec<String>>,
    site: Site,
    /// Where the marks go.
    column: usize,
}

#[derive(Clone, Copy, Debug)]
enum Site {
    Moodle,
    /// With the column of its ids.
    Canvas(usize),
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self, ClassError> {
        let found = path.metadata().map_err(ClassError::in_file(path))?;
        if !found.is_file() || found.len() > LARGEST {
            return Err(ClassError::in_file(path)("a gradebook is a CSV file of at most 50 MB"));
        }
        let text = encoding::decode(&fs::read(path).map_err(ClassError::in_file(path))?);
        Ok(Self {
            path: path.into(),
            ..Self::parse(&text, column).map_err(ClassError::in_file(path))?
        })
    }

    pub fn parse(text: &str, column: Option<&str>) -> Result<Self, String> {
        let text = text.trim_start();
        // Excel writes the separator of the user's region, and may name it in a first line.
        let text = text
            .strip_prefix("sep=")
            .and_then(|rest| Some(rest.split_once('\n')?.1))
            .unwrap_or(text);
        let first_line = text.bytes().take_while(|&byte| byte != b'\n');
        let count = |delimiter: &u8| first_line.clone().filter(|byte| byte == delimiter).count();
        let delimiter = b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let rows: Vec<Vec<String>> =
            reader.deserialize().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        let mut book =
            Self { path: PathBuf::new(), delimiter, rows, site: Site::Moodle, column: 0 };
        book.site = book.heading("ID").map_or(Site::Moodle, Site::Canvas);
        if book.students().next().is_none() {
            return Err("it is neither Moodle's grading worksheet nor Canvas's gradebook, or it lists no student".into());
        }
        book.column = match (column, book.site) {
            (Some(name), _) => book.named_column(name)?,
            (None, Site::Moodle) => {
                book.heading("Grade").ok_or_else(|| book.asking_for_column("Grade"))?
            }
            (None, Site::Canvas(_)) => book.open_assignment(),
        };
        book.students().try_for_each(|(row, _)| book.maximum(row).map(drop))?;
        Ok(book)
    }

    /// The row of each student: by the site's id, or else by any one cell that has the name.
    pub(crate) fn find(&self, students: &[Student]) -> Result<Vec<Option<usize>>, ClassError> {
        let row_of = |student: &Student| {
            let is_theirs = |cell: &String| {
                let login = plain(cell.split('@').next().unwrap_or_default());
                [&student.name, &student.id].iter().any(|own| plain(own) == login)
            };
            let by_id = self.students().find(|&(_, id)| id == student.id);
            // Another student of that name has another number, and must not get this mark.
            let has_number =
                student.name != student.id && student.id.bytes().all(|byte| byte.is_ascii_digit());
            let mut by_name = self
                .students()
                .filter(|&(row, _)| !has_number && self.rows[row].iter().take(5).any(is_theirs));
            by_id
                .or_else(|| by_name.next().filter(|_| by_name.next().is_none()))
                .map(|(row, _)| row)
        };
        let rows: Vec<_> = students.iter().map(row_of).collect();
        match rows.iter().any(Option::is_some) {
            true => Ok(rows),
            false => Err(ClassError::in_file(&self.path)(
                "it lists none of these students; is it of another assignment?",
            )),
        }
    }

    /// The file with the marks in it, and notes for the teacher. Every other cell stays as it is.
    pub(crate) fn filled(
        &self,
        rows: &[Option<usize>],
        students: &[Student],
        results: &[Outcome],
    ) -> (Vec<u8>, Vec<String>) {
        let mut book = self.clone();
        let comments = self.heading("Feedback comments");
        for (&row, student) in
            rows.iter().zip(results).filter_map(|(row, own)| Some((row.as_ref()?, own)))
        {
            let Some(mark) = student.mark else { continue };
            let points = mark / 100.0 * self.maximum(row).expect("it was checked");
            let point = if self.written_maximum(row).contains(',') { "," } else { "." };
            let points = format!("{points:.2}").replace('.', point);
            book.set(row, self.column, points);
            if let Some(column) =
                comments.filter(|&column| self.cell(row, column).trim().is_empty())
            {
                // Moodle takes this cell as HTML.
                book.set(row, column, maud::html! { (student.comment) }.into_string());
            }
        }
        // The mark tells Excel that the names are in UTF-8, and both sites write it too.
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .delimiter(self.delimiter)
            .from_writer(Vec::from("\u{feff}"));
        book.rows.iter().for_each(|row| writer.write_record(row).expect("memory takes any write"));

        let unlisted = rows
            .iter()
            .zip(students)
            .filter(|(row, _)| row.is_none())
            .map(|(_, own)| own.name.as_str());
        let name_column = usize::from(matches!(self.site, Site::Moodle));
        let absent = self
            .students()
            .filter(|(row, _)| !rows.contains(&Some(*row)))
            .map(|(row, _)| self.cell(row, name_column));
        let has_no_maximum = self.students().any(|(row, _)| self.written_maximum(row).is_empty());
        let place = match has_no_maximum {
            true => "The marks are out of 100, for want of a maximum, in the gradebook's column",
            false => "The marks are in the gradebook's column",
        };
        let lists = [
            (place, vec![self.cell(0, self.column).trim()]),
            ("Not in the gradebook, so their marks are only in marks.csv:", unlisted.collect()),
            ("In the gradebook without a submission, and left as they were:", absent.collect()),
        ];
        let notes = lists
            .iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(title, names)| format!("{title} {}.", names.join("; ")));
        (writer.into_inner().expect("memory takes any write"), notes.collect())
    }

    /// The rows of students, each with its id. Moodle writes `Participant 123` in any language.
    fn students(&self) -> impl Iterator<Item = (usize, &str)> {
        let column = match self.site {
            Site::Moodle => self.heading("Identifier").unwrap_or(0),
            Site::Canvas(column) => column,
        };
        (1..self.rows.len()).filter_map(move |row| {
            let cell = self.cell(row, column).trim();
            let (label, id) =
                cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            (!id.is_empty() && label.is_empty() == matches!(self.site, Site::Canvas(_)))
                .then_some((row, id))
        })
    }

    fn maximum(&self, row: usize) -> Result<f64, String> {
        let written = self.written_maximum(row);
        let number = if written.is_empty() { Ok(100.0) } else { written.replace(',', ".").parse() };
        number.ok().filter(|own: &f64| own.is_finite() && *own >= 0.0).ok_or_else(|| {
            format!("the maximum for row {} is {written:?}, which is no number of points", row + 1)
        })
    }

    fn written_maximum(&self, row: usize) -> &str {
        let cell = match self.site {
            Site::Moodle => {
                self.cell(row, self.heading("Maximum Grade").unwrap_or(self.column + 1))
            }
            Site::Canvas(_) => self.points_row().map_or("", |row| self.cell(row, self.column)),
        };
        cell.trim()
    }

    fn points_row(&self) -> Option<usize> {
        // It comes right after the heading, or after a row that says how marks are posted.
        self.rows
            .iter()
            .take(3)
            .position(|row| row.iter().any(|cell| plain(cell) == "points possible"))
    }

    /// Canvas ends the heading of an assignment with its number in brackets.
    fn assignment(&self, column: usize) -> Option<&str> {
        let (name, number) = self.cell(0, column).trim().strip_suffix(')')?.rsplit_once(" (")?;
        number.parse::<u64>().ok().map(|_| name)
    }

    /// The only assignment, if it has no marks yet, or else a new one.
    fn open_assignment(&mut self) -> usize {
        let width = self.rows[0].len();
        let assignments: Vec<_> =
            (0..width).filter(|&column| self.assignment(column).is_some()).collect();
        let is_open = |column: usize| {
            self.students().all(|(row, _)| self.cell(row, column).trim().is_empty())
        };
        match (self.named_column(NEW_COLUMN), &assignments[..]) {
            (Ok(column), _) => column,
            (_, &[only]) if is_open(only) => only,
            _ => {
                (0..self.rows.len()).for_each(|row| self.set(row, width, String::new()));
                self.set(0, width, NEW_COLUMN.into());
                self.points_row().into_iter().for_each(|row| self.set(row, width, "100".into()));
                width
            }
        }
    }

    fn named_column(&self, name: &str) -> Result<usize, String> {
        let is_named = |&column: &usize| {
            self.assignment(column).is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        self.heading(name)
            .or_else(|| (0..self.rows[0].len()).find(is_named))
            .ok_or_else(|| self.asking_for_column(name))
    }

    fn asking_for_column(&self, name: &str) -> String {
        format!(
            "it has no column {name:?}; --gradebook-column takes one of: {}",
            self.rows[0].join(", ")
        )
    }

    fn heading(&self, name: &str) -> Option<usize> {
        self.rows.first()?.iter().position(|own| plain(own) == plain(name))
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", String::as_str)
    }

    fn set(&mut self, row: usize, column: usize, text: String) {
        let row = &mut self.rows[row];
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text;
    }
}

/// Without the differences of case and spacing that a spreadsheet hides.
fn plain(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase()
}

#[test]
fn a_maximum_is_a_number_or_is_refused() {
    let maximum = |text: &str| Gradebook::parse(text, None).map(|book| book.maximum(2).unwrap());
    let moodle = "Grade;Maximum\u{a0}Grade;Identifier\n;;\n;MOST;Participant 7";
    let canvas = "ID;Bots (7);Student\n;MOST; Points Possible\n7;;Ada";
    for book in [moodle, canvas] {
        assert_eq!(maximum(&book.replace("MOST", "12,5")), Ok(12.5));
        assert_eq!(maximum(&book.replace("MOST", "")), Ok(100.0));
        for slip in ["NaN", "-1", "Pass"] {
            assert!(maximum(&book.replace("MOST", slip)).unwrap_err().contains("row 3"));
        }
    }
}
