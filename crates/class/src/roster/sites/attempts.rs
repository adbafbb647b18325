//! For the sites that hand out every attempt. The last one counts.

use super::Origin;
use crate::files::{Bundle, slashed};
use crate::roster::handin::Handin;
use crate::roster::listing::is_code_or_archive;

/// `origins` has the newest first. One without a name of its own adds no file unless it is a folder.
pub fn add_last(handin: &mut Handin, origins: &[Origin]) -> Result<(), String> {
    let last = &origins[0];
    if let Some(unread) = origins.iter().find(|own| own.order.is_none())
        && origins.iter().any(|own| own.stamp != last.stamp)
    {
        return Err(format!(
            "the date \"{}\" cannot be read, so the last attempt of {} is not known; remove the \
             earlier attempts, or download them with the site in English",
            unread.stamp, handin.student.name
        ));
    }
    let mut earlier = Bundle::default();
    for own in origins.iter().filter(|own| own.path.is_dir() || !own.own_name.is_empty()) {
        let bundle =
            if own.order == last.order { &mut handin.student.bundle } else { &mut earlier };
        bundle.add(&own.path, own.own_name.as_ref());
    }

    let files = &handin.student.bundle.files;
    let mut places = Vec::from_iter(files.iter().map(|(place, _)| place.clone()));
    places.sort();
    if let Some(pair) = places.windows(2).find(|pair| pair[0] == pair[1]) {
        let name = slashed(&pair[0]);
        handin.doubt(format!("Two attempts of the same time have {name}, and only one counts."));
    }
    let is_lost =
        |place: &&std::path::PathBuf| is_code_or_archive(place) && !places.contains(place);
    if let Some(lost) = earlier.files.iter().map(|(place, _)| place).find(is_lost) {
        let name = slashed(lost);
        handin.doubt(format!("The last attempt counts, but only an earlier one has {name}."));
    }
    if origins.iter().any(|own| own.order != last.order) {
        let note = format!("Of several attempts, the last counts, from {}.", last.stamp);
        handin.student.bundle.notes.push(note);
    }
    Ok(())
}
