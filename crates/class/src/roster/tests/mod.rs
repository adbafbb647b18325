//! From a download and a gradebook to the cells that get each mark.

mod attempts;
mod canvas;
mod moodle;
mod plain;

use std::fs;
use std::sync::atomic::AtomicBool;

use tempfile::TempDir;

use super::{Download, Outcome, Roster, Site, Student, Uploads};
use crate::files::slashed;

struct Course {
    folder: TempDir,
    download: Download,
}

impl Course {
    /// Each file holds its own name, unless ` = ` gives it a text.
    fn of(files: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let submissions = folder.path().join("class");
        for file in files {
            let (name, text) = file.split_once(" = ").unwrap_or((file, file));
            fs::create_dir_all(submissions.join(name).parent().unwrap()).unwrap();
            fs::write(submissions.join(name), text).unwrap();
        }
        Self { folder, download: Download { submissions, ..Download::default() } }
    }

    fn with_gradebook(mut self, text: &str) -> Self {
        let path = self.download.gradebook.insert(self.folder.path().join("gradebook.csv"));
        fs::write(path, text).unwrap();
        self
    }

    fn with_groups(mut self, text: &str) -> Self {
        let path = self.download.groups.insert(self.folder.path().join("groups.csv"));
        fs::write(path, text).unwrap();
        self
    }

    fn with_site(mut self, site: Site) -> Self {
        self.download.site = Some(site);
        self
    }

    fn read(&self) -> Result<Roster, String> {
        Roster::read(&self.download, "absent".as_ref(), &AtomicBool::new(false))
            .map_err(|error| error.to_string())
    }

    #[track_caller]
    fn students(&self) -> Vec<Student> {
        self.read().unwrap().students
    }

    #[track_caller]
    fn names(&self) -> Vec<String> {
        self.students().into_iter().map(|own| own.name).collect()
    }

    #[track_caller]
    fn refuses(&self, cause: &str) {
        let error = self.read().err().expect("it is refused");
        assert!(error.contains(cause), "{error}");
    }

    /// The first submission gets 10, the second 20, and so on.
    #[track_caller]
    fn uploads(&self) -> Uploads {
        let roster = self.read().unwrap();
        let outcome = |(student, tens): (&Student, u8)| Outcome {
            mark: Some(f64::from(10 * tens)),
            comment: format!("<{tens}>"),
            page: student.name.clone(),
        };
        roster.uploads(&Vec::from_iter(roster.students.iter().zip(1..).map(outcome)))
    }

    /// A column of the filled gradebook, with `|` between its cells.
    #[track_caller]
    fn column(&self, heading: &str) -> String {
        let filled = self.uploads().gradebook.unwrap();
        let first_line = filled.split(|&byte| byte == b'\n').next().unwrap();
        let delimiter = if first_line.contains(&b';') { b';' } else { b',' };
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&filled[..]);
        let column = reader.headers().unwrap().iter().position(|own| own == heading).unwrap();
        Vec::from_iter(reader.records().map(|row| row.unwrap()[column].to_owned())).join("|")
    }
}

/// The names under which the bot finds its files.
fn places(student: &Student) -> String {
    let mut places = Vec::from_iter(student.bundle.files.iter().map(|(own, _)| slashed(own)));
    places.sort();
    places.join(" ")
}

fn text_of(student: &Student, place: &str) -> String {
    let file = student.bundle.files.iter().find(|(own, _)| slashed(own) == place);
    fs::read_to_string(&file.unwrap().1).unwrap()
}

fn member_ids(student: &Student) -> Vec<&str> {
    student.members.iter().map(|own| own.id.as_str()).collect()
}

#[track_caller]
fn assert_doubt(student: &Student, words: &str) {
    assert!(student.doubts.iter().any(|own| own.contains(words)), "{:?}", student.doubts);
}
