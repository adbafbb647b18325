//! The zip of feedback files that Moodle takes back.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

/// Moodle splits the name at its underscores, and takes the second part for the number.
pub fn member_name(name: &str, number: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '-');
    let mut name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    name.truncate(name.floor_char_boundary(120));
    let name = if name.is_empty() { "Participant" } else { &name };
    // Versions before 4.1 need the last underscore, and later ones accept it.
    format!("{name}_{number}_assignsubmission_file_/feedback.html")
}

/// The same pages give the same bytes.
pub fn of(pages: Vec<(String, &str)>) -> Vec<u8> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, page) in BTreeMap::from_iter(pages) {
        zip.start_file(name, options).expect("the names differ");
        zip.write_all(page.as_bytes()).expect("memory takes any write");
    }
    zip.finish().expect("memory takes any write").into_inner()
}
