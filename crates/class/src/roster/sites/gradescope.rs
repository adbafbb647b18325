//! Gradescope: `submission_100001/`, with the students in `submission_metadata.yml`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use serde::Deserialize;

use super::{Index, Naming, Origin, Site, time};
use crate::files::read_text;
use crate::roster::handin::{Handin, Person};
use crate::roster::listing::name_of;

const METADATA: &str = "submission_metadata.yml";
/// It holds the autograder's output for every attempt.
const LARGEST: u64 = 500 << 20;

pub const NAMING: Naming = Naming {
    site: Site::Gradescope,
    title: "Gradescope",
    flag: "gradescope",
    read: |name, is_folder, _| read(name).filter(|_| is_folder),
    is_common: false,
    index: Some(Index { name: METADATA, is_needed: true }),
    doubt: |_| None,
    gather,
};

/// The keys are Ruby's symbols.
#[derive(Deserialize)]
pub struct Record {
    #[serde(default, rename = ":submitters", alias = "submitters")]
    submitters: Option<Vec<Submitter>>,
    #[serde(default, rename = ":created_at", alias = "created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(default, rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(default, rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(default, rename = ":email", alias = "email")]
    email: Option<String>,
}

/// Gradescope may end a document between two submissions.
pub fn parse(text: &str) -> Result<BTreeMap<String, Record>, String> {
    // The usual limits suit a file of settings. These grow with the text, and still stop a bomb of aliases.
    let most = 1_000_000 + text.len();
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_events: most,
            max_nodes: most,
            max_aliases: most,
            max_anchors: most,
            max_documents: most,
            max_total_scalar_bytes: 4 * most,
            enforce_alias_anchor_ratio: false,
        },
    };
    let documents: Vec<BTreeMap<String, Record>> =
        serde_saphyr::from_str_multiple_with_options(text, options)
            .map_err(|error| format!("{METADATA} cannot be read: {error}"))?;
    Ok(documents.into_iter().flatten().collect())
}

fn read(name: &str) -> Option<Origin> {
    let number = name.strip_prefix("submission_")?;
    let order = number.parse().ok().filter(|_| number.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some(Origin { id: number.into(), order: Some(order), ..Origin::default() })
}

fn gather(origins: Vec<Origin>, metadata: Option<&Path>) -> Result<Vec<Handin>, String> {
    let path =
        metadata.ok_or_else(|| format!("it lacks {METADATA}, which has the students' names"))?;
    let records = parse(&read_text(path, LARGEST).map_err(|error| error.to_string())?)?;
    let mut attempts =
        Vec::from_iter(origins.iter().map(|own| (own, records.get(&name_of(&own.path)))));
    let created = |record: Option<&Record>| time::seconds(record?.created_at.as_ref()?);
    // The numbers grow with time too, and serve if a time is missing.
    let has_times =
        attempts.iter().all(|(_, record)| record.is_none() || created(*record).is_some());
    attempts
        .sort_by_cached_key(|(own, record)| (created(*record).filter(|_| has_times), own.order));

    let (mut handins, mut seen) = (Vec::new(), HashSet::new());
    for (origin, record) in attempts.into_iter().rev() {
        let submitters = record.and_then(|own| own.submitters.as_deref()).unwrap_or_default();
        let all = Vec::from_iter(submitters.iter().map(|own| person(own, origin)));
        // A mail address is one account, whereas a teacher may type one id twice.
        let is_new =
            |own: &&Person| seen.insert(own.logins.last().unwrap_or(&own.id).to_lowercase());
        let people = Vec::from_iter(all.iter().filter(is_new).cloned());
        let folder = name_of(&origin.path);
        let mut handin = match &people[..] {
            [] if !all.is_empty() => continue,
            [only] => Handin::of(Site::Gradescope, only.clone()),
            _ => {
                let name = Vec::from_iter(people.iter().map(|own| own.name.as_str())).join(", ");
                let named = Person { name, id: folder.clone(), ..Person::default() };
                Handin::of(Site::Gradescope, named)
            }
        };
        if all.is_empty() {
            handin.doubt(format!("{METADATA} names no student for {folder}."));
        } else if people.len() < all.len() {
            handin
                .doubt(format!("Some who share {folder} have later work, which counts for them."));
        }
        if people.len() > 1 {
            (handin.people, handin.is_group) = (people, true);
        }
        handin.student.bundle.add(&origin.path, "".as_ref());
        handins.push(handin);
    }
    Ok(handins)
}

fn person(submitter: &Submitter, origin: &Origin) -> Person {
    let given = |text: &Option<String>| {
        Some(text.as_ref()?.trim().to_owned()).filter(|own| !own.is_empty())
    };
    let logins = Vec::from_iter([&submitter.sid, &submitter.email].into_iter().filter_map(given));
    let name = given(&submitter.name);
    let unknown = || format!("{} {}", name.as_deref().unwrap_or("submission"), origin.id);
    let id = logins.first().cloned().unwrap_or_else(unknown);
    Person { name: name.unwrap_or_else(|| id.clone()), id, number: None, logins }
}
