//! A submission while the roster is still finding out whose it is.

use std::collections::HashSet;

use connect4_arena::inner::printable;

use super::{Member, Site, Student};

#[derive(Debug, Default)]
pub struct Handin {
    pub student: Student,
    /// Whose naming its files have.
    pub site: Site,
    /// Whom the files are named for, or a group's members once they are known.
    pub people: Vec<Person>,
    pub is_group: bool,
    /// The name and the number that Moodle gave the folder.
    pub moodle_folder: Option<(String, String)>,
    /// Places among the gradebook's students.
    pub rows: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Person {
    pub name: String,
    pub id: String,
    /// A site's number means nothing on another site.
    pub number: Option<(Site, String)>,
    /// Mail addresses, user names and the school's own ids.
    pub logins: Vec<String>,
}

impl Handin {
    pub fn of(site: Site, mut person: Person) -> Self {
        let name = Some(person.name.trim()).filter(|name| !name.is_empty());
        person.name = name.unwrap_or(&person.id).to_owned();
        let student =
            Student { name: person.name.clone(), id: person.id.clone(), ..Student::default() };
        Self { student, site, people: vec![person], ..Self::default() }
    }

    pub fn doubt(&mut self, sentence: String) {
        if !self.student.doubts.contains(&sentence) {
            self.student.doubts.push(sentence);
        }
    }

    /// Their ids differ, and all their text is safe to show.
    pub fn into_students(handins: Vec<Self>) -> Vec<Student> {
        let mut ids = HashSet::new();
        let finish = |Self { mut student, people, is_group, .. }| {
            let member =
                |own: &Person| Member { name: printable(&own.name), id: printable(&own.id) };
            student.members = people.iter().filter(|_| is_group).map(member).collect();
            let texts = student.doubts.iter_mut().chain(&mut student.bundle.notes);
            for text in texts.chain([&mut student.name, &mut student.id]) {
                *text = printable(text);
            }
            while student.id.is_empty() || !ids.insert(student.id.clone()) {
                student.id.push('_');
            }
            student
        };
        handins.into_iter().map(finish).collect()
    }
}
