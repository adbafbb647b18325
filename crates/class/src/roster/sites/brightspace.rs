//! Brightspace: `40111-7788 - Ada Example - Oct 1, 2026 1230 PM/` for each attempt, or the same with
//! ` - agent.py` after it. The first number is the student's, and the second the assignment's.

use std::sync::LazyLock;

use regex::Regex;

use super::{Index, Naming, Origin, Site, attempts, by_id, shared_number, time};
use crate::roster::handin::{Handin, Person};

/// The date is in the teacher's language, so only its year is relied on.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"(?:[^\s-]\S*\s){0,5}?\S*?20[0-9]{2}\b.*?";
    Regex::new(&format!(r"(?s)^([0-9]+)-[0-9]+ - (.+?) - ({date})(?: ?\([0-9]+\))?(?: - (.+))?$"))
        .expect("it is valid")
});

pub const NAMING: Naming = Naming {
    site: Site::Brightspace,
    title: "Brightspace",
    flag: "brightspace",
    read: |name, is_folder, _| read(name, is_folder),
    is_common: false,
    index: Some(Index { name: "index.html", is_needed: false }),
    doubt: shared_number,
    gather: |origins, _| by_id(origins).map(gather).collect(),
};

fn read(name: &str, is_folder: bool) -> Option<Origin> {
    let parts = NAME.captures(name)?;
    let (stamp, own_name) = match parts.get(4) {
        Some(own) => (&parts[3], own.as_str().to_owned()),
        None if is_folder => (&parts[3], String::new()),
        None => parts[3]
            .rsplit_once('.')
            .map(|(stamp, ending)| (stamp, format!("submission.{ending}")))?,
    };
    Some(Origin {
        name: parts[2].into(),
        id: parts[1].into(),
        own_name,
        stamp: stamp.into(),
        order: time::seconds(stamp),
        ..Origin::default()
    })
}

fn gather(origins: Vec<Origin>) -> Result<Handin, String> {
    let Origin { name, id, .. } = origins[0].clone();
    let mut handin = Handin::of(Site::Brightspace, Person { name, id, ..Person::default() });
    if let Some(doubt) = shared_number(&origins) {
        handin.doubt(format!("Check whose work this is, since {doubt}."));
    }
    attempts::add_last(&mut handin, &origins).map(|()| handin)
}
