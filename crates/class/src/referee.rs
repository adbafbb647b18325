//! Asks a bot for its moves, and counts a timeout only if it recurs with nothing else running.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use connect4_arena::inner::{Contestant, Timing};
use connect4_engine::{Budget, Decision, Game, Player, PlayerError, PlayerErrorKind};

use crate::machine;

/// A late answer is waited for during this many move times, within these bounds.
const OVERRUN: (u32, Duration, Duration) = (4, Duration::from_secs(8), Duration::from_secs(30));
/// A bot that plays by the clock has no fair mark once this many of its moves were starved.
const MOST_STARVED: usize = 5;

/// What all the starts of one bot have shown of its time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The slowest answer that came after its limit.
    pub needed: Option<Duration>,
    /// How long it was once waited for in vain.
    pub silent_for: Option<Duration>,
    starved: usize,
}

impl Pace {
    pub fn is_starved(self) -> bool {
        self.starved >= MOST_STARVED
    }
}

pub struct Referee {
    contestant: Contestant,
    move_time: Duration,
    reads_the_clock: bool,
    pace: Arc<Mutex<Pace>>,
    games: u64,
    has_just_timed_out: bool,
    /// Its own time in the moves that it lost on time.
    pub waited: Duration,
}

impl Referee {
    pub fn new(
        contestant: Contestant,
        move_time: Duration,
        reads_the_clock: bool,
        pace: &Arc<Mutex<Pace>>,
    ) -> Self {
        let pace = Arc::clone(pace);
        let (games, has_just_timed_out, waited) = (0, false, Duration::ZERO);
        Self { contestant, move_time, reads_the_clock, pace, games, has_just_timed_out, waited }
    }

    /// Has a bot that was started for lone positions play whole games from now on.
    pub fn expect_games(&mut self) {
        if let Contestant::Outside(bot) = &mut self.contestant {
            bot.expect_games();
        }
    }

    fn ask_alone(&mut self, game: &Game, budget: &Budget) -> (Answer, Timing) {
        let (answer, timing) = machine::alone(|| self.ask(game, budget, Duration::ZERO));
        self.has_just_timed_out = is_timeout(&answer);
        self.waited += if self.has_just_timed_out { timing.own } else { Duration::ZERO };
        (answer, timing)
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask(&mut self, game: &Game, budget: &Budget, overrun: Duration) -> (Answer, Timing) {
        let Contestant::Outside(bot) = &mut self.contestant else {
            return (self.contestant.choose(game, budget), Timing::default());
        };
        bot.set_overrun(overrun);
        (bot.choose(game, budget), bot.timing())
    }

    /// Whether it thought for long, and had less than a third of a processor meanwhile.
    fn is_starved(&self, Timing { own, lost, .. }: Timing) -> bool {
        self.reads_the_clock && lost > 2 * own && own + lost > self.move_time / 4
    }
}

type Answer = Result<Decision, PlayerError>;

fn is_timeout(answer: &Answer) -> bool {
    answer.as_ref().is_err_and(|error| error.kind() == PlayerErrorKind::Timeout)
}

impl Player for Referee {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Answer {
        let silent_for = self.pace().silent_for;
        let overrun = match silent_for {
            // It hangs, so a first try beside the others would only cost time.
            Some(_) if self.has_just_timed_out => return self.ask_alone(game, budget).0,
            Some(_) => Duration::ZERO,
            None => self.move_time.saturating_mul(OVERRUN.0).clamp(OVERRUN.1, OVERRUN.2),
        };
        let (answer, first) = machine::beside_others(|| self.ask(game, budget, overrun));
        let is_doubtful =
            is_timeout(&answer) || self.is_starved(first) && !self.pace().is_starved();
        self.has_just_timed_out = false;
        if !is_doubtful || budget.host().should_stop() {
            return answer;
        }
        let (again, second) = self.ask_alone(game, budget);
        let is_starved = self.is_starved(second);
        let mut pace = self.pace();
        pace.starved += usize::from(is_starved);
        if is_timeout(&answer) && is_timeout(&again) && !overrun.is_zero() {
            let slowest =
                if first.is_late_answer { &mut pace.needed } else { &mut pace.silent_for };
            *slowest = Some(first.own).max(*slowest);
        }
        again
    }

    fn new_game(&mut self, seed: u64) {
        self.games += 1;
        self.contestant.new_game(self.games, seed);
    }
}
