use std::mem;
use std::time::{Duration, Instant};

use connect4_engine::{
    Budget, Decision, Game, Host, Player, PlayerError, PlayerErrorKind, derive_seed,
};

use super::launch::Confined;
use super::log::Log;
use super::process::{Deadline, Process, Timing};
use super::reply::crash;
use super::{GameId, Protocol, Turn};

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);
/// The time that a program has to show which dialect it writes.
const DIALECT_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub move_time: Option<Duration>,
    pub startup_time: Duration,
    /// Whether the limits leave out the time that the machine keeps from a program.
    pub has_own_time: bool,
}

impl Limits {
    /// A clock takes the place of the default move time.
    pub fn move_time(self, has_clock: bool) -> Option<Duration> {
        self.move_time.or((!has_clock).then_some(DEFAULT_MOVE_TIME))
    }
}

/// An outside program as a player. After any failure it is killed, and started again when it is
/// next asked, so that nothing it left in a pipe can pass for a later answer.
pub struct Bot {
    launch: Confined,
    protocol: Box<dyn Protocol>,
    limits: Limits,
    log: Log,
    process: Option<Process>,
    /// Whether the running program is known to have finished starting.
    is_up: bool,
    /// Whether the running program has been told of the current game.
    is_in_game: bool,
    is_on_trial: bool,
    /// Whether the game's clock runs while the program starts, as where a caller keeps the clock.
    starts_on_the_clock: bool,
    id: GameId,
    startup: Duration,
    overrun: Duration,
    timing: Timing,
}

impl Bot {
    pub(super) fn start(
        launch: Confined,
        protocol: Box<dyn Protocol>,
        limits: Limits,
        log: Log,
        host: &dyn Host,
    ) -> Result<Self, PlayerError> {
        let mut bot = Self {
            launch,
            protocol,
            limits,
            log,
            process: None,
            is_up: false,
            is_in_game: false,
            is_on_trial: false,
            starts_on_the_clock: false,
            id: GameId::default(),
            startup: Duration::ZERO,
            overrun: Duration::ZERO,
            timing: Timing::default(),
        };
        bot.process = Some(bot.spawn(&not_ready_after(limits.startup_time, host))?);
        Ok(bot)
    }

    /// Sets the number by which the next game is known to the bot.
    pub fn number_next_game(&mut self, number: u64) {
        self.id.number = number.wrapping_sub(1);
    }

    /// Says that the games to come are single positions.
    pub fn expect_lone_positions(&mut self) {
        self.id.is_lone_position = true;
    }

    /// Takes that back.
    pub fn expect_games(&mut self) {
        self.id.is_lone_position = false;
    }

    /// Says that nobody will take the time of starting and loading off the bot's clock again.
    pub(super) fn start_on_the_clock(&mut self) {
        self.starts_on_the_clock = true;
    }

    /// Doubts that the program can start, until it has greeted or answered.
    pub fn put_on_trial(&mut self) {
        self.is_on_trial = !self.is_up;
    }

    pub fn is_on_trial(&self) -> bool {
        self.is_on_trial
    }

    /// How much of the time for the last move went into starting and loading.
    pub fn take_startup(&mut self) -> Duration {
        mem::take(&mut self.startup)
    }

    /// Has it wait this long for an answer after a timeout, which still counts as one.
    pub fn set_overrun(&mut self, overrun: Duration) {
        self.overrun = overrun;
    }

    /// Of the last move.
    pub fn timing(&self) -> Timing {
        self.timing
    }

    fn spawn(&mut self, deadline: &Deadline) -> Result<Process, PlayerError> {
        let mut process = Process::spawn(&self.launch, self.log.clone(), self.limits.has_own_time)
            .map_err(|error| crash(self.launch.explain(&error)))?;
        self.is_in_game = false;
        match self.protocol.greet(&mut process, deadline) {
            Ok(is_up) => self.is_up = is_up,
            Err(error) => return Err(process.fail(&error)),
        }
        Ok(process)
    }

    /// `limit`, or the rest of the bot's clock if that is less and runs while it starts.
    fn time_to_start(&self, limit: Duration, turn: &Turn, asked: Instant) -> Duration {
        let clock = turn.after(asked.elapsed()).clock.filter(|_| self.starts_on_the_clock);
        clock.map_or(limit, |clock| clock.own().min(limit))
    }

    fn startup_deadline<'h>(&self, turn: &Turn<'h>, asked: Instant) -> Deadline<'h> {
        not_ready_after(self.time_to_start(self.limits.startup_time, turn, asked), turn.host)
    }

    /// Asks the program, which is started first if need be. The turn began at `asked`.
    fn attempt(&mut self, turn: &Turn, asked: Instant) -> Result<Decision, PlayerError> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let spawned = self.spawn(&self.startup_deadline(turn, asked));
                spawned.inspect_err(|_| self.startup = asked.elapsed())?
            }
        };
        let answer = self.ask(&mut process, turn, asked);
        let is_timeout = answer.as_ref().is_err_and(|own| own.kind() == PlayerErrorKind::Timeout);
        self.timing = match is_timeout && !self.overrun.is_zero() {
            true => process.outwait(self.overrun, turn.host),
            false => process.timing(),
        };
        self.is_on_trial &=
            answer.as_ref().is_err_and(|error| error.kind() == PlayerErrorKind::Crash);
        match answer {
            Ok(decision) => {
                self.process = Some(process);
                Ok(decision)
            }
            Err(error) => Err(process.fail(&error)),
        }
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn,
        asked: Instant,
    ) -> Result<Decision, PlayerError> {
        if !mem::replace(&mut self.is_in_game, true) {
            let begun = self.protocol.begin(process, self.id, &self.startup_deadline(turn, asked));
            self.startup = asked.elapsed();
            begun?;
        }
        let mut turn = if self.starts_on_the_clock { turn.after(asked.elapsed()) } else { *turn };
        if mem::replace(&mut self.is_up, true) {
            return self.protocol.ask(process, &turn);
        }
        // Starting cannot be told from thinking here, so none of it counts as time on a move.
        turn.extra_time = match turn.clock.filter(|_| self.starts_on_the_clock) {
            Some(clock) => {
                self.limits.startup_time.min(clock.own() - turn.allowed_time(Duration::ZERO))
            }
            None => self.limits.startup_time,
        };
        let answer = self.protocol.ask(process, &turn);
        self.startup = asked.elapsed();
        answer
    }

    /// Starts the program again after a failure, and says whether it reads another dialect.
    fn learn_dialect(&mut self, turn: &Turn, asked: Instant) -> bool {
        let Ok(mut process) = self.spawn(&self.startup_deadline(turn, asked)) else { return false };
        let deadline = not_ready_after(self.time_to_start(DIALECT_TIME, turn, asked), turn.host);
        let is_another = self.protocol.learn_dialect(&mut process, &deadline);
        self.process = is_another.then_some(process);
        is_another
    }
}

fn not_ready_after(time: Duration, host: &dyn Host) -> Deadline<'_> {
    Deadline::after(time, "it was not ready", host)
}

fn small_seed(seed: u64) -> u32 {
    (seed >> 33) as u32 ^ (seed as u32 & 0x7fff_ffff)
}

impl Player for Bot {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        if game.is_over() {
            return Err(PlayerErrorKind::NoMove.into());
        }
        let (asked, clock, host) = (Instant::now(), budget.clock(), budget.host());
        let move_time = budget.time().or(self.limits.move_time(clock.is_some()));
        let turn = Turn { game, id: self.id, move_time, clock, extra_time: Duration::ZERO, host };
        (self.startup, self.timing) = (Duration::ZERO, Timing::default());
        let mut answer = self.attempt(&turn, asked);
        if answer.is_err() && self.protocol.doubts_dialect() && !host.should_stop() {
            let failed = Instant::now();
            match self.learn_dialect(&turn, asked) {
                true => answer = self.attempt(&turn, asked),
                false => self.startup += failed.elapsed(),
            }
        }
        if self.id.is_lone_position && self.protocol.begins_afresh() {
            self.id.seed = small_seed(derive_seed(self.id.seed.into(), 0));
            self.is_in_game = false;
        }
        answer
    }

    fn new_game(&mut self, seed: u64) {
        self.id.number = self.id.number.wrapping_add(1);
        self.id.seed = small_seed(seed);
        self.is_in_game = false;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss(self.protocol.farewell());
        }
    }
}
