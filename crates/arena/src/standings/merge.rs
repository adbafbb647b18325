//! Standings from games that were played before.

use std::borrow::Borrow;
use std::path::{Path, PathBuf};

use connect4_engine::record::{GameRecord, Header, Reader};

use super::{NumberSet, Standings, Tally, setting};
use crate::ArenaError;
use crate::rating::Hypotheses;
use crate::text::counted;

/// The time to fit ratings grows with the cube of the players.
const MOST_PLAYERS: usize = 1000;

impl Standings {
    /// The standings of the games of one run, such as those that its shards' observers saw.
    pub fn of_games(
        games: impl IntoIterator<Item = impl Borrow<GameRecord>>,
    ) -> Result<Self, ArenaError> {
        let mut tally = Tally::default();
        games.into_iter().try_for_each(|record| tally.add(0, record.borrow()))?;
        Ok(tally.standings(None, 0))
    }

    /// The standings of results files, saved games and Kaggle replays, merged by the players'
    /// names. A game that is in two files of the same run counts once.
    pub fn of_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, ArenaError> {
        let mut merger = Merger::default();
        paths.into_iter().try_for_each(|path| merger.read(path.as_ref()))?;
        Ok(merger.finish())
    }
}

/// The files of one tournament, or one file from elsewhere.
struct Run {
    header: Header,
    first_file: PathBuf,
    numbers: NumberSet,
    games: u64,
}

impl Run {
    fn planned_games(header: &Header) -> Option<u64> {
        header.setting(setting::TOTAL)?.parse().ok()
    }

    fn has(&self, header: &Header, file: &Path) -> bool {
        fn settings(header: &Header) -> impl Iterator<Item = (&str, &str)> {
            header.settings().filter(|&(name, _)| name != setting::SHARD)
        }
        let is_same_plan = (self.header.rules(), self.header.players())
            == (header.rules(), header.players())
            && settings(&self.header).eq(settings(header));
        Self::planned_games(header).is_some() && is_same_plan
            || self.header == *header && self.first_file == file
    }

    fn hypotheses(&self) -> Option<Hypotheses> {
        let (elo0, elo1) = self.header.setting(setting::SPRT)?.split_once(',')?;
        Hypotheses::new(elo0.parse().ok()?, elo1.parse().ok()?)
    }
}

#[derive(Default)]
struct Merger {
    tally: Tally,
    runs: Vec<Run>,
    files: Vec<PathBuf>,
    doubles: u64,
    notes: Vec<String>,
}

impl Merger {
    fn read(&mut self, path: &Path) -> Result<(), ArenaError> {
        let in_file = ArenaError::in_file(path);
        let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.files.contains(&file) {
            self.notes.push(format!("{} is named twice, and counted once.", path.display()));
            return Ok(());
        }
        self.files.push(file.clone());
        let mut reader = Reader::open(path).map_err(&in_file)?;
        let mut header = reader.header().clone();
        let mut place = self.run_of(&header, &file);
        while let Some(record) = reader.next() {
            let record = record.map_err(&in_file)?;
            if *reader.header() != header {
                header = reader.header().clone();
                place = self.run_of(&header, &file);
            }
            let run = &mut self.runs[place];
            if !run.numbers.insert(record.number()) && Run::planned_games(&header).is_some() {
                self.doubles += 1;
                continue;
            }
            run.games += 1;
            let named = |error| ArenaError::Mismatch(format!("{}: {error}", path.display()));
            self.tally.add(place, &record).map_err(named)?;
        }
        if self.tally.players.len() > MOST_PLAYERS {
            let path = path.display();
            let cause = format!("{path}: a table has at most {MOST_PLAYERS} players");
            return Err(ArenaError::Mismatch(cause));
        }
        let doubt = reader.doubtful_name();
        self.notes.extend(doubt.map(|doubt| format!("In {}, {doubt}.", path.display())));
        self.notes.extend(reader.torn_line().map(|line| {
            format!("The last line of {}, line {line}, is cut short and left out.", path.display())
        }));
        Ok(())
    }

    fn run_of(&mut self, header: &Header, file: &Path) -> usize {
        self.runs.iter().position(|run| run.has(header, file)).unwrap_or_else(|| {
            self.tally.introduce(header);
            let (header, first_file) = (header.clone(), file.to_owned());
            self.runs.push(Run { header, first_file, numbers: NumberSet::default(), games: 0 });
            self.runs.len() - 1
        })
    }

    fn finish(mut self) -> Standings {
        let sprt = match &self.runs[..] {
            [run] => run.hypotheses(),
            _ => None,
        };
        let open_ended = |run: &&Run| run.hypotheses().is_some();
        let missing =
            |run: &Run| Run::planned_games(&run.header).unwrap_or(0).saturating_sub(run.games);
        let missing = self
            .runs
            .iter()
            .filter(|run| !open_ended(run))
            .map(missing)
            .fold(0, u64::saturating_add);
        if self.doubles > 0 {
            let games = counted(self.doubles, "game");
            self.notes
                .push(format!("Left out: {games} with the number of another of the same run."));
        }
        let mut standings = self.tally.standings(sprt, missing);
        standings.notes.append(&mut self.notes);
        standings
    }
}
