//! What Moodle's status says of a submission.
//!
//! In every language it is the submission's state, and then remarks, with ` - ` between them. For
//! work that was handed in, the only remark that holds a length of time says how late it was.

use super::languages::LANGUAGES;
use super::table::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Submitted,
    Draft,
    Absent,
    Unknown,
}

#[derive(Debug, Default)]
pub struct Reading {
    pub is_late: bool,
    pub doubt: Option<String>,
}

pub fn state(status: &str) -> State {
    let first = first_part(status);
    let known = LANGUAGES.iter().find_map(|own| {
        let is_submitted = own.submitted.iter().any(|words| plain(words) == first);
        let states = [
            (is_submitted, State::Submitted),
            (first.starts_with(&plain(own.draft)), State::Draft),
            (first == plain(own.absent), State::Absent),
        ];
        states.into_iter().find(|(is_meant, _)| *is_meant).map(|(_, state)| state)
    });
    known.unwrap_or(State::Unknown)
}

/// The state that most of those who handed in have, unless Moodle's own words for it are known.
pub fn usual_unknown_state(statuses: &[&str]) -> Option<String> {
    if statuses.iter().any(|status| state(status) == State::Submitted) {
        return None;
    }
    let unknown = statuses.iter().filter(|status| state(status) == State::Unknown);
    let firsts = Vec::from_iter(unknown.map(|status| first_part(status)));
    let count = |first: &&String| firsts.iter().filter(|own| own == first).count();
    firsts.iter().find(|first| 2 * count(first) > firsts.len()).cloned()
}

/// `status` is that of a student whose work is in the download.
pub fn read(status: &str, usual_unknown_state: Option<&str>) -> Reading {
    let seems_late = has_lateness(status);
    let is_usual = usual_unknown_state == Some(&first_part(status));
    let (is_late, doubt) = match state(status) {
        State::Submitted => (seems_late, None),
        State::Draft => (seems_late, Some("so the work is a draft that was never handed in")),
        State::Absent => (false, Some("although the download has work, which may be late")),
        State::Unknown if !is_usual => (false, Some("so the work may be a draft, or late")),
        State::Unknown => (seems_late, seems_late.then_some("which is taken to mean late")),
    };
    Reading {
        is_late,
        doubt: doubt.map(|doubt| format!("Moodle's status is \"{status}\", {doubt}.")),
    }
}

pub fn has_lateness(status: &str) -> bool {
    plain(status).split(" - ").skip(1).any(|remark| {
        let mut numbers = remark.split(|c: char| !c.is_numeric()).filter(|own| !own.is_empty());
        // An extension has a date, with a year or a time of day.
        let is_date = numbers.clone().any(|own| own.chars().count() >= 4)
            || remark.split(':').skip(1).any(|rest| rest.starts_with(char::is_numeric));
        numbers.next().is_some() && !is_date || remark.split(' ').any(|word| word == "late")
    })
}

fn first_part(status: &str) -> String {
    plain(status).split(" - ").next().unwrap_or_default().to_owned()
}
