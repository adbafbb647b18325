//! Blackboard: `Title_user_attempt_2026-10-01-12-30-05_agent.py`. Each attempt has a receipt, which
//! ends in `.txt` after the time.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{Naming, Origin, Site, attempts, by_id, time};
use crate::files::read_text;
use crate::roster::handin::{Handin, Person};
use crate::roster::listing::name_of;

const LARGEST_RECEIPT: u64 = 8 << 20;

/// Both the title and the user name may hold underscores, so together they are the id at first.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)^(.+?_.+?)_(\p{L}+)_([0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(.+))$")
        .expect("it is valid")
});

pub const NAMING: Naming = Naming {
    site: Site::Blackboard,
    title: "Blackboard",
    flag: "blackboard",
    read: |name, _, _| read(name),
    is_common: false,
    index: None,
    doubt,
    gather: |origins, _| gather(origins),
};

#[derive(Default)]
pub struct Receipt {
    /// The student's name and user name.
    student: Option<(String, String)>,
    /// The student's own name for each file of the download.
    own_names: HashMap<String, String>,
}

impl Receipt {
    /// The labels are in the site's language, so only the order of the lines is relied on.
    pub fn parse(text: &str) -> Self {
        let value = |line: &str| Some(line.split_once([':', '：'])?.1.trim().to_owned());
        let student = text.trim_start().lines().next().and_then(value).and_then(|line| {
            let (name, user) = line.strip_suffix(')')?.rsplit_once('(')?;
            Some((name.trim().to_owned(), user.trim().to_owned()))
        });
        let files =
            Vec::from_iter(text.lines().filter(|line| line.starts_with('\t')).filter_map(value));
        let is_name =
            |name: &str| !name.contains(['/', '\\', ':']) && !["", ".", ".."].contains(&name);
        let pairs = files.windows(2).filter(|pair| is_name(&pair[0]));
        Self { student, own_names: pairs.map(|pair| (pair[1].clone(), pair[0].clone())).collect() }
    }
}

fn read(name: &str) -> Option<Origin> {
    let parts = NAME.captures(name)?;
    Some(Origin {
        // The names have no name of a student, so this keeps the site's word for an attempt.
        name: parts[2].into(),
        id: parts[1].into(),
        own_name: parts.get(4).map_or("", |own| own.as_str()).into(),
        stamp: parts[3].into(),
        order: time::seconds(&parts[3]),
        ..Origin::default()
    })
}

fn doubt(origins: &[Origin]) -> Option<String> {
    let is_sure = |own: &Origin| own.name == "attempt" || own.own_name.is_empty();
    (!origins.iter().any(is_sure)).then(|| "no attempt has its receipt".to_owned())
}

fn gather(origins: Vec<Origin>) -> Result<Vec<Handin>, String> {
    let title = common_title(&origins).to_owned();
    let mut handins: Vec<Handin> = Vec::new();
    for mut origins in by_id(origins) {
        let receipts = origins.iter().filter(|own| own.own_name.is_empty());
        let texts = receipts.filter_map(|own| read_text(&own.path, LARGEST_RECEIPT).ok());
        let receipts = Vec::from_iter(texts.map(|text| Receipt::parse(&text)));
        for origin in origins.iter_mut().filter(|own| !own.own_name.is_empty()) {
            let given = name_of(&origin.path);
            if let Some(own) = receipts.iter().find_map(|own| own.own_names.get(&given)) {
                origin.own_name = own.clone();
            }
        }
        let whole = &origins[0].id;
        let mut students = receipts.into_iter().filter_map(|own| own.student);
        let (name, id) = students
            .find(|(_, user)| whole.ends_with(&format!("_{user}")))
            .unwrap_or_else(|| (String::new(), whole[title.len()..].to_owned()));
        if handins.iter().any(|own| own.student.id == id) {
            return Err(format!("it has work by {id} for two assignments; mark one at a time"));
        }
        let person = Person { name, logins: vec![id.clone()], id, number: None };
        let mut handin = Handin::of(Site::Blackboard, person);
        attempts::add_last(&mut handin, &origins)?;
        handins.push(handin);
    }
    Ok(handins)
}

/// With its underscore.
fn common_title(origins: &[Origin]) -> &str {
    let first = origins.first().map_or("", |own| &own.id);
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    titles.find(|title| origins.iter().all(|own| own.id.starts_with(title))).unwrap_or("")
}
