//! The members of each group, from Canvas's roster.

use super::Site;
use super::handin::{Handin, Person};
use super::names::{in_moodle_file, spells};
use crate::gradebook::{GroupMember, Groups};

/// Gives a note if the roster has none of these groups.
pub fn apply(groups: &Groups, handins: &mut Vec<Handin>) -> Option<String> {
    let mut claims: Vec<(Vec<&GroupMember>, Vec<usize>)> = Vec::new();
    for (place, handin) in handins.iter_mut().enumerate().filter(|(_, own)| !own.is_group) {
        let Some(members) = group_of(handin, groups) else { continue };
        match claims.iter_mut().find(|(own, _)| own[0].number == members[0].number) {
            Some((_, places)) => places.push(place),
            None => claims.push((members, vec![place])),
        }
    }
    let mut copies = Vec::new();
    for (members, places) in &claims {
        let work = |place: &usize| {
            let student = &handins[*place].student;
            student.bundle.digest().ok().map(|digest| (digest, student.is_late))
        };
        // Canvas may give every member a copy of the group's files.
        if places[1..].iter().all(|own| work(own).is_some() && work(own) == work(&places[0])) {
            share(&mut handins[places[0]], members);
            copies.extend(&places[1..]);
            continue;
        }
        for &place in places {
            handins[place].doubt(format!(
                "Members of {} handed in different work, so each has only their own mark.",
                members[0].group
            ));
        }
    }
    copies.sort();
    copies.into_iter().rev().for_each(|&place| drop(handins.remove(place)));
    claims.is_empty().then(|| "No submission belongs to any of the roster's groups.".to_owned())
}

fn group_of<'g>(handin: &mut Handin, groups: &'g Groups) -> Option<Vec<&'g GroupMember>> {
    let Person { name, number, .. } = handin.people[0].clone();
    let Some((Site::Canvas, number)) = number else {
        let is_named = |own: &&GroupMember| in_moodle_file(&own.group) == in_moodle_file(&name);
        let named = Vec::from_iter(groups.members.iter().filter(is_named));
        let members = groups.with(named.first()?);
        if members.len() < named.len() {
            handin.doubt(format!("Several groups are called {name}, so no member gets the mark."));
            return None;
        }
        return Some(members);
    };
    let member = groups.members.iter().find(|own| own.number == number)?;
    // The name is the group's or the member's. Any other shows a roster of another set of groups.
    let squashed = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_nameless = name == number || member.name == number;
    if is_nameless || squashed(&name) == squashed(&member.group) || spells(&name, &member.name) {
        return Some(groups.with(member));
    }
    handin.doubt(format!(
        "The files are named for {name}, but the roster has {} in {}, so the mark is not shared.",
        member.name, member.group
    ));
    None
}

fn share(handin: &mut Handin, members: &[&GroupMember]) {
    let person = |own: &&GroupMember| Person {
        name: own.name.clone(),
        id: own.number.clone(),
        number: Some((Site::Canvas, own.number.clone())),
        logins: Vec::from_iter(own.login.clone()),
    };
    handin.student.name = members[0].group.clone();
    (handin.people, handin.is_group) = (members.iter().map(person).collect(), true);
}
