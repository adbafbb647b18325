//! A class's folder, which keeps each grade and each match under a digest of all that shaped it.
//! So a second run finds whatever has not changed, and a stopped one whatever it had finished.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use connect4_machine::exclusive;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::ClassError;
use crate::outputs::{LIST, NAMES};

const FORMAT: &str = "connect4-class";
const VERSION: u32 = 1;
const STATE: &str = "class.json";
const RESULTS: &str = "results";

#[derive(Deserialize, Serialize)]
struct State {
    format: String,
    version: u32,
    /// Behind the pseudonyms.
    secret: String,
}

pub struct Store {
    folder: PathBuf,
    pub secret: String,
    _lock: File,
}

impl Store {
    /// Makes the folder if need be, and keeps other runs out of it.
    pub fn open(folder: &Path) -> Result<Self, ClassError> {
        let path = folder.join(STATE);
        if !path.exists() {
            let taken = NAMES.iter().chain([&RESULTS]).find(|name| folder.join(name).exists());
            if let Some(taken) = taken.filter(|_| !has_results(folder)) {
                let cause =
                    format!("it is no class's folder, and its {taken} would be overwritten");
                return Err(ClassError::in_file(folder)(cause));
            }
            let state = State {
                format: FORMAT.into(),
                version: VERSION,
                secret: format!("{:032x}", fastrand::u128(..)),
            };
            write_whole(
                &path,
                &serde_json::to_vec(&state).expect("it is plain data"),
                Readers::Owner,
            )?;
        }
        let state = fs::read(&path).map_err(ClassError::in_file(&path))?;
        let state: State = serde_json::from_slice(&state).map_err(|_| {
            let fault = if state.trim_ascii().is_empty() { "empty" } else { "damaged" };
            ClassError::in_file(&path)(format!(
                "it is {fault}. Put back a copy of it, or delete it: the results are then kept, but the students get new pseudonyms"
            ))
        })?;
        if (state.format.as_str(), state.version) != (FORMAT, VERSION) {
            let cause = format!(
                "this program reads {FORMAT} version {VERSION}, and not {} version {}",
                state.format, state.version
            );
            return Err(ClassError::in_file(&path)(cause));
        }
        let lock =
            exclusive::open(&path, &mut File::options()).map_err(ClassError::in_file(&path))?;
        let lock =
            lock.ok_or("another run is using this folder").map_err(ClassError::in_file(folder))?;
        Ok(Self { folder: folder.to_owned(), secret: state.secret, _lock: lock })
    }

    /// A result that a crash has torn counts as missing.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path_of(key)).ok()?).ok()
    }

    pub fn put(&self, key: &str, result: &impl Serialize) -> Result<(), ClassError> {
        let bytes = serde_json::to_vec(result).expect("it is plain data");
        write_whole(&self.path_of(key), &bytes, Readers::Owner)
    }

    fn path_of(&self, key: &str) -> PathBuf {
        self.folder.join(RESULTS).join(key).with_extension("json")
    }
}

/// Whether a run has used `folder`, though its state is gone.
fn has_results(folder: &Path) -> bool {
    let is_result = |name: &str| name.strip_suffix(".json").is_some_and(|key| key.len() == 32);
    let mut entries = folder.join(RESULTS).read_dir().into_iter().flatten().flatten();
    folder.join(LIST).exists() || entries.any(|own| own.file_name().to_str().is_some_and(is_result))
}

#[derive(Clone, Copy)]
pub enum Readers {
    /// Students may have accounts on the machine that marks them.
    Owner,
    /// As for any new file, so that a web server can read it.
    Usual,
}

/// A failure, as on a full disk, leaves what was at `path` as it was.
pub fn write_whole(path: &Path, bytes: &[u8], readers: Readers) -> Result<(), ClassError> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let mut draft = match readers {
            Readers::Owner => NamedTempFile::new_in(folder)?,
            Readers::Usual => {
                tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?
            }
        };
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(ClassError::in_file(path))
}
