//! A submission's files in a folder of their own, with the archives among them unpacked.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use connect4_engine::Host;

use crate::archive::Trouble;
use crate::files::{Bundle, slashed};
use crate::{Allowance, archive};

const DEEPEST: usize = 4;

/// An archive stays beside what it held, since the bot may open it by itself. One that cannot be
/// unpacked costs a note, and the rest is still searched for a bot. A path beyond the limits, or
/// a fault of this machine, is an error.
pub fn lay_out(
    bundle: &Bundle,
    root: &Path,
    notes: &mut Vec<String>,
    host: &dyn Host,
) -> Result<(), String> {
    let mut allowance = bundle.spend(Allowance::SUBMISSION)?;
    bundle.copy_to(root)?;
    let mut seen = HashSet::new();
    for depth in 0..=DEEPEST {
        let so_far = Bundle::of(root);
        so_far.check_paths()?;
        let places = so_far.files.into_iter().map(|(place, _)| place);
        let archives = places.filter_map(|place| Some((archive::stem(&place)?, place)));
        let archives: Vec<_> = archives.filter(|(_, place)| seen.insert(place.clone())).collect();
        for (stem, place) in archives {
            let folder = free_folder(&root.join(&place), &stem);
            let unpacked = match depth {
                DEEPEST => Err(Trouble::Unusable(format!(
                    "archives may lie at most {DEEPEST} deep in each other"
                ))),
                _ => archive::extract(&root.join(&place), &folder, &mut allowance, host),
            };
            match unpacked {
                Ok(left_out) => notes.extend(left_out.into_iter().take(10)),
                Err(Trouble::Fatal(cause)) => return Err(format!("{}: {cause}", slashed(&place))),
                Err(Trouble::Unusable(cause)) => {
                    let _ = fs::remove_dir_all(folder);
                    notes.push(format!("{} is left out: {cause}.", slashed(&place)));
                }
            }
        }
    }
    Ok(())
}

fn free_folder(archive: &Path, stem: &str) -> PathBuf {
    let mut name = stem.trim_matches('.').to_owned();
    while name.is_empty() || archive.with_file_name(&name).exists() {
        name.push('_');
    }
    archive.with_file_name(name)
}
