//! A session with what it needs from the world: the programs that play in it, and its file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::Result;
use connect4_engine::{Budget, Player, derive_seed};
use connect4_session::{Action, Event, Refusal, Session};

use super::job::Job;
use super::saving::MatchFile;

/// Programs on their own can play thousands of moves a second, and each save writes every game.
/// After this many games their match is saved once in each [`SAVING_INTERVAL`].
const LONG_MATCH: usize = 10;
const SAVING_INTERVAL: Duration = Duration::from_secs(1);

/// Tells the time since 1970, and does not jump when the system's clock is set.
#[derive(Clone, Copy)]
pub struct Timepiece {
    date: Duration,
    started: Instant,
}

impl Timepiece {
    pub fn start() -> Self {
        let date = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self { date, started: Instant::now() }
    }

    pub fn now(self) -> Duration {
        self.at(Instant::now())
    }

    pub fn at(self, instant: Instant) -> Duration {
        self.date + (instant - self.started)
    }
}

type Program = Arc<Mutex<Box<dyn Player + Send>>>;

/// How a player is shown, and the program that moves for it unless it is a person.
pub struct Chair {
    name: String,
    program: Option<Program>,
}

impl Chair {
    pub fn new(name: &str, program: Option<Box<dyn Player + Send>>) -> Self {
        let program = program.map(|program| Arc::new(Mutex::new(program)));
        Self { name: super::words::printable(name), program }
    }
}

pub struct Table {
    session: Session,
    chairs: Vec<Chair>,
    /// The seed of this match. Each game's seed is derived from the one before.
    seed: u64,
    file: Option<MatchFile>,
    has_unsaved_change: bool,
    saved_at: Duration,
}

impl Table {
    pub fn new(session: Session, chairs: Vec<Chair>, seed: u64, file: Option<MatchFile>) -> Self {
        let table = Self {
            session,
            chairs,
            seed,
            file,
            has_unsaved_change: false,
            saved_at: Duration::ZERO,
        };
        table.prepare_programs();
        table
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn name(&self, player: usize) -> &str {
        &self.chairs[player].name
    }

    /// Whether the board shows how the game ended, in the line that counts.
    pub fn has_ended(&self) -> bool {
        self.session.round().is_at_end() && self.session.situation().ending().is_some()
    }

    pub fn act(
        &mut self,
        player: usize,
        action: Action,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        let events = self.session.apply(player, action, now)?;
        self.has_unsaved_change = true;
        Ok(events)
    }

    /// An action that is nobody's in particular, such as an undo or a pause. Everybody at one
    /// keyboard may take it.
    pub fn steer(&mut self, action: Action, now: Duration) -> Result<Vec<Event>, Refusal> {
        self.act(0, action, now)
    }

    /// Makes the position on the board the one that counts, and lets the clocks and programs run.
    pub fn play_on(&mut self, now: Duration) {
        self.steer(Action::Resume, now).expect("play can always go on");
    }

    /// The same, unless moves were undone and can still be redone.
    pub fn start_clocks(&mut self, now: Duration) {
        if self.session.round().is_at_end() {
            self.play_on(now);
        }
    }

    /// Resigns or offers a draw in the position on the board, even after an undo.
    pub fn concede(
        &mut self,
        player: usize,
        action: Action,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        match self.act(player, action.clone(), now) {
            Err(Refusal::LookingBack) => {
                self.play_on(now);
                self.act(player, action, now)
            }
            result => result,
        }
    }

    /// True if a clock has run out just now.
    pub fn tick(&mut self, now: Duration) -> bool {
        let has_run_out = self.session.tick(now).is_some();
        self.has_unsaved_change |= has_run_out;
        has_run_out
    }

    /// Charges the time from `idle_since` to nobody.
    pub fn wake(&mut self, idle_since: Duration, now: Duration) {
        self.session.wake(idle_since, now);
    }

    /// Has the program whose turn it is think, and gives its number. A failure is a forfeit.
    pub fn ask_program(&self, now: Duration) -> Option<(usize, Job<Action>)> {
        let player = self.session.program_to_act()?;
        let program = self.chairs[player].program.clone()?;
        let (situation, clock) =
            (self.session.situation().clone(), self.session.budget(now).clock());
        let seed = self.game_seed();
        let job = Job::start(move |host, send| {
            let budget = clock.into_iter().fold(Budget::new(), Budget::with_clock);
            let answer = situation.ask(&mut **lock(&program), &budget.with_host(host), seed);
            send(answer.unwrap_or_else(Action::Forfeit));
        });
        Some((player, job))
    }

    /// Follows a game that has ended with the next, or with the first of a new match.
    pub fn next_game(&mut self, now: Duration) -> Result<()> {
        match self.steer(Action::NextGame, now) {
            Err(Refusal::MatchOver) => self.next_match(now)?,
            started => drop(started?),
        }
        self.prepare_programs();
        self.start_clocks(now);
        Ok(())
    }

    fn next_match(&mut self, now: Duration) -> Result<()> {
        self.save_now(now)?;
        if let Some(file) = &mut self.file {
            file.start_next_match();
        }
        self.seed = self.game_seed();
        self.session = Session::new(self.session.setup().clone(), now)?;
        Ok(())
    }

    fn game_seed(&self) -> u64 {
        self.session.rounds().iter().fold(self.seed, |seed, _| derive_seed(seed, 0))
    }

    fn prepare_programs(&self) {
        let seed = self.game_seed();
        for (part, chair) in (1..).zip(&self.chairs) {
            if let Some(program) = &chair.program {
                lock(program).new_game(derive_seed(seed, part));
            }
        }
    }

    /// Saves what has changed. Front ends call it before they show a change, and while they wait.
    pub fn save(&mut self, now: Duration) -> Result<()> {
        let is_long =
            !self.session.setup().has_person() && self.session.rounds().len() > LONG_MATCH;
        if !self.has_unsaved_change || is_long && now < self.saved_at + SAVING_INTERVAL {
            return Ok(());
        }
        self.save_now(now)
    }

    /// Saves the match, with the time spent on the turn that is under way.
    pub fn save_now(&mut self, now: Duration) -> Result<()> {
        (self.has_unsaved_change, self.saved_at) = (false, now);
        self.file.as_mut().map_or(Ok(()), |file| file.save(&self.session, self.seed, now))
    }
}

fn lock(program: &Program) -> MutexGuard<'_, Box<dyn Player + Send>> {
    program.lock().unwrap_or_else(PoisonError::into_inner)
}
