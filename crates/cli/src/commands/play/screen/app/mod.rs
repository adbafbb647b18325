//! The state of the screen, and how time changes it. `inputs` has what each key does.

mod inputs;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use connect4_coach::{Analysis, Coach, Hint, Names};
use connect4_engine::{Column, Game, PlayerError, Seat};
use connect4_session::{Action, Event, Refusal, Session, Situation};

use super::mode::{Mode, Reviewing};
use super::searches;
use super::theme::{SIDES, colour_of};
use crate::commands::play::help::Help;
use crate::commands::play::job::{Growing, Job};
use crate::commands::play::table::Table;
use crate::commands::play::words;

/// How long a disc takes to fall the board's whole height.
const FALL: Duration = Duration::from_millis(300);

#[allow(clippy::large_enum_variant, reason = "the screen has just one")]
pub enum Analysing {
    Off,
    /// Wanted, but not yet begun for this position.
    Due,
    Begun(Growing<Analysis>),
    Failed(String),
}

/// The turn of a program, with its number.
enum Reply {
    Awaited(usize, Job<Action>),
    /// It came at this time, and waits for the disc before it to land.
    Ready(usize, Action, Duration),
}

pub struct App<'t> {
    pub table: &'t mut Table,
    pub now: Duration,
    pub cursor: Column,
    /// The reply to the last input.
    pub message: Option<String>,
    pub mode: Mode,
    pub analysing: Analysing,
    pub help: Help,
    coach: Arc<Coach>,
    /// When the last disc was let go, while it falls.
    dropped_at: Option<Duration>,
    reply: Option<Reply>,
    hint: Option<Job<Result<Hint, PlayerError>>>,
}

impl<'t> App<'t> {
    pub fn new(table: &'t mut Table, help: Help, now: Duration) -> Self {
        table.start_clocks(now);
        let rules = table.session().rules();
        Self {
            table,
            now,
            cursor: rules.all_columns().nth(rules.columns() / 2).expect("a board has a column"),
            message: None,
            mode: Mode::Playing,
            analysing: Analysing::Off,
            help,
            coach: Arc::default(),
            dropped_at: None,
            reply: None,
            hint: None,
        }
    }

    pub fn session(&self) -> &Session {
        self.table.session()
    }

    /// The situation on the screen.
    pub fn situation(&self) -> &Situation {
        match &self.mode {
            Mode::Browsing(variations, index) => &variations[*index].situation,
            _ => self.session().situation(),
        }
    }

    /// The discs on the screen. In a review they include the move on show.
    pub fn game(&self) -> Game {
        match self.reviewing() {
            Some(reviewing) => reviewing.review().before(reviewing.index + 1),
            None => self.situation().game().clone(),
        }
    }

    pub fn reviewing(&self) -> Option<&Reviewing> {
        if let Mode::Reviewing(reviewing) = &self.mode { Some(reviewing) } else { None }
    }

    /// What is known of the columns in the position being played.
    pub fn analysis(&self) -> Option<&Analysis> {
        match (&self.mode, &self.analysing) {
            (Mode::Playing, Analysing::Begun(analysis)) => Some(&analysis.value),
            _ => None,
        }
    }

    pub fn colour_of(&self, player: usize) -> usize {
        colour_of(self.situation(), self.table.venue(), player)
    }

    /// The colour of a seat's discs, which a swap does not change.
    pub fn colour_in(&self, seat: Seat) -> usize {
        self.colour_of(self.situation().player_in(seat))
    }

    pub fn colour_name(&self, player: usize) -> &'static str {
        SIDES[self.colour_of(player)].name
    }

    /// The colours of the first two seats, for the coach's sentences.
    pub fn names(&self) -> Names<'static> {
        Names([Seat::FIRST, Seat::SECOND].map(|seat| SIDES[self.colour_in(seat)].name))
    }

    /// Whether an offer must be answered before anything else, as it must at one screen.
    pub fn has_question(&self) -> bool {
        self.table.person_asked().is_some() && self.table.remote().is_none()
    }

    /// Whether the screen will soon change by itself, apart from the clocks.
    pub fn is_busy(&self) -> bool {
        self.reviewing().is_some_and(|reviewing| reviewing.is_growing())
            || self.table.program_to_act().is_some()
            || self.table.remote().is_some_and(|remote| remote.is_sending())
            || self.dropped_at.is_some()
            || self.hint.is_some()
            || matches!(&self.analysing, Analysing::Begun(analysis) if analysis.is_growing())
    }

    /// Whether a program has answered, and its disc has yet to be let go.
    pub fn has_reply_waiting(&self) -> bool {
        matches!(self.reply, Some(Reply::Ready(..)))
    }

    /// The row that the last disc is passing, counted from the bottom, until it has landed.
    pub fn falling_row(&self) -> Option<usize> {
        let game = self.session().game();
        let rows = game.rules().rows();
        let share = (self.now - self.dropped_at?).div_duration_f64(FALL);
        let fallen = (share * share * rows as f64) as usize;
        rows.checked_sub(fallen.saturating_add(1))
            .filter(|&row| Some(row) > game.last_cell().map(|cell| cell.row()))
    }

    /// Lets time pass: discs fall, clocks run, searches start, and their results come in.
    pub fn advance(&mut self, now: Duration) -> Result<()> {
        self.now = now;
        if self.falling_row().is_none() {
            self.dropped_at = None;
        }
        self.advance_reply()?;
        while !self.has_reply_waiting()
            && let Some(notices) = self.table.advance(now)?
        {
            // A state that tells nothing new leaves the message on the screen.
            if !notices.is_empty() {
                self.show(&Vec::from_iter(notices.iter().flatten().copied()));
            }
            if let Some(refusal) = notices.into_iter().find_map(Result::err) {
                self.report(Err(refusal));
            }
        }
        self.advance_hint();
        match &mut self.mode {
            Mode::Reviewing(reviewing) => reviewing.collect(),
            Mode::Browsing(..) => {}
            Mode::Playing | Mode::Resigning(_) => self.advance_analysis(),
        }
        self.table.save(now)
    }

    fn advance_reply(&mut self) -> Result<()> {
        let asked =
            || self.table.ask_program(self.now).map(|(player, job)| Reply::Awaited(player, job));
        self.reply = self.reply.take().or_else(asked);
        if let Some(Reply::Awaited(player, job)) = &self.reply
            && let Some(action) = job.result()
        {
            self.reply = Some(Reply::Ready(*player, action, self.now));
        }
        if let Some(Reply::Ready(player, action, at)) = &self.reply
            && self.dropped_at.is_none()
        {
            let acted = self.table.act_for(*player, action.clone(), *at);
            self.table.wake(*at, self.now);
            if let Err(full @ Refusal::TreeFull { .. }) = acted {
                self.table.act(Action::Pause, self.now)?;
                (self.reply, self.message) = (None, Some(words::refusal(&full)));
            } else {
                self.show(&acted?);
            }
        }
        Ok(())
    }

    fn advance_hint(&mut self) {
        let Some(hint) = self.hint.as_ref().and_then(Job::result) else { return };
        self.hint = None;
        let step = self.help.first_step(self.table.session().game(), &hint, self.names());
        self.show_hint(step);
    }

    fn show_hint(&mut self, (text, column): (String, Option<Column>)) {
        (self.message, self.cursor) = (Some(text), column.unwrap_or(self.cursor));
    }

    fn advance_analysis(&mut self) {
        let situation = self.table.session().situation();
        match &mut self.analysing {
            Analysing::Due if situation.ending().is_none() => {
                self.analysing = match self.coach.solver(situation.game().rules()) {
                    Ok(solver) => Analysing::Begun(searches::analyse(situation.game(), solver)),
                    Err(error) => Analysing::Failed(format!("No analysis: {error}.")),
                };
            }
            Analysing::Begun(analysis) => analysis.collect(),
            _ => {}
        }
    }

    fn report(&mut self, result: Result<Vec<Event>, Refusal>) {
        match result {
            Ok(events) => self.show(&events),
            Err(refusal) => self.message = Some(words::refusal(&refusal)),
        }
    }

    /// Shows what has happened in the session.
    fn show(&mut self, events: &[Event]) {
        self.message = None;
        for &event in events {
            match event {
                Event::Offered { .. } => {}
                Event::Declined { player } => {
                    self.message = Some(format!("{} declines.", self.colour_name(player)));
                }
                Event::Withdrew { player } => {
                    self.message =
                        Some(format!("{} withdraws the offer.", self.colour_name(player)));
                }
                Event::Reacted { player, reaction } => {
                    let (name, text) = (self.table.name(player), words::reaction(reaction));
                    self.message = Some(format!("{name}: {text}"));
                }
                Event::ChoseSide { player, swapped } => {
                    self.stop_searches();
                    let (name, colour) = (self.table.name(player), self.colour_name(player));
                    let choice = if swapped { "swaps, and now plays" } else { "stays with" };
                    self.message = Some(format!("{name} {choice} {colour}."));
                }
                Event::Moved { .. } => {
                    self.stop_searches();
                    self.dropped_at = Some(self.now);
                }
                Event::Ended => {
                    self.stop_searches();
                    self.mode = Mode::Playing;
                }
                Event::CursorMoved | Event::GameStarted => {
                    self.stop_searches();
                    (self.mode, self.dropped_at) = (Mode::Playing, None);
                }
            }
        }
        if !self.table.may_get_help() {
            self.analysing = Analysing::Off;
        }
    }

    /// Stops every search of the position that was on the board.
    fn stop_searches(&mut self) {
        (self.reply, self.hint) = (None, None);
        if !matches!(self.analysing, Analysing::Off) {
            self.analysing = Analysing::Due;
        }
    }
}
