//! The names that a student gave to files, before Canvas told repeated uploads apart.
//!
//! A name that the student has used before gets `-1` to `-7`, and after that a UUID. But
//! `weights-1.json` may be the file's real name, so the student's code has a say.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::Origin;
use crate::archive;
use crate::files::read_text;
use crate::roster::handin::Handin;
use crate::roster::listing::is_code_or_archive;

/// Larger files are data, and name no other.
const LARGEST_READ: u64 = 8 << 20;

/// Older versions put the count before the last extension, as in `submission.tar-1.gz`.
static COPY: LazyLock<Regex> = LazyLock::new(|| {
    let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    Regex::new(&format!(r"(?s)^(.*[^.])-(?:([1-7])|{uuid})((?:\.[0-9A-Za-z]+)*)$"))
        .expect("it is valid")
});

pub struct Original {
    pub name: String,
    stem: String,
    /// A UUID is never the student's own.
    count: Option<String>,
}

pub fn original(name: &str) -> Option<Original> {
    let parts = COPY.captures(name)?;
    let count = parts.get(2).map(|own| own.as_str().to_owned());
    Some(Original { name: format!("{}{}", &parts[1], &parts[3]), stem: parts[1].into(), count })
}

/// `uploads` has the newest first.
pub fn add(handin: &mut Handin, uploads: &[Origin]) {
    let originals = Vec::from_iter(uploads.iter().map(|own| original(&own.own_name)));
    let has_count = originals.iter().flatten().any(|own| own.count.is_some());
    let texts = Vec::from_iter(uploads.iter().filter(|_| has_count).map(|own| text_of(&own.path)));
    let first_name =
        |place: usize| originals[place].as_ref().map_or(&uploads[place].own_name, |own| &own.name);

    for (place, upload) in uploads.iter().enumerate() {
        let is_named = |name: &str| {
            texts.iter().enumerate().any(|(other, text)| other != place && text.contains(name))
        };
        let (given, first) = (&upload.own_name, first_name(place));
        let names = match &originals[place] {
            Some(Original { stem, count: Some(count), .. })
                if is_code_or_archive(first.as_ref()) =>
            {
                // Two copies of one source file would break a build.
                vec![if is_named(&format!("{stem}-{count}")) { given } else { first }]
            }
            Some(Original { stem, count: Some(_), .. }) => {
                let has_rival =
                    (0..uploads.len()).any(|own| own != place && first_name(own) == first);
                let is_counted = is_named(&format!("{stem}-"));
                match (is_named(first), is_counted || has_rival) {
                    _ if is_counted && uploads.iter().any(|own| own.own_name == *first) => {
                        vec![given]
                    }
                    (true, false) => vec![first],
                    (false, true) => vec![given],
                    // Where nothing tells, data lies under both names.
                    _ => vec![given, first],
                }
            }
            _ => vec![first],
        };
        for name in names {
            if handin.student.bundle.files.iter().any(|(own, _)| own == Path::new(name)) {
                let doubt = format!("Of two uploads of {name}, the newer counts.");
                handin.doubt(doubt);
            } else {
                handin.student.bundle.add(&upload.path, name.as_ref());
            }
        }
    }
}

fn text_of(path: &Path) -> String {
    // Reports and data may name a file too, but only what is built or run needs it.
    let name = path.to_string_lossy().to_lowercase();
    let is_code = is_code_or_archive(path) && archive::stem(path).is_none()
        || [".h", ".hpp", ".sh", ".toml"].iter().any(|ending| name.ends_with(ending))
        || name.rsplit('_').next().is_some_and(|own| own.starts_with("makefile"));
    is_code.then(|| read_text(path, LARGEST_READ).ok()).flatten().unwrap_or_default()
}
