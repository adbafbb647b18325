//! One room: a session, and who holds its seats. It does no I/O. A seat's index is its player's.

mod seats;
mod state;

use std::time::Duration;

use connect4_engine::{RuleNumbers, Rules, TimeControl};
use connect4_machine::play_time::date;
use connect4_session::{Action, Event, OfferKind, Participant, Refusal, Session, Setup, Venue};
use connect4_web::MAX_SEATS;
use serde::{Deserialize, Serialize};

pub use self::seats::{Guest, Holder, Seat, checked_name};
use crate::api::{Act, NewRoom, Reacted, SeatWish, Seated};
use crate::failure::{Failure, Result};
use crate::{Limits, secrets};

#[derive(Clone)]
pub struct Room {
    pub id: String,
    pub code: String,
    pub version: u64,
    pub turn: u64,
    pub seats: Vec<Option<Seat>>,
    pub recent: Recent,
    pub session: Session,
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
    pub fn open(wish: NewRoom, guest: Guest, limits: &Limits) -> Result<(Self, Seated)> {
        let (usual, seats) = (Rules::STANDARD, wish.seats.unwrap_or(2));
        if !(2..=MAX_SEATS).contains(&seats) {
            return Err(Failure::invalid(format!(
                "a room has 2 to {MAX_SEATS} seats, not {seats}"
            )));
        }
        let rules = RuleNumbers {
            columns: wish.columns.unwrap_or(usual.columns()),
            rows: wish.rows.unwrap_or(usual.rows()),
            connect: wish.connect.unwrap_or(usual.connect()),
            seats,
        };
        let rules = rules.checked().map_err(Failure::invalid)?;
        let clock = wish
            .clock
            .as_deref()
            .map(str::parse::<TimeControl>)
            .transpose()
            .map_err(Failure::invalid)?;
        let players = vec![Participant::person(); seats];
        let setup = Setup { best_of: None, clock, swap: wish.swap, ..Setup::new(rules, players) };
        let seat = match wish.seat {
            None => 0,
            Some(SeatWish::Chance(_)) => secrets::below(seats),
            Some(SeatWish::Number(number @ 1..)) if number <= seats => number - 1,
            Some(SeatWish::Number(number)) => {
                return Err(Failure::invalid(format!("the seats are 1 to {seats}, not {number}")));
            }
        };
        let mut room = Self {
            id: secrets::id(),
            code: secrets::code(),
            version: 1,
            turn: 0,
            seats: vec![None; seats],
            recent: Recent::default(),
            session: Session::new(setup, date()).map_err(Failure::invalid)?,
        };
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

    pub fn act(&mut self, venue: &Venue, act: Act, now: Duration, limits: &Limits) -> Result<()> {
        self.check(&act, limits)?;
        for event in self.session.act(venue, act.action, now)? {
            self.note(event);
        }
        Ok(())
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

    pub fn games_file(&self, now: Duration) -> String {
        self.session.to_games_file(1, None, now)
    }
}
