//! A player who has joined. The server pairs and referees, so this only follows it from room to room.

use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::{Result, anyhow};
use connect4_club::Attendance;
use connect4_engine::derive_seed;
use connect4_machine::play_time::{PlayTime, date};
use connect4_online::api::{OwnTournament, Pairing, PersonEvent, Status, Tournament};
use connect4_online::{Client, ClientError};

use super::story::Story;
use crate::commands::join::Program;
use crate::commands::join::identity::Person;
use crate::commands::play::remote::{Feed, News, PAUSE, Patience, session_of};
use crate::commands::play::table::Table;
use crate::commands::play::visit::{Sign, Visit};
use crate::{exit, interrupt};

pub struct Entrant {
    id: String,
    feed: Feed,
    news: Receiver<News>,
    visit: Box<dyn Visit>,
    /// None for a person, and while it sits at a table.
    program: Option<Program>,
    story: Story,
    time: PlayTime,
    seed: u64,
    /// The player's part, as the stream last had it.
    heard: Option<Part>,
    /// When to ask for the whole state. A request that fails is put off, so that a screen stays alive.
    due: Option<Instant>,
    absence: Option<Absence>,
    is_cut_off: bool,
}

#[derive(PartialEq)]
enum Absence {
    /// Somebody who has walked away must not join again, and keep each further opponent waiting.
    AwaitsSign,
    JoinsAgain,
}

/// What of a tournament gives its player something to do or to be told. Ranks change far more often.
#[derive(PartialEq)]
struct Part(Status, Option<Attendance>, Option<Pairing>);

impl Part {
    fn of(own: OwnTournament) -> Self {
        Self(own.heading.status, own.standing.map(|it| it.status), own.pairing)
    }
}

impl Entrant {
    pub fn new(
        client: &Client,
        id: &str,
        person: &Person,
        visit: Box<dyn Visit>,
        program: Option<Program>,
        seed: u64,
    ) -> Self {
        let (feed, news) = Feed::open(client, &person.token, false);
        let (story, time) = (Story::new(person.id.clone()), PlayTime::running_from(date()));
        let (heard, due, absence, is_cut_off) = Default::default();
        Self {
            id: id.into(),
            feed,
            news,
            visit,
            program,
            story,
            time,
            seed,
            heard,
            due,
            absence,
            is_cut_off,
        }
    }

    /// Plays from the state `first` to the tournament's end.
    pub fn play(mut self, first: &Tournament) -> Result<()> {
        self.visit.tell(self.story.opening(first)?)?;
        while !interrupt::is_requested() {
            self.hear()?;
            if self.due.take_if(|due| *due <= Instant::now()).is_some() {
                match self.catch_up() {
                    Ok(Status::Over) => return Ok(()),
                    Ok(_) => {}
                    Err(error) => self.put_off(error)?,
                }
            }
            match self.visit.idle()? {
                Sign::Leaves => return Err(left()),
                Sign::IsThere if self.absence == Some(Absence::AwaitsSign) => {
                    (self.absence, self.due) = (Some(Absence::JoinsAgain), Some(Instant::now()));
                }
                Sign::IsThere | Sign::None => {}
            }
        }
        Err(exit::interrupted())
    }

    /// Takes in the stream, and notes whether the player's part has changed.
    fn hear(&mut self) -> Result<()> {
        let mut trouble = None;
        let is_this = |own: &OwnTournament| own.heading.tournament == self.id;
        for news in self.news.try_iter() {
            let own = match news {
                News::Lost(error) => {
                    return Err(anyhow!(error).context("cannot follow the tournament"));
                }
                News::Trouble(note) => {
                    trouble = Some(Some(note));
                    continue;
                }
                News::Event(PersonEvent::Me(me)) => {
                    trouble = Some(None);
                    me.tournaments.into_iter().find(is_this)
                }
                News::Event(PersonEvent::Tournament(own)) if is_this(&own) => Some(*own),
                News::Event(PersonEvent::Challenge(room)) if room.status == Status::Waiting => {
                    // Nobody here would see it. If this fails, the challenger only waits longer.
                    let _ = self.feed.client.decline(&room.room, &self.feed.token);
                    continue;
                }
                News::Event(_) => continue,
            };
            let part = own.map(Part::of);
            if part.is_none() || part != self.heard {
                self.due = Some(Instant::now());
            }
            self.heard = part;
        }
        trouble.into_iter().for_each(|latest| self.show_trouble(latest));
        Ok(())
    }

    /// Tells what has happened, and plays the pairing that is open.
    fn catch_up(&mut self) -> Result<Status> {
        if self.absence == Some(Absence::JoinsAgain) {
            self.join_again()?;
        }
        // The stream skips states, so only the whole has every round.
        let state = self.feed.client.tournament(&self.id)?;
        self.show_trouble(None);
        self.story.news(&state).into_iter().try_for_each(|line| self.visit.tell(line))?;
        match self.story.standing(&state)?.status {
            _ if state.heading.status == Status::Over => {
                self.visit.tell(self.story.ending(&state)?)?
            }
            Attendance::Active => self.absence = None,
            _ if self.absence.is_some() => {}
            _ => {
                self.absence = Some(Absence::AwaitsSign);
                let how = if self.program.is_none() { " Press Enter to join again." } else { "" };
                self.visit.tell(format!("You are marked absent.{how}"))?;
            }
        }
        if let Some(room) = self.story.open_room(&state) {
            self.play_pairing(room)?;
        }
        Ok(state.heading.status)
    }

    fn play_pairing(&mut self, room: &str) -> Result<()> {
        let (state, remote) = self.feed.follow(room)?;
        if state.state.pairing.as_ref().is_none_or(|pairing| pairing.ended) {
            return Ok(());
        }
        self.seed = derive_seed(self.seed, 1);
        let session = session_of(&state, self.time.now())?;
        let mut table = Table::in_room(session, remote, self.program.take(), self.seed);
        let stays = self.visit.play(&mut table, &self.time)?;
        self.program = table.into_program();
        if stays { Ok(()) } else { Err(left()) }
    }

    fn join_again(&mut self) -> Result<()> {
        match self.feed.client.enter(&self.id, &self.feed.token) {
            Ok(_) => self.visit.tell("You have joined again.".into())?,
            Err(error) if error.has_code("tournament-over") || error.has_code("removed") => {}
            Err(error) => return Err(error.into()),
        }
        // The stream may skip the time in between, if the player is soon absent again.
        (self.absence, self.heard) = (None, None);
        Ok(())
    }

    /// Gives `error` back, unless it may pass.
    fn put_off(&mut self, error: anyhow::Error) -> Result<()> {
        let passing = error
            .downcast_ref()
            .filter(|it: &&ClientError| it.is_passing() && !interrupt::is_requested());
        let Some(passing) = passing else { return Err(error) };
        self.due = Some(Instant::now() + PAUSE);
        self.show_trouble(Some(Patience::Endless.note(passing)));
        Ok(())
    }

    fn show_trouble(&mut self, note: Option<String>) {
        if std::mem::replace(&mut self.is_cut_off, note.is_some()) != note.is_some() {
            self.visit.show_trouble(note);
        }
    }
}

fn left() -> anyhow::Error {
    anyhow!("you have left before the tournament's end")
}
