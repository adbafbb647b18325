//! Line mode: a printed board and a prompt. `person` has what people are asked, and may answer.

mod person;
mod tournament;

use std::io::{self, IsTerminal, StdoutLock, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use connect4_coach::{Coach, Names, Pace, Review, Story};
use connect4_engine::Seat;
use connect4_engine::notation::{Parser, format_position};
use connect4_machine::play_time::PlayTime;
use connect4_session::{Action, Event, Refusal, Session, Stage};

use self::person::Next;
pub use self::tournament::LineVisit;
use super::help::{Help, Part};
use super::remote::{Notice, is_overtaken};
use super::table::Table;
use super::{transcript, words};
use crate::prompt::Entry;
use crate::{exit, interrupt, output, reasons};

pub const ROOM_POLL: Duration = Duration::from_millis(2);

type Entries = Receiver<io::Result<Entry>>;

pub fn play(table: &mut Table, help: Help, parser: Parser, time: &PlayTime) -> Result<()> {
    Dialogue::new(table, help, parser, time).play_match()
}

/// Whether line mode has nothing more to play. Without a length, its match is one game.
pub fn is_finished(session: &Session) -> bool {
    let has_ended = session.round().is_at_end() && session.situation().ending().is_some();
    has_ended && (session.setup().best_of.is_none() || session.standings().is_over())
}

struct Dialogue<'t> {
    table: &'t mut Table,
    parser: Parser,
    time: &'t PlayTime,
    coach: Coach,
    help: Help,
    /// Started at a person's first turn, so that a game between programs leaves the input alone.
    entries: Option<Entries>,
    /// The board and the line that were last printed while waiting for a room.
    told: [String; 2],
    /// The players who have been said to be bots.
    known_bots: Vec<usize>,
    out: StdoutLock<'static>,
}

/// How a wait ended.
enum Waited<T> {
    Got(T),
    /// A clock has run out, or a room has been heard from.
    News(Vec<Notice>),
    Closed,
}

impl<'t> Dialogue<'t> {
    fn new(table: &'t mut Table, help: Help, parser: Parser, time: &'t PlayTime) -> Self {
        let (coach, told, known_bots) = Default::default();
        let out = io::stdout().lock();
        Self { table, help, parser, time, coach, entries: None, told, known_bots, out }
    }

    fn session(&self) -> &Session {
        self.table.session()
    }

    fn play_match(&mut self) -> Result<()> {
        if self.table.remote().is_some() && self.table.has_ended() {
            return self.conclude();
        }
        if self.session().rounds().len() > 1 || self.table.has_ended() {
            writeln!(self.out, "{}\n", transcript::score(self.session()))?;
        }
        while !is_finished(self.session()) {
            if self.table.has_ended() {
                self.table.next_game(self.time.now())?;
            }
            self.introduce_game()?;
            self.table.start_clocks(self.time.now());
            while !self.table.has_ended() {
                if !self.take_turn()? {
                    return Ok(());
                }
            }
            self.conclude()?;
        }
        Ok(())
    }

    fn conclude(&mut self) -> Result<()> {
        self.table.save(self.time.now())?;
        let situation = self.session().situation();
        if let Some(ending) = words::early_ending(situation, |player| self.title(player)) {
            writeln!(self.out, "{ending}")?;
        }
        if self.table.remote().is_some() {
            writeln!(self.out, "Position {}", format_position(self.session().game()))?;
        }
        write!(self.out, "{}", transcript::conclusion(self.session()))?;
        if self.help.has(Part::Story) && self.session().rules().seats() == 2 {
            self.tell_story()?;
        }
        Ok(())
    }

    /// The players by the numbers on their discs.
    fn names(&self) -> Names<'static> {
        let Names([first, second]) = Names::NUMBERED;
        let is_usual = self.session().situation().player_in(Seat::FIRST) == 0;
        Names(if is_usual { [first, second] } else { [second, first] })
    }

    fn tell_story(&mut self) -> Result<()> {
        let situation = self.session().situation();
        let mut review = Review::new(situation.game(), situation.given());
        let (host, mut solver) =
            (interrupt::catch(), self.coach.solver(review.game().rules()).ok());
        solver.iter_mut().try_for_each(|it| review.finish(it, Pace::Interactive, host, |_| ()))?;
        review.give_up_all();
        let (end, winner) = situation.conclusion();
        let mut story = Story::of(&review, end, winner);
        solver
            .iter_mut()
            .try_for_each(|it| story.deepen(it, &Pace::Interactive.reason_budget(host)))?;
        let story = story.text(self.names());
        Ok(writeln!(self.out, "\n{}\n", reasons::paragraph(&story))?)
    }

    fn introduce_game(&mut self) -> io::Result<()> {
        let session = self.table.session();
        if let Some(own) = self.table.venue().own() {
            writeln!(self.out, "You are {}.", transcript::player(session, own))?;
        }
        if let Some(length) = session.setup().best_of {
            writeln!(self.out, "Game {} of {length}", session.rounds().len())?;
        }
        if let (Stage::Placing(_), Some(discs)) =
            (session.situation().stage(), session.setup().swap)
        {
            let [placer, chooser] = [Seat::FIRST, Seat::SECOND]
                .map(|seat| transcript::player(session, session.situation().player_in(seat)));
            let discs =
                if discs == 1 { "disc".into() } else { format!("{discs} discs, for both sides") };
            writeln!(
                self.out,
                "{placer} places the first {discs}. {chooser} then chooses a side."
            )?;
        }
        Ok(())
    }

    /// A bot may take its seat in a room long after this terminal did.
    fn introduce_bots(&mut self) -> io::Result<()> {
        for player in 0..self.session().players().len() {
            let is_other = self.table.venue().own() != Some(player);
            if is_other && self.table.is_bot(player) && !self.known_bots.contains(&player) {
                self.known_bots.push(player);
                writeln!(self.out, "{} is a bot.", self.title(player))?;
            }
        }
        Ok(())
    }

    /// Unlike a person, a program is named even without a label.
    fn title(&self, player: usize) -> String {
        match self.session().players()[player].is_person() {
            true => transcript::player(self.session(), player),
            false => format!("Player {} ({})", player + 1, self.table.name(player)),
        }
    }

    /// False if the person leaves.
    fn take_turn(&mut self) -> Result<bool> {
        self.introduce_bots()?;
        if let Some(person) = self.table.person_asked().or(self.table.person_to_act()) {
            return self.ask_person(person);
        }
        let Some((program, thinking)) = self.table.ask_program(self.time.now()) else {
            if self.table.remote().is_some() {
                return self.wait_for_room();
            }
            // The board shows an earlier position in which no person has the move.
            self.table.play_on(self.time.now());
            return Ok(true);
        };
        let asked_about = self.session().situation().clone();
        let action = loop {
            match wait(self.table, self.time, &thinking.results)? {
                Waited::Got(action) => break action,
                Waited::News(notices) => self.announce(notices)?,
                Waited::Closed => bail!("{} gave no answer", self.title(program)),
            }
            if *self.session().situation() != asked_about {
                return Ok(true);
            }
        };
        match self.table.act_for(program, action, self.time.now()) {
            Ok(events) => self.announce(events.into_iter().map(Ok))?,
            // The person gets the turn back, and so can still resign or look at the variations.
            Err(full @ Refusal::TreeFull { .. }) if self.table.has_person() => {
                writeln!(self.out, "{}", words::refusal(&full))?;
                self.table.act(Action::Undo, self.time.now())?;
            }
            Err(refusal) => return Err(refusal.into()),
        }
        Ok(true)
    }

    /// Waits while a room is busy with somebody else. False if the person leaves.
    fn wait_for_room(&mut self) -> Result<bool> {
        let remote = self.table.remote().context("the table is in no room")?;
        let (view, has_person) = (self.table.view(self.time.now()), self.table.has_person());
        let is_idle = !remote.is_sending();
        if is_idle && (has_person || view.actor.is_none()) {
            let (code, hows) = (remote.state.code.as_deref(), ["Enter abort", "Enter claim"]);
            let line = words::waiting(&view, code, |player| self.title(player), hows);
            let (grid, indices) = transcript::board(self.session().situation());
            let board = view.actor.map_or(String::new(), |_| format!("\n{grid}\n\n{indices}\n"));
            let [old_board, old_line] =
                std::mem::replace(&mut self.told, [board.clone(), line.clone()]);
            match board == old_board {
                false => writeln!(self.out, "{board}{line}")?,
                true if line != old_line => writeln!(self.out, "{line}")?,
                true => {}
            }
        }
        self.listen(is_idle && has_person)
    }

    /// Waits for a room's news, or for an entry out of turn. False if the person leaves.
    fn listen(&mut self, takes_entry: bool) -> Result<bool> {
        // Entries from a pipe are there at once, and have to wait for their turn.
        if takes_entry && io::stdin().is_terminal() {
            let waited = self.next_entry()?;
            return Ok(self.respond(waited)? != Next::Leave);
        }
        let (_silent, nothing) = mpsc::channel::<()>();
        if let Waited::News(notices) = wait(self.table, self.time, &nothing)? {
            self.announce(notices)?;
        }
        Ok(true)
    }

    /// Saves the match, and then tells of what the board alone would not show.
    fn announce(&mut self, notices: impl IntoIterator<Item = Notice>) -> Result<()> {
        self.table.save(self.time.now())?;
        for notice in notices {
            let text = match notice {
                Ok(event) => self.words_for(event),
                Err(refusal) if self.table.has_person() => Some(words::refusal(&refusal)),
                Err(refusal) if is_overtaken(&refusal) => None,
                Err(refusal) => bail!("the room refuses the move: {refusal}"),
            };
            text.iter().try_for_each(|text| writeln!(self.out, "{text}"))?;
        }
        Ok(())
    }

    fn words_for(&self, event: Event) -> Option<String> {
        let (player, deed) = match event {
            Event::Moved { player, .. } if self.table.is_person_here(player) => return None,
            Event::Moved { player, column } => (player, format!("plays column {column}")),
            Event::ChoseSide { player, swapped: true } => {
                (player, "swaps. The discs change hands, and each player keeps its number".into())
            }
            Event::ChoseSide { player, swapped: false } => (player, "stays".into()),
            Event::Offered { player, kind } => (player, words::offer(kind).into()),
            Event::Declined { player } => (player, "declines".into()),
            Event::Withdrew { player } => (player, "withdraws the offer".into()),
            Event::Reacted { player, reaction } => {
                return Some(format!("{}: {}", self.title(player), words::reaction(reaction)));
            }
            Event::Ended | Event::CursorMoved | Event::GameStarted => return None,
        };
        Some(format!("{} {deed}.", self.title(player)))
    }
}

/// Waits for a message while the clocks run. Ctrl-C is an error.
fn wait<T>(table: &mut Table, time: &PlayTime, messages: &Receiver<T>) -> Result<Waited<T>> {
    // A room's news is looked for between two waits, and the wait is charged to a clock.
    let poll = if table.remote().is_some() { ROOM_POLL } else { interrupt::POLL };
    let was_in_trouble = table.trouble().is_some();
    loop {
        table.save(time.now())?;
        match messages.recv_timeout(poll) {
            _ if interrupt::is_requested() => return Err(exit::interrupted()),
            Ok(message) => return Ok(Waited::Got(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(Waited::Closed),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(notices) = table.advance(time.now())? {
            table.trouble().filter(|_| !was_in_trouble).into_iter().for_each(output::note);
            return Ok(Waited::News(notices));
        }
    }
}
