//! One room: a session, and who holds its seats. It does no I/O. A seat's index is its player's.

mod referee;
mod seats;
mod settings;
mod state;

use std::time::Duration;

use connect4_machine::play_time::date;
use connect4_session::{Action, Event, OfferKind, Presence, Refusal, Session, Venue};
use serde::{Deserialize, Serialize};

pub use self::referee::Fixture;
pub use self::seats::{Guest, Holder, Seat, checked_name, unnamed};
use crate::api::{Act, Challenge, NewRoom, Reacted, SeatWish, Seated, Settings};
use crate::failure::{Failure, Result};
use crate::people::Person;
use crate::{Limits, secrets};

#[derive(Clone)]
pub struct Room {
    pub id: String,
    pub code: String,
    pub version: u64,
    pub turn: u64,
    pub seats: Vec<Option<Seat>>,
    pub recent: Recent,
    pub terms: Terms,
    pub session: Session,
}

/// What makes a room more than a game among friends. The database keeps its JSON.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub is_public: bool,
    pub is_rated: bool,
    pub challenge: Option<Challenge>,
    pub fixture: Option<Fixture>,
}

/// What has just happened, and leaves no trace in the session. The database keeps its JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recent {
    /// The seat and the column of the move that ended the turn before, if a move did.
    last_move: Option<(usize, usize)>,
    reaction: Option<Reacted>,
    offer_ended_by: Option<usize>,
}

impl Room {
    fn empty(settings: &Settings, terms: Terms) -> Result<Self> {
        Ok(Self {
            id: secrets::id(),
            code: secrets::code(),
            version: 1,
            turn: 0,
            seats: vec![None; settings.seats],
            recent: Recent::default(),
            terms,
            session: Session::new(settings.setup()?, date()).map_err(Failure::invalid)?,
        })
    }

    /// A room whose seats the server gives to these people, under these names.
    pub fn arranged(
        settings: &Settings,
        terms: Terms,
        players: &[(&Person, Option<&str>)],
    ) -> Result<Self> {
        let mut room = Self::empty(settings, terms)?;
        let seat = |(index, &(person, name))| Some(Seat::given_to(person, name, index));
        room.seats = players.iter().enumerate().map(seat).collect();
        room.name_players();
        Ok(room)
    }

    /// A room in which `guest` takes a seat, and which keeps the other for an `opponent`.
    pub fn open(
        wish: NewRoom,
        guest: Guest,
        opponent: Option<Person>,
        limits: &Limits,
    ) -> Result<(Self, Seated)> {
        let settings = Settings::of(&wish)?;
        let seats = settings.seats;
        if opponent.is_some() && seats != 2 {
            return Err(Failure::invalid("a challenge has two seats"));
        }
        let seat = match wish.seat {
            None => 0,
            Some(SeatWish::Chance(_)) => secrets::below(seats),
            Some(SeatWish::Number(number @ 1..)) if number <= seats => number - 1,
            Some(SeatWish::Number(number)) => {
                return Err(Failure::invalid(format!("the seats are 1 to {seats}, not {number}")));
            }
        };
        let challenge = |person: Person| Challenge { member: person.member(), declined: false };
        let terms = Terms {
            is_public: wish.public == Some(true),
            is_rated: wish.rated == Some(true),
            challenge: opponent.map(challenge),
            fixture: None,
        };
        let mut room = Self::empty(&settings, terms)?;
        room.take(seat, wish.name, guest, limits).map(|seated| (room, seated))
    }

    /// Whether play has begun, which an abort before the room was full is not.
    pub fn has_begun(&self) -> bool {
        !self.has_free_seat() && self.session.rounds().iter().any(|round| round.has_begun())
    }

    pub fn is_playing(&self) -> bool {
        !self.has_free_seat() && self.session.is_live()
    }

    /// Whether `act` is the last move once more, as from a client that did not hear the answer.
    pub fn is_repeat(&self, seat: usize, act: &Act) -> bool {
        let Action::Move { column } = act.action else { return false };
        act.turn.is_some_and(|turn| turn.checked_add(1) == Some(self.turn))
            && self.recent.last_move == Some((seat, column))
    }

    pub fn venue(&self, own: Option<usize>, presence: &[Presence]) -> Venue {
        Venue::Room { own, presence: presence.into(), refereed: self.terms.fixture.is_some() }
    }

    pub fn act(
        &mut self,
        seat: usize,
        act: Act,
        now: Duration,
        presence: &[Presence],
        limits: &Limits,
    ) -> Result<()> {
        self.check(&act, limits)?;
        let events = self.session.act(&self.venue(Some(seat), presence), act.action, now)?;
        self.follow(events, now, presence);
        Ok(())
    }

    /// Takes the next step that needs no player, such as a loss on time. False if none is due.
    pub fn tick(&mut self, now: Duration, presence: &[Presence], limits: &Limits) -> bool {
        let is_called = self.call_time(presence, limits).is_some_and(|time| time <= now);
        let events =
            if is_called { self.call(now) } else { Vec::from_iter(self.session.tick(now)) };
        let has_changed = !events.is_empty();
        self.follow(events, now, presence);
        has_changed
    }

    fn follow(&mut self, events: Vec<Event>, now: Duration, presence: &[Presence]) {
        for event in events {
            self.note(event);
            self.keep_score(event, now, presence);
        }
    }

    /// What a room asks of an action, besides what its session does.
    fn check(&self, Act { action, turn }: &Act, limits: &Limits) -> Result<()> {
        let grows = matches!(action.offered(), Some(OfferKind::Undo | OfferKind::Rematch));
        let refusal = match (action, *turn) {
            (Action::React { .. }, _) => return Ok(()),
            (Action::Move { .. }, None) => return Err(Failure::invalid("a move needs its turn")),
            (&Action::Move { column }, _)
                if !(1..=self.session.rules().columns()).contains(&column) =>
            {
                Refusal::NoSuchColumn { column }
            }
            (_, Some(named)) if named != self.turn => Refusal::StaleTurn { turn: self.turn, named },
            _ if grows && self.session.to_json().len() > limits.room_size => Refusal::RoomTooLarge,
            _ => return Ok(()),
        };
        Err(refusal.into())
    }

    fn note(&mut self, event: Event) {
        let recent = &mut self.recent;
        recent.offer_ended_by = match event {
            Event::Reacted { player, reaction: kind } => {
                recent.reaction =
                    Some(Reacted { kind, seat: player + 1, version: self.version + 1 });
                return;
            }
            Event::Declined { player } | Event::Withdrew { player } => Some(player + 1),
            _ => None,
        };
        recent.last_move = match event {
            Event::Moved { player, column } => Some((player, column.number())),
            Event::CursorMoved | Event::GameStarted => None,
            _ => return,
        };
        self.turn += 1;
    }

    /// When the running clock runs out.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        Some(now + self.session.time_left(self.session.running_clock()?, now)?)
    }

    /// Whether the game on the board has ended, and had not in `earlier`.
    pub fn has_ended_since(&self, earlier: Option<&Self>) -> bool {
        let ended = |room: &Self| {
            (room.has_begun() && !room.is_playing()).then(|| room.session.rounds().len())
        };
        ended(self).is_some() && ended(self) != earlier.and_then(ended)
    }

    /// The people whose ratings its games change, by seat.
    pub fn rated_people(&self) -> Option<[String; 2]> {
        let [first, second] = [0, 1].map(|seat| self.people_in(seat).next().cloned());
        Some([first?, second?]).filter(|_| self.terms.is_rated)
    }

    pub fn games_file(&self, now: Duration) -> String {
        self.session.to_games_file(1, None, now)
    }
}
