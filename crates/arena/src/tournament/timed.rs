//! The players of one game at a chess clock: the end of one move is the start of the next.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use connect4_engine::{
    Budget, ClockReading, Decision, Game, Player, PlayerError, PlayerErrorKind, Rules, TimeControl,
};

use crate::contestant::Contestant;
use crate::text::short_time;

/// The clocks of one game.
pub(super) struct Clocks {
    /// Without one, the clocks only measure.
    control: Option<TimeControl>,
    last_press: Cell<Instant>,
    /// By seat.
    left: [Cell<Duration>; Rules::MAX_SEATS],
}

impl Clocks {
    pub fn new(control: Option<TimeControl>) -> Self {
        let time = control.map_or(Duration::ZERO, TimeControl::time);
        let left = [time; Rules::MAX_SEATS].map(Cell::new);
        Self { control, last_press: Cell::new(Instant::now()), left }
    }

    /// Gives the time since the last press.
    fn press(&self) -> Duration {
        let now = Instant::now();
        now - self.last_press.replace(now)
    }

    fn reading(&self, game: &Game) -> Option<ClockReading> {
        let increment = self.control?.increment();
        let [own, next] = [game.to_move(), game.rules().seat_after(game.to_move())];
        Some(ClockReading::new(
            self.left[own.index()].get(),
            self.left[next.index()].get(),
            increment,
        ))
    }

    /// Takes a move's time off the mover's clock, and fails if that has run out.
    fn charge(&self, game: &Game, spent: Duration) -> Result<(), PlayerError> {
        let Some(control) = self.control else { return Ok(()) };
        let left = &self.left[game.to_move().index()];
        let rest = left.get().checked_sub(spent).ok_or_else(|| {
            let (spent, left) = (short_time(spent), short_time(left.get()));
            let cause = format!("its clock ran out: it took {spent}, and had {left} left");
            PlayerError::new(PlayerErrorKind::Timeout, cause)
        })?;
        left.set(rest + control.increment());
        Ok(())
    }
}

/// A contestant in its seat. The time that it takes to start or to load is not counted.
pub(super) struct Timed<'a> {
    contestant: &'a RefCell<Contestant>,
    number: u64,
    clocks: Option<&'a Clocks>,
    time: Duration,
}

impl<'a> Timed<'a> {
    /// `number` is the game's.
    pub fn new(
        contestant: &'a RefCell<Contestant>,
        number: u64,
        clocks: Option<&'a Clocks>,
    ) -> Self {
        Self { contestant, number, clocks, time: Duration::ZERO }
    }

    pub fn thinking_time(&self) -> Duration {
        self.time
    }
}

impl Player for Timed<'_> {
    #[inline]
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        let mut contestant = self.contestant.borrow_mut();
        let Some(clocks) = self.clocks else { return contestant.choose(game, budget) };
        let budget = clocks.reading(game).into_iter().fold(*budget, Budget::with_clock);
        let decision = contestant.choose(game, &budget);
        let spent = clocks.press().saturating_sub(contestant.take_startup());
        self.time += spent;
        decision.and_then(|decision| clocks.charge(game, spent).and(Ok(decision)))
    }

    fn new_game(&mut self, seed: u64) {
        self.contestant.borrow_mut().new_game(self.number, seed);
        self.clocks.map(Clocks::press);
    }
}
