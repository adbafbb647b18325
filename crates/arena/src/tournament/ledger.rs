//! Where finished games go: to the file, the tally and the observer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use connect4_engine::record::{GameRecord, Header, Writer};

use super::Observer;
use super::earlier::Earlier;
use super::schedule::Fixture;
use crate::rating::Hypotheses;
use crate::standings::Tally;
use crate::{ArenaError, Standings};

pub(super) struct Ledger {
    tally: Tally,
    earlier: Earlier,
    file: Option<(Writer, PathBuf)>,
    observer: Option<Observer>,
    sequence: Option<Sequence>,
}

/// A sequential test takes the games in the order of their numbers. As they end, short games would
/// come first and bias it, and where it stops would depend on the jobs.
struct Sequence {
    hypotheses: Hypotheses,
    next: u64,
    early: BTreeMap<u64, GameRecord>,
}

impl Ledger {
    pub fn new(
        header: &Header,
        sprt: Option<Hypotheses>,
        observer: Option<Observer>,
    ) -> Result<Self, ArenaError> {
        let mut tally = Tally::default();
        tally.introduce(header)?;
        let sequence = sprt.map(|hypotheses| Sequence { hypotheses, next: 1, early: [].into() });
        Ok(Self { tally, earlier: Earlier::default(), file: None, observer, sequence })
    }

    pub fn write_to(&mut self, writer: Writer, path: &Path) {
        self.file = Some((writer, path.to_owned()));
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    pub fn earlier(&self) -> &Earlier {
        &self.earlier
    }

    /// Counts a game from before the run was resumed.
    pub fn recover(&mut self, fixture: Fixture, record: &GameRecord) -> Result<(), ArenaError> {
        if self.earlier.insert(fixture, record) { self.tally.add(0, record) } else { Ok(()) }
    }

    pub fn enter(&mut self, record: &GameRecord) -> Result<(), ArenaError> {
        let Some(sequence) = &mut self.sequence else { return self.commit(record) };
        sequence.early.insert(record.number(), record.clone());
        while !self.is_decided()
            && let Some(record) = self.next_in_sequence()
        {
            self.commit(&record)?;
        }
        Ok(())
    }

    /// Whether the sequential test has its answer, after a whole pair of games.
    pub fn is_decided(&self) -> bool {
        self.sequence.as_ref().is_some_and(|sequence| {
            self.games().is_multiple_of(2) && self.tally.is_decided(sequence.hypotheses)
        })
    }

    pub fn close(self, planned: u64) -> Result<Standings, ArenaError> {
        let missing = if self.is_decided() { 0 } else { planned.saturating_sub(self.games()) };
        if let Some((writer, path)) = self.file {
            writer.finish().map_err(ArenaError::in_file(&path))?;
        }
        Ok(self.tally.standings(self.sequence.map(|sequence| sequence.hypotheses), missing))
    }

    fn next_in_sequence(&mut self) -> Option<GameRecord> {
        let sequence = self.sequence.as_mut()?;
        while self.earlier.has(sequence.next) {
            sequence.next += 1;
        }
        let record = sequence.early.remove(&sequence.next)?;
        sequence.next += 1;
        Some(record)
    }

    fn commit(&mut self, record: &GameRecord) -> Result<(), ArenaError> {
        if let Some((writer, path)) = &mut self.file {
            writer.write(record).map_err(ArenaError::in_file(path))?;
        }
        if let Some(observer) = &self.observer {
            observer(record);
        }
        self.tally.add(0, record)
    }
}
