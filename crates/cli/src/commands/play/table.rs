//! A session with what it needs from the world: the programs that play in it, and its home, which
//! is this process with perhaps a file, or a room on a server.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use connect4_engine::{Budget, Player, PlayerError, derive_seed};
use connect4_online::api::RoomPairing;
use connect4_session::{Action, Event, Presence, Refusal, Session, Venue, View};

use super::job::Job;
use super::remote::{Notice, Remote};
use super::saving::MatchFile;

/// Programs on their own can play thousands of moves a second, and each save writes every game.
/// After this many games their match is saved once in each [`SAVING_INTERVAL`].
const LONG_MATCH: usize = 10;
const SAVING_INTERVAL: Duration = Duration::from_secs(1);
/// The time that a program keeps back for its move's way to a server.
const TRAVEL_TIME: Duration = Duration::from_millis(200);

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
    venue: Venue,
    chairs: Vec<Chair>,
    /// The seed of this match. Each game's seed is derived from the one before.
    seed: u64,
    /// The number of the game that the programs were last told of.
    prepared_game: usize,
    /// The seat in a room, of whose session this one is a copy.
    remote: Option<Remote>,
    /// Why a program in a room has resigned.
    pub failure: Option<PlayerError>,
    file: Option<MatchFile>,
    has_unsaved_change: bool,
    saved_at: Duration,
}

impl Table {
    pub fn new(session: Session, chairs: Vec<Chair>, seed: u64, file: Option<MatchFile>) -> Self {
        let mut table = Self {
            session,
            venue: Venue::Screen,
            chairs,
            seed,
            prepared_game: 0,
            remote: None,
            failure: None,
            file,
            has_unsaved_change: false,
            saved_at: Duration::ZERO,
        };
        table.prepare_programs();
        table
    }

    /// A table whose one seat is taken by `program`, or else by the person at this terminal.
    pub fn in_room(
        (session, venue): (Session, Venue),
        remote: Remote,
        mut program: Option<Box<dyn Player + Send>>,
        seed: u64,
    ) -> Self {
        let chair = |player| Chair::new("", program.take_if(|_| venue.own() == Some(player)));
        let chairs = (0..session.players().len()).map(chair).collect();
        Self { venue, remote: Some(remote), ..Self::new(session, chairs, seed, None) }
    }

    /// Gives back the program of a room's seat.
    pub fn into_program(self) -> Option<Box<dyn Player + Send>> {
        let program = Arc::into_inner(self.chairs.into_iter().find_map(|chair| chair.program)?)?;
        Some(program.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn venue(&self) -> &Venue {
        &self.venue
    }

    pub fn view(&self, now: Duration) -> View {
        self.session.view(&self.venue, now)
    }

    pub fn remote(&self) -> Option<&Remote> {
        self.remote.as_ref()
    }

    /// What keeps a room's server from being reached.
    pub fn trouble(&self) -> Option<&str> {
        self.remote()?.trouble.as_deref()
    }

    /// The tournament's pairing that is played in this room.
    pub fn pairing(&self) -> Option<&RoomPairing> {
        self.remote()?.state.pairing.as_ref()
    }

    /// Whether this is a tournament's room in which no further game will be played.
    pub fn has_pairing_ended(&self) -> bool {
        self.pairing().is_some_and(|pairing| pairing.ended)
    }

    /// Whether a room marks `player` as a bot.
    pub fn is_bot(&self, player: usize) -> bool {
        self.remote().and_then(|remote| remote.state.players.get(player)).is_some_and(|it| it.bot)
    }

    pub fn name(&self, player: usize) -> String {
        match self.venue {
            Venue::Screen => self.chairs[player].name.clone(),
            _ if self.venue.presence(player) == Some(Presence::Free) => "(free seat)".into(),
            Venue::Room { .. } => super::words::printable(self.session.players()[player].name()),
        }
    }

    /// Whether the board shows how the game ended, in the line that counts.
    pub fn has_ended(&self) -> bool {
        self.session.round().is_at_end() && self.session.situation().ending().is_some()
    }

    /// A game against people elsewhere gets no hint, no analysis and no review until it has ended.
    pub fn may_get_help(&self) -> bool {
        self.remote.is_none() || self.has_ended()
    }

    /// Whether a person sits at this terminal.
    pub fn has_person(&self) -> bool {
        (0..self.chairs.len()).any(|player| self.is_person_here(player))
    }

    pub fn person_to_act(&self) -> Option<usize> {
        self.player_to_act().filter(|&player| self.is_person_here(player))
    }

    /// The person who has to answer the offer.
    pub fn person_asked(&self) -> Option<usize> {
        self.player_asked().filter(|&player| self.is_person_here(player))
    }

    /// The program that should be asked for its move now.
    pub fn program_to_act(&self) -> Option<usize> {
        self.player_to_act()
            .filter(|&player| !self.is_person_here(player) && self.session.is_live())
    }

    /// Whether `player` is a person at this terminal.
    pub fn is_person_here(&self, player: usize) -> bool {
        let is_own = || self.venue.own() == Some(player) && self.chairs[player].program.is_none();
        if self.venue.is_room() { is_own() } else { self.session.players()[player].is_person() }
    }

    fn player_to_act(&self) -> Option<usize> {
        match &self.remote {
            Some(remote) => {
                self.session.person_to_act_at(&self.venue).filter(|_| !remote.is_sending())
            }
            None => self.session.situation().actor(),
        }
    }

    fn player_asked(&self) -> Option<usize> {
        let asked = self.session.player_for(&self.venue, &Action::Accept).ok();
        asked.filter(|_| !self.remote().is_some_and(Remote::is_sending))
    }

    /// Does what the people at this terminal ask. A room's events come later, from [`Self::advance`].
    pub fn act(&mut self, action: Action, now: Duration) -> Result<Vec<Event>, Refusal> {
        if let Some(remote) = &mut self.remote {
            // In a room these need the others' consent.
            let action = match action {
                Action::Undo => Action::OfferUndo,
                Action::NextGame => Action::OfferRematch,
                other => other,
            };
            self.session.player_for(&self.venue, &action)?;
            remote.send(action);
            return Ok(Vec::new());
        }
        let events = match self.session.act(&self.venue, action.clone(), now) {
            // A player concedes in the position on the board, even after an undo.
            Err(Refusal::LookingBack) => {
                self.play_on(now);
                self.session.act(&self.venue, action, now)
            }
            result => result,
        };
        events.inspect(|_| self.has_unsaved_change = true)
    }

    /// Does what a program has answered.
    pub fn act_for(
        &mut self,
        program: usize,
        action: Action,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        match (&mut self.remote, action) {
            (Some(remote), Action::Forfeit(error)) => {
                self.failure = Some(error);
                remote.give_up_turn();
            }
            (Some(remote), action) => remote.send(action),
            (None, action) => {
                return self
                    .session
                    .apply(program, action, now)
                    .inspect(|_| self.has_unsaved_change = true);
            }
        }
        Ok(Vec::new())
    }

    /// Makes the position on the board the one that counts, and lets the clocks and programs run.
    pub fn play_on(&mut self, now: Duration) {
        // A room refuses it, and never stands still.
        let _ = self.act(Action::Resume, now);
    }

    /// The same, unless moves were undone and can still be redone.
    pub fn start_clocks(&mut self, now: Duration) {
        if self.session.round().is_at_end() {
            self.play_on(now);
        }
    }

    /// What has happened by itself, if anything has: a clock has run out, or a room has news.
    pub fn advance(&mut self, now: Duration) -> Result<Option<Vec<Notice>>> {
        // A program declines every offer.
        let is_program_asked = self.player_asked().is_some() && !self.has_person();
        let Some(remote) = &mut self.remote else {
            let ended = self.session.tick(now).inspect(|_| self.has_unsaved_change = true);
            return Ok(ended.map(|event| vec![Ok(event)]));
        };
        if is_program_asked {
            remote.send(Action::Decline);
        }
        remote.catch_up(&mut self.session, &mut self.venue, now)
    }

    /// Returns once a room has news for [`Self::advance`], or after `longest`.
    pub fn await_news(&mut self, longest: Duration) {
        self.remote.iter_mut().for_each(|remote| remote.wait(longest));
    }

    /// Charges the time from `idle_since` to nobody.
    pub fn wake(&mut self, idle_since: Duration, now: Duration) {
        self.session.wake(idle_since, now);
    }

    /// Has the program whose turn it is think, and gives its number. A failure is a forfeit.
    pub fn ask_program(&self, now: Duration) -> Option<(usize, Job<Action>)> {
        let player = self.program_to_act()?;
        let program = self.chairs[player].program.clone()?;
        let left = self.remote().and(self.session.time_left(player, now));
        let now = now + left.map_or(Duration::ZERO, |left| TRAVEL_TIME.min(left / 2));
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
        match self.act(Action::NextGame, now) {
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

    /// Tells the programs of a game that a room has begun. None of them may be thinking.
    pub fn prepare_for_new_game(&mut self) {
        if self.prepared_game != self.session.rounds().len() {
            self.prepare_programs();
        }
    }

    fn prepare_programs(&mut self) {
        self.prepared_game = self.session.rounds().len();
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
