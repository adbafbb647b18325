//! The ways in for the fuzzer. Each panics if a parser breaks its promise.

use std::path::{Component, Path};

use super::sites::{NAMINGS, Numbers, blackboard, canvas_copies, gradescope};
use super::{Outcome, Site, feedback_zip, names};
use crate::gradebook::{Gradebook, Groups, Hints, Sheet, status};

/// The name of a file in a download.
pub fn file_name(name: &str) {
    let is_inside =
        |own: &str| Path::new(own).components().all(|own| matches!(own, Component::Normal(_)));
    if name.contains(['/', '\\']) {
        return;
    }
    for naming in NAMINGS {
        for is_folder in [false, true] {
            if let Some(origin) = naming.origin(name, is_folder, &Numbers::from(["501"])) {
                assert!(is_inside(&origin.own_name));
                assert!(
                    canvas_copies::original(&origin.own_name)
                        .is_none_or(|own| is_inside(&own.name))
                );
                (naming.doubt)(&[origin]);
            }
        }
    }
    let member = feedback_zip::member_name(name, "7");
    assert!(member.split('_').nth(1) == Some("7") && member.matches('/').count() == 1);
    let (one, other) = name.split_once('=').unwrap_or((name, name));
    assert_eq!(names::agree(one, other), names::agree(other, one));
    names::spells(one, other);
}

pub fn gradebook(text: &str) {
    let Ok(sheet) = Sheet::parse(text) else { return };
    for column in [None, Some("Bots")] {
        let hints = Hints { column, site: Site::Moodle, names: &["Team A"] };
        let Ok(book) = Gradebook::new(sheet.clone(), hints) else { continue };
        let statuses = Vec::from_iter(book.listed.iter().filter_map(|own| own.status.as_deref()));
        let usual = status::usual_unknown_state(&statuses);
        statuses.iter().for_each(|own| drop(status::read(own, usual.as_deref())));
        let outcome = Outcome { mark: Some(50.0), ..Outcome::default() };
        book.filled(&Vec::from_iter((0..book.listed.len()).map(|row| (row, &outcome))));
    }
}

/// Canvas's roster of groups, Blackboard's receipt and Gradescope's list of submissions.
pub fn lists(text: &str) {
    if let Ok(groups) = Groups::parse(text) {
        assert!(groups.members.iter().all(|own| !groups.with(own).is_empty()));
    }
    blackboard::Receipt::parse(text);
    let _ = gradescope::parse(text);
}
