//! The games file of `--save` and `--resume`. Each save replaces it whole, so it is never half written.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use connect4_engine::record::{Reader, RecordError};
use connect4_machine::exclusive;
use connect4_session::{FiledSession, Origin, Participant, Session, SessionReader};

use super::frame::{self, Frame};
use crate::{files, output};

pub struct MatchFile {
    /// As it was typed.
    name: PathBuf,
    /// With links followed, since a save would replace a link.
    path: PathBuf,
    /// Keeps other runs out for as long as it is open.
    lock: Option<File>,
    /// All that the file holds.
    text: String,
    frame: Frame,
    /// The match as it was last saved or opened. While it stays so, the file is left alone.
    saved: String,
}

impl MatchFile {
    /// Starts a new file. One that exists is left alone, and is an error.
    pub fn create(name: &Path, session: &Session, seed: u64, now: Duration) -> Result<Self> {
        let frame = Frame::after("");
        let text = session.to_games_file(frame.first_number, Some(seed), now);
        let created = exclusive::open(name, File::options().create_new(true));
        let created = created.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                anyhow!("{}; --resume goes on with its match", RecordError::Exists)
            }
            _ => error.into(),
        });
        let start = |file: Option<File>| -> Result<_> {
            let mut file = file.ok_or(RecordError::InUse)?;
            file.write_all(text.as_bytes())?;
            Ok((Some(file), name.canonicalize()?))
        };
        // An empty file would be in the way of the next try.
        let started =
            created.and_then(|file| start(file).inspect_err(|_| drop(fs::remove_file(name))));
        let (lock, path) = started.with_context(|| cannot_save(name))?;
        Ok(Self { name: name.into(), path, lock, saved: text.clone(), text, frame })
    }

    /// Opens a file and its last match. `guess` makes the players that it knows only by name.
    pub fn open(name: &Path, guess: &dyn Fn(&str) -> Participant) -> Result<(Self, FiledSession)> {
        let path = name.canonicalize()?;
        ensure!(path.is_file(), "this is not a regular file");
        let lock = Some(exclusive::open(&path, &mut File::options())?.ok_or(RecordError::InUse)?);
        let bytes = fs::read(&path)?;
        let mut reader = Reader::new(Cursor::new(bytes.clone()))?;
        let filed = SessionReader::new(&mut reader, guess).into_last()?;
        let text = String::from_utf8(bytes)
            .ok()
            .filter(|text| !text.trim_end_matches('\0').contains('\0'));
        let text = text.ok_or(RecordError::NotAppendable)?;
        let has_header = frame::has_header(&text);
        let Some(filed) = filed.filter(|filed| has_header && filed.origin != Origin::Tournament)
        else {
            bail!(
                "it holds a tournament or a replay, and no match: --from plays on from its last game"
            );
        };
        if let Some(number) = reader.torn_line() {
            output::warning(format_args!(
                "{}: line {number} is cut short, and is left out",
                name.display()
            ));
        }
        let frame = Frame::around(&text, &filed);
        Ok((Self { name: name.into(), path, lock, text, frame, saved: String::new() }, filed))
    }

    /// Says that the file already holds the match as it stands.
    pub fn holds(&mut self, session: &Session, seed: u64, now: Duration) {
        self.saved = session.to_games_file(self.frame.first_number, Some(seed), now);
    }

    /// Keeps all that has been saved, and puts the next match after it.
    pub fn start_next_match(&mut self) {
        self.frame = Frame::after(&self.text);
    }

    /// If this fails, the file stays as it was.
    pub fn save(&mut self, session: &Session, seed: u64, now: Duration) -> Result<()> {
        let own = session.to_games_file(self.frame.first_number, Some(seed), now);
        let has_begun = session.rounds()[0].has_begun();
        if own != self.saved && has_begun {
            self.replace(self.frame.holding(&own)).with_context(|| cannot_save(&self.name))?;
            self.saved = own;
        }
        Ok(())
    }

    fn replace(&mut self, text: String) -> Result<()> {
        // An editor takes no lock, and some systems have none.
        let is_changed = fs::read(&self.path).is_ok_and(|found| found != self.text.as_bytes());
        ensure!(!is_changed, "another program has changed the file");
        files::replace(&self.path, text.as_bytes(), &mut self.lock)?;
        self.text = text;
        Ok(())
    }
}

fn cannot_save(name: &Path) -> String {
    format!("cannot save to {}", name.display())
}
