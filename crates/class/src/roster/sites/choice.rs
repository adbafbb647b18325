//! Which site a whole download is from.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{NAMINGS, Naming, Numbers, Origin, Site};
use crate::roster::listing::{is_submission, name_of};

pub fn decide(
    entries: &[PathBuf],
    chosen: Option<Site>,
    numbers: &Numbers,
) -> Result<&'static Naming, String> {
    if let Some(naming) = chosen.map(Site::naming) {
        if naming.site != Site::Plain && naming.split(entries, numbers).0.is_empty() {
            return Err(format!("nothing in it is named as {} names a submission", naming.title));
        }
        return Ok(naming);
    }
    let has_index = |own: &&Naming| {
        own.index.is_none_or(|index| !index.is_needed) || own.index_among(entries).is_some()
    };
    let readings =
        NAMINGS.into_iter().filter(has_index).map(|own| (own, own.split(entries, numbers)));
    let mut readings = Vec::from_iter(readings.filter(|(own, (origins, _))| {
        // A report such as `notes_2027_10_1.pdf` does not make a download Canvas's.
        origins.iter().any(|origin| !own.is_common || is_submission(&origin.path))
    }));
    readings.sort_by_key(|(_, (_, others))| others.len());
    let Some((naming, (origins, others))) = readings.first() else {
        return Ok(Site::Plain.naming());
    };
    let (title, flag, example) = (naming.title, naming.flag, name_of(&origins[0].path));
    for (rival, (rivals, _)) in &readings[1..] {
        if let Some(own) = rivals.iter().find(|own| others.contains(&own.path)) {
            return Err(format!(
                "{example} is named as {title} names a submission, but {} as {} does; say --site \
                 {flag}, --site {} or --site plain",
                name_of(&own.path),
                rival.title,
                rival.flag
            ));
        }
    }
    let plain = Vec::from_iter(others.iter().filter(is_plain_submission));
    let students = HashSet::<_>::from_iter(origins.iter().map(|own| &own.id)).len();
    let is_outnumbered = naming.is_common && students <= plain.len();
    let doubt = match (naming.doubt)(origins) {
        Some(_) if is_outnumbered && are_single_files(origins) => return Ok(Site::Plain.naming()),
        None if is_outnumbered => format!("{} is not", name_of(plain[0])),
        None => return Ok(naming),
        Some(doubt) => doubt,
    };
    Err(format!(
        "{example} is named as {title} names a submission, but {doubt}; say --site {flag}, or \
         --site plain if each file or folder is one student's"
    ))
}

fn is_plain_submission(path: &&PathBuf) -> bool {
    is_submission(path) && !name_of(path).starts_with('_')
}

/// Whether plain names would keep every student's files together.
fn are_single_files(origins: &[Origin]) -> bool {
    HashSet::<_>::from_iter(origins.iter().map(|own| &own.name)).len() == origins.len()
}
