//! One request for a move, and the time that there is to answer it.

use std::time::Duration;

use connect4_engine::{ClockReading, Game, Host};

use super::GameId;
use super::process::Deadline;

/// A turn has a move time, a clock or both.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub game: &'a Game,
    pub id: GameId,
    pub move_time: Option<Duration>,
    pub clock: Option<ClockReading>,
    /// The time allowed on top, to a program that may still be starting.
    pub extra_time: Duration,
    pub host: &'a dyn Host,
}

impl<'a> Turn<'a> {
    /// The same turn, once `spent` has run off the mover's clock.
    pub fn after(self, spent: Duration) -> Self {
        let run_down = |clock: ClockReading| {
            ClockReading::new(
                clock.own().saturating_sub(spent),
                clock.opponent(),
                clock.increment(),
            )
        };
        Self { clock: self.clock.map(run_down), ..self }
    }

    /// What the program is told to spend. One that always spends it never loses on time.
    pub fn planned_time(&self) -> Duration {
        let share = self.clock.map(|clock| clock.share(self.game));
        self.move_time.into_iter().chain(share).min().unwrap_or_default()
    }

    /// The most that the answer may take, if it may pass the move time by `grace`.
    pub fn allowed_time(&self, grace: Duration) -> Duration {
        let for_move = self.move_time.map(|time| time.saturating_add(grace));
        for_move.into_iter().chain(self.clock.map(|clock| clock.own())).min().unwrap_or_default()
    }

    /// Starts the wait for the answer.
    pub fn deadline(&self, grace: Duration) -> Deadline<'a> {
        let allowed = self.allowed_time(grace);
        let failure = match self.clock {
            Some(clock) if clock.own() == allowed => "its clock ran out: it gave no answer",
            _ => "it gave no answer",
        };
        Deadline::after(allowed, failure, self.host).extended(self.extra_time)
    }
}
