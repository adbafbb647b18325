//! Moodle: `Ada Example_123_assignsubmission_file/`, or the same with `_agent.py` after it.
//!
//! A group's folder has the group's name and number. That of the default group, which holds all who
//! are in no other, has no number.

use std::sync::LazyLock;

use regex::Regex;

use super::{Naming, Origin, Site, by_id};
use crate::roster::handin::{Handin, Person};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^(.*?)(?:(?:^|_)([0-9]+))?_assignsubmission_[a-z]+_?(.*)$")
        .expect("it is valid")
});

pub const NAMING: Naming = Naming {
    site: Site::Moodle,
    title: "Moodle",
    flag: "moodle",
    read: |name, _, _| read(name),
    is_common: false,
    index: None,
    doubt: |_| None,
    gather: |origins, _| Ok(by_id(origins).map(gather).collect()),
};

fn read(name: &str) -> Option<Origin> {
    let parts = NAME.captures(name)?;
    let number = parts.get(2).map_or("", |own| own.as_str());
    Some(Origin {
        name: parts[1].into(),
        // A group and a participant may have the same number.
        id: format!("{}_{number}", &parts[1]),
        own_name: parts[3].into(),
        stamp: number.into(),
        ..Origin::default()
    })
}

fn gather(origins: Vec<Origin>) -> Handin {
    let Origin { name, stamp: number, .. } = origins[0].clone();
    let id = if number.is_empty() { name.clone() } else { number.clone() };
    let person = Person {
        name: name.clone(),
        id,
        number: Some((Site::Moodle, number.clone())),
        logins: vec![],
    };
    let mut handin = Handin::of(Site::Moodle, person);
    origins.iter().for_each(|own| handin.student.bundle.add(&own.path, own.own_name.as_ref()));
    if number.is_empty() {
        handin.doubt(format!("All who have no group share the work of {name}, whoever wrote it."));
    }
    Handin { moodle_folder: Some((name, number)), ..handin }
}
