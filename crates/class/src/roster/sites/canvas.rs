//! Canvas: `exampleada_[LATE_]123_456_agent.py`, with the student's number and then the upload's.
//! Under anonymous grading it is `[LATE_]anon_CODE_456_agent.py`.
//!
//! A group's files have the group's name, and the number of one member.

use std::sync::LazyLock;

use regex::Regex;

use super::{Naming, Numbers, Origin, Site, by_id, canvas_copies, shared_number};
use crate::roster::handin::{Handin, Person};

const ANONYMOUS: &str = "anon_";
const UPLOAD: &str = r"_(?:(?<upload>[0-9]+)_(?<file>.+)|(?<page>(?:link|text)\.html))$";

static NAMES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [r"(?<late>LATE_)?(?<id>anon_[0-9A-Za-z]+)", r"(?<name>.*?)(?<late>_(?i:late))?_(?<id>[0-9]+)"]
        .map(|start| Regex::new(&format!("(?s)^{start}{UPLOAD}")).expect("it is valid"))
});

pub const NAMING: Naming = Naming {
    site: Site::Canvas,
    title: "Canvas",
    flag: "canvas",
    read: |name, is_folder, numbers| read(name, numbers).filter(|_| !is_folder),
    is_common: true,
    index: None,
    doubt,
    gather: |origins, _| Ok(by_id(origins).map(gather).collect()),
};

fn read(name: &str, numbers: &Numbers) -> Option<Origin> {
    let parts = NAMES.iter().find_map(|form| form.captures(name))?;
    let part = |name| parts.name(name).map_or("", |own| own.as_str()).to_owned();
    let mut origin = Origin {
        name: part("name"),
        id: part("id"),
        own_name: part("file") + &part("page"),
        is_late: parts.name("late").is_some(),
        stamp: part("upload"),
        ..Origin::default()
    };
    // The name itself may end in a number, as `team_1` does.
    if let Some((upload, file)) = leading_number(&origin.own_name)
        && numbers.contains(&*origin.stamp)
        && (!numbers.contains(&*origin.id) || origin.id.len() < origin.stamp.len())
    {
        let (upload, file) = (upload.to_owned(), file.to_owned());
        origin.name = format!("{}_{}", origin.name, origin.id);
        (origin.id, origin.stamp, origin.own_name) = (origin.stamp, upload, file);
    }
    Some(Origin { order: origin.stamp.parse().ok(), ..origin })
}

fn leading_number(name: &str) -> Option<(&str, &str)> {
    name.split_once('_').filter(|(number, rest)| number.parse::<u64>().is_ok() && !rest.is_empty())
}

fn doubt(origins: &[Origin]) -> Option<String> {
    shared_number(origins).or_else(|| {
        origins.iter().find_map(|Origin { name, id, stamp, .. }| {
            if let Some(number) = [id, stamp].into_iter().find(|own| own.starts_with('0')) {
                return Some(format!("no number of Canvas's starts with 0, as {number} does"));
            }
            let is_foreign = name.contains(|c: char| c.is_ascii_uppercase() || c == ' ');
            is_foreign.then(|| format!("Canvas writes no capitals or spaces, as {name} has"))
        })
    })
}

fn gather(origins: Vec<Origin>) -> Handin {
    let Origin { name, id, .. } = origins[0].clone();
    let number = (!id.starts_with(ANONYMOUS)).then(|| (Site::Canvas, id.clone()));
    let may_be_in_name =
        id.len() <= 2 && origins.iter().all(|own| leading_number(&own.own_name).is_some());
    let mut handin = Handin::of(Site::Canvas, Person { name, id, number, logins: Vec::new() });
    handin.student.is_late = origins.iter().any(|own| own.is_late);
    if let Some(doubt) = shared_number(&origins) {
        handin.doubt(format!("Check whose work this is, since {doubt}."));
    }
    if may_be_in_name {
        let id = &handin.student.id;
        handin
            .doubt(format!("{id} is taken for the student's number, but may be part of the name."));
    }
    canvas_copies::add(&mut handin, &origins);
    handin
}
