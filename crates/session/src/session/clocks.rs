//! The clocks. They run only while the game is live, and each step keeps the time that it took.

use std::time::Duration;

use connect4_engine::{Budget, ClockReading};

use super::Session;
use crate::Event;
use crate::step::{Fault, Step};
use crate::stopwatch::milliseconds;

impl Session {
    /// What `player`'s clock shows, if the game has clocks.
    pub fn time_left(&self, player: usize, now: Duration) -> Option<Duration> {
        let is_on_turn = self.situation.actor() == Some(player);
        let spent = Duration::from_millis(if is_on_turn { self.turn_time(now) } else { 0 });
        Some(self.situation.time_left(player)?.saturating_sub(spent))
    }

    /// The player whose clock is running.
    pub fn running_clock(&self) -> Option<usize> {
        self.watch.since.and(self.situation.actor())
    }

    /// The budget that tells a program how the clocks stand.
    pub fn budget(&self, now: Duration) -> Budget<'static> {
        let reading = || {
            let player = self.situation.actor()?;
            let own = self.time_left(player, now)?;
            let opponent = self.time_left((player + 1) % self.players().len(), now)?;
            Some(ClockReading::new(own, opponent, self.setup.clock?.increment()))
        };
        reading().map_or(Budget::new(), |reading| Budget::new().with_clock(reading))
    }

    /// Ends the game if a clock has run out.
    pub fn tick(&mut self, now: Duration) -> Option<Event> {
        let player = self.running_clock()?;
        if !self.time_left(player, now)?.is_zero() {
            return None;
        }
        let all_that_was_left = milliseconds(self.situation.time_left(player)?) + 1;
        let cause = "the clock ran out".into();
        let forfeit = Step::Forfeit { player, fault: Fault::Timeout, cause };
        self.record(forfeit, all_that_was_left.min(self.turn_time(now))).ok()?;
        Some(Event::Ended)
    }

    /// Goes on after a time in which nobody could play, and charges that time to nobody.
    pub fn wake(&mut self, idle_since: Duration, now: Duration) {
        let was_running = self.watch.since.is_some();
        self.watch.set_running(false, idle_since.min(now));
        self.settle_clock(was_running, now);
    }

    /// Starts or stops the watch, as the state of the game requires.
    pub(super) fn settle_clock(&mut self, start: bool, now: Duration) {
        let has_started = start || self.watch.since.is_some() || self.round().has_begun();
        self.watch.set_running(self.setup.clock.is_some() && has_started && self.is_live(), now);
    }

    /// The milliseconds spent on the turn that the board shows.
    pub(super) fn turn_time(&self, now: Duration) -> u64 {
        if self.round().is_at_end() { self.watch.elapsed(now) } else { 0 }
    }
}
