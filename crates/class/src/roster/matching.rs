//! Which rows of the gradebook get each submission's mark. In doubt, none does.

use std::collections::HashMap;

use super::Site;
use super::handin::{Handin, Person};
use super::names::{agree, in_moodle_file, key, spells};
use crate::gradebook::status::{self, State};
use crate::gradebook::{Gradebook, Listed};

/// Of two claims to one row, the one with better evidence gets it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Name,
    Login,
    Site,
}

type Claim = (usize, Evidence);

pub fn find_rows(book: &Gradebook, handins: &mut [Handin]) -> Result<(), String> {
    let index = Index::of(book, handins);
    let claims = Vec::from_iter(handins.iter_mut().map(|own| index.claims(own)));
    if claims.iter().all(Vec::is_empty) {
        return Err(none_listed(handins));
    }
    let mut rivals = HashMap::<usize, Vec<Evidence>>::new();
    for &(row, evidence) in claims.iter().flatten() {
        rivals.entry(row).or_default().push(evidence);
    }
    for (handin, claims) in handins.iter_mut().zip(claims) {
        for (row, evidence) in claims {
            if rivals[&row].iter().filter(|&&other| other >= evidence).count() == 1 {
                handin.rows.push(row);
            } else {
                let name = book.listed[row].shown_name();
                handin.doubt(format!(
                    "Another submission also matches {name}, so this mark is not in the gradebook."
                ));
            }
        }
    }
    Ok(())
}

fn none_listed(handins: &[Handin]) -> String {
    if handins.iter().all(|own| own.site == Site::Canvas && own.people[0].number.is_none()) {
        return "the download is anonymous, so it has nobody's row; leave out --gradebook, or \
            download the submissions again once Canvas shows the names"
            .to_owned();
    }
    let doubt = handins.iter().find_map(|own| own.student.doubts.last());
    let doubt = doubt.map(|doubt| format!(" {doubt}")).unwrap_or_default();
    format!("it lists none of these students; is it of another assignment?{doubt}")
}

struct Index<'a> {
    book: &'a Gradebook,
    by_name: Rows,
    by_login: Rows,
    by_group: Rows,
    /// Under anonymous marking all of Moodle's folders have one name.
    is_anonymous: bool,
}

type Rows = HashMap<String, Vec<usize>>;

impl<'a> Index<'a> {
    fn of(book: &'a Gradebook, handins: &[Handin]) -> Self {
        let index = |keys: fn(&Listed) -> Vec<String>| {
            let mut rows = Rows::new();
            for (row, listed) in book.listed.iter().enumerate() {
                for key in keys(listed).into_iter().filter(|key| !key.is_empty()) {
                    rows.entry(key).or_default().push(row);
                }
            }
            rows
        };
        let logins = |listed: &Listed| {
            let users = listed.logins.iter().filter_map(|own| Some(own.split_once('@')?.0));
            users.chain(listed.logins.iter().map(String::as_str)).map(str::to_lowercase).collect()
        };
        let folders = Vec::from_iter(handins.iter().filter_map(|own| own.moodle_folder.as_ref()));
        Self {
            book,
            by_name: index(|own| own.name.iter().map(|name| key(name)).collect()),
            by_login: index(logins),
            by_group: index(|own| own.group.iter().map(|group| in_moodle_file(group)).collect()),
            is_anonymous: folders.len() > 1 && folders.iter().all(|own| own.0 == folders[0].0),
        }
    }

    fn claims(&self, handin: &mut Handin) -> Vec<Claim> {
        let group = self.by_group.get(&in_moodle_file(&handin.student.name));
        let found = match group.filter(|_| !handin.is_group) {
            Some(rows) => self.members(handin, rows),
            None => {
                let people = handin.people.clone();
                people.iter().map(|person| self.row(handin, person)).collect()
            }
        };
        let mut claims = Vec::new();
        for claim in found {
            match claim {
                Ok(claim) => claims.push(claim),
                Err(cause) => handin.doubt(format!("{cause}, so the mark is only in marks.csv.")),
            }
        }
        claims
    }

    /// A group's folder has the group's number, which says nothing of any participant.
    fn members(&self, handin: &mut Handin, rows: &[usize]) -> Vec<Result<Claim, String>> {
        let listed = Vec::from_iter(rows.iter().map(|&row| &self.book.listed[row]));
        let group = listed[0].group.clone().unwrap_or_default();
        let is_absent =
            |own: &Listed| own.status.as_deref().map(status::state) == Some(State::Absent);
        if listed.iter().any(|own| own.group != listed[0].group) {
            return vec![Err(format!("Several groups have a name like {group}"))];
        }
        // Members share one status, so one who has handed in nothing is in another group of that name.
        let has_work = !listed.iter().all(|own| is_absent(own));
        let (mut claims, mut people) = (Vec::new(), Vec::new());
        for (&row, own) in rows.iter().zip(listed) {
            let name = own.shown_name();
            if has_work && is_absent(own) {
                claims.push(Err(format!("{name} is in {group} but has no submission in Moodle")));
            } else {
                people.push(Person { name, id: own.number.clone(), ..Person::default() });
                claims.push(Ok((row, Evidence::Site)));
            }
        }
        (handin.student.name, handin.people, handin.is_group) = (group, people, true);
        claims
    }

    fn row(&self, handin: &mut Handin, person: &Person) -> Result<Claim, String> {
        let Person { name, number, .. } = person;
        let Some((site, number)) = number.as_ref().filter(|(site, _)| *site == self.book.site)
        else {
            return self.row_without_number(handin, person);
        };
        // Another student of that name has another number, and must not get this mark.
        let row = self.numbered(number).ok_or_else(|| format!("{name} is not in the gradebook"))?;
        let listed = &self.book.listed[row];
        let owner = listed.shown_name();
        let is_theirs = match (site, &listed.name) {
            _ if handin.is_group || name == number => true,
            (Site::Canvas, own) => own.as_ref().is_none_or(|own| spells(name, own)),
            (_, Some(own)) if agree(name, own) => true,
            // Before version 4.1, each member had a copy of the group's work under the member's number.
            (_, own)
                if listed.group.as_ref().is_some_and(|group| {
                    let member = own.as_ref().unwrap_or(&listed.label);
                    in_moodle_file(name) == in_moodle_file(&format!("{group}-{member}"))
                }) =>
            {
                true
            }
            (_, own) => {
                self.is_anonymous && listed.group.is_none()
                    || key(name) == key(&listed.label)
                    // A worksheet without names shows that it has no groups only if it is whole.
|| own.is_none() && listed.group.is_none() && listed.status.is_some()
            }
        };
        if !is_theirs {
            let is_named = |own: &Listed| own.name.as_ref().is_some_and(|own| spells(name, own));
            if *site != Site::Canvas || self.book.listed.iter().any(is_named) {
                return Err(format!(
                    "The work is named for {name}, but in the gradebook {number} is the number of {owner}"
                ));
            }
            // Canvas names a group's files for the group, with the number of one member.
            handin.doubt(format!(
                "The work is named for {name}, and only {owner} gets its mark. If it is a group's, \
                 give Canvas's roster of the groups to --groups."
            ));
        }
        Ok((row, Evidence::Site))
    }

    fn row_without_number(&self, handin: &mut Handin, person: &Person) -> Result<Claim, String> {
        let name = &person.name;
        let rows = |index: &Rows, key: String| index.get(&key).cloned().unwrap_or_default();
        let logins = person.logins.iter().flat_map(|own| rows(&self.by_login, own.to_lowercase()));
        // A teacher may name a folder by the site's number.
        let numbered = self.numbered(&person.id).filter(|_| handin.site == Site::Plain);
        let mut by_login = Vec::from_iter(logins.chain(numbered));
        by_login.sort();
        by_login.dedup();
        match (&by_login[..], &rows(&self.by_name, key(name))[..]) {
            (&[row], named) if named.is_empty() || named.contains(&row) => {
                Ok((row, Evidence::Login))
            }
            ([], &[row]) => {
                let has_logins = !self.book.listed[row].logins.is_empty();
                if handin.site != Site::Plain && has_logins && !person.logins.is_empty() {
                    handin.doubt(format!(
                        "{name} has the gradebook's row by name alone, since the ids differ."
                    ));
                }
                Ok((row, Evidence::Name))
            }
            ([], []) => Err(format!("{name} is not in the gradebook")),
            _ => Err(format!("{name} matches several students in the gradebook")),
        }
    }

    fn numbered(&self, number: &str) -> Option<usize> {
        self.book.listed.iter().position(|own| own.number == number)
    }
}
