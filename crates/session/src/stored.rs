//! A session as JSON, for a front end to keep. Loading replays every line, and trusts nothing.

use std::time::Duration;

use connect4_engine::record::RecordError;
use connect4_engine::{Game, RuleNumbers, RulesError, TimeControlError};
use serde::{Deserialize, Serialize};

use crate::refusal::numbered_column;
use crate::round::MOST_STEPS;
use crate::step::{Step, TimedStep};
use crate::stopwatch::Stopwatch;
use crate::{NodeId, Offer, Participant, Refusal, Round, Session, Setup, SetupError};

const VERSION: u32 = 1;

/// Why a stored match cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the stored match is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the match was stored in version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("the stored match is damaged: {0}")]
    Damaged(String),
    #[error("the stored match is damaged: {0}")]
    Step(#[from] Refusal),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Clock(#[from] TimeControlError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Record(#[from] RecordError),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredSession {
    version: u32,
    started: u64,
    rules: RuleNumbers,
    players: Vec<Participant>,
    starter: usize,
    opening: Vec<usize>,
    best_of: Option<usize>,
    clock: Option<String>,
    swap: Option<usize>,
    games: Vec<History>,
    since: Option<u64>,
    paused: bool,
    offer: Option<Offer>,
}

/// Every line of one game. A games file keeps it too.
#[derive(Serialize, Deserialize)]
pub(crate) struct History {
    /// Each step's parent, the step and its milliseconds. Steps count from 1, and 0 is the start.
    steps: Vec<(NodeId, Step, u64)>,
    last: NodeId,
    cursor: NodeId,
    /// The milliseconds spent on the turn that is under way.
    spent: u64,
}

impl History {
    fn of(round: &Round, spent: u64) -> Self {
        let steps = round.tree.iter();
        let steps = steps.map(|(parent, timed)| (*parent, timed.step.clone(), timed.milliseconds));
        Self { steps: steps.collect(), last: round.last, cursor: round.cursor, spent }
    }
}

impl Session {
    pub fn to_json(&self) -> String {
        let setup = &self.setup;
        let stored = StoredSession {
            version: VERSION,
            started: self.started,
            rules: setup.rules().into(),
            players: setup.players.clone(),
            starter: setup.starter,
            opening: setup.opening.moves().iter().map(|column| column.number()).collect(),
            best_of: setup.best_of,
            clock: setup.clock.map(|clock| clock.to_string()),
            swap: setup.swap,
            games: (0..self.rounds.len())
                .map(|index| self.history(index, self.watch.spent))
                .collect(),
            since: self.watch.since,
            paused: self.is_paused,
            offer: self.offer.clone(),
        };
        serde_json::to_string(&stored).expect("a session is plain data")
    }

    pub fn from_json(json: &str) -> Result<Self, LoadError> {
        let Versioned { version } = serde_json::from_str(json)?;
        if version != VERSION {
            return Err(LoadError::Version(version));
        }
        let stored: StoredSession = serde_json::from_str(json)?;
        let mut opening = Game::new(stored.rules.checked()?);
        for &number in &stored.opening {
            let column = numbered_column(number)?;
            opening.play(column).map_err(Refusal::from)?;
        }
        let setup = Setup {
            opening,
            players: stored.players,
            starter: stored.starter,
            best_of: stored.best_of,
            clock: stored.clock.map(|clock| clock.parse()).transpose()?,
            swap: stored.swap,
        };
        let mut session = Self::new(setup, Duration::from_millis(stored.started))?;
        for (index, history) in stored.games.into_iter().enumerate() {
            if index > 0 {
                session.start_next_game()?;
            }
            session.restore(history)?;
        }
        session.is_paused = stored.paused;
        session.watch.since = stored.since.filter(|_| session.is_live());
        let seats = session.players().len();
        session.offer = stored.offer.filter(|offer| {
            offer.awaited.iter().chain([&offer.player]).all(|&player| player < seats)
        });
        Ok(session)
    }

    /// `spent` is the time of the turn that is under way, which only the last game has.
    pub(crate) fn history(&self, index: usize, spent: u64) -> History {
        History::of(&self.rounds[index], if index + 1 == self.rounds.len() { spent } else { 0 })
    }

    /// Fills the game on the board, which has not begun.
    pub(crate) fn restore(&mut self, history: History) -> Result<(), LoadError> {
        if history.steps.len() > MOST_STEPS + 1 {
            return Err(Refusal::TreeFull { most: MOST_STEPS }.into());
        }
        let round = self.round_mut();
        for (parent, step, milliseconds) in history.steps {
            if !round.tree.contains(parent) {
                return Err(Refusal::NoSuchNode.into());
            }
            round.tree.add(parent, TimedStep { step, milliseconds });
        }
        if !round.tree.contains(history.last.max(history.cursor)) {
            return Err(Refusal::NoSuchNode.into());
        }
        round.tree.leaves().try_for_each(|leaf| round.replay(leaf).map(drop))?;
        round.last = history.last;
        self.show(history.cursor);
        self.watch = Stopwatch { spent: history.spent, since: None };
        Ok(())
    }
}
