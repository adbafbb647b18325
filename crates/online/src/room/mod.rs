//! One room: a session, and who holds its seats. It does no I/O. A seat's index is its player's.

mod state;

use std::time::Duration;

use axum::http::StatusCode;
use connect4_engine::{Column, RuleNumbers, Rules, TimeControl};
use connect4_session::{Action, Event, OfferKind, Participant, Session, Setup};
use connect4_web::MAX_SEATS;
use serde::{Deserialize, Serialize};

use crate::api::{Act, NewRoom, Reacted, SeatWish, Seated, Verb};
use crate::failure::{Failure, Result};
use crate::play_time::date;
use crate::{Limits, Row, secrets};

/// Its JSON is what the database keeps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Room {
    pub id: String,
    code: String,
    pub version: u64,
    turn: u64,
    seats: Vec<Option<Holder>>,
    /// The seat and the column of the move that ended the turn before, if a move did.
    last_move: Option<(usize, usize)>,
    reaction: Option<Reacted>,
    #[serde(with = "session_json")]
    session: Session,
}

#[derive(Clone, Serialize, Deserialize)]
struct Holder {
    name: String,
    token_hash: String,
}

impl Room {
    pub fn open(wish: NewRoom, limits: &Limits) -> Result<(Self, Seated)> {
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
            id: secrets::room(),
            code: secrets::code(),
            version: 1,
            turn: 0,
            seats: vec![None; seats],
            last_move: None,
            reaction: None,
            session: Session::new(setup, date()).map_err(Failure::invalid)?,
        };
        room.take(seat, wish.name, limits).map(|seated| (room, seated))
    }

    pub fn join(&mut self, name: Option<String>, limits: &Limits) -> Result<Seated> {
        let free = self.seats.iter().position(Option::is_none);
        let seated = self.take(free.ok_or(Failure::conflict("the room is full"))?, name, limits)?;
        if !self.is_waiting() {
            let holders = self.seats.iter().flatten();
            let players = holders.map(|holder| Participant::person().named(&holder.name)).collect();
            let setup = Setup { players, ..self.session.setup().clone() };
            self.session = Session::new(setup, date()).map_err(Failure::internal)?;
        }
        Ok(seated)
    }

    fn take(&mut self, seat: usize, name: Option<String>, limits: &Limits) -> Result<Seated> {
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let name = name.map(|name| checked_name(name, limits.name_length)).transpose()?;
        let (name, token) =
            (name.unwrap_or_else(|| format!("Player {}", seat + 1)), secrets::token());
        self.seats[seat] = Some(Holder { name, token_hash: secrets::hash(&token) });
        Ok(Seated { seat: seat + 1, token })
    }

    pub fn seat_of(&self, token: &str) -> Result<usize> {
        let hash = secrets::hash(token);
        let is_held = |seat: &Option<Holder>| seat.as_ref().is_some_and(|it| it.token_hash == hash);
        let seat = self.seats.iter().position(is_held);
        seat.ok_or(Failure::new(StatusCode::FORBIDDEN, "that token has no seat in this room"))
    }

    fn is_waiting(&self) -> bool {
        self.seats.iter().any(Option::is_none)
    }

    pub fn has_begun(&self) -> bool {
        self.session.rounds().iter().any(|round| round.has_begun())
    }

    /// Whether `act` is the last move once more, as from a client that did not hear the answer.
    pub fn is_repeat(&self, seat: usize, act: &Act) -> bool {
        act.action == Verb::Move
            && act.turn.is_some_and(|turn| turn.checked_add(1) == Some(self.turn))
            && self.last_move == act.column.map(|column| (seat, column))
    }

    pub fn act(&mut self, seat: usize, act: Act, now: Duration, limits: &Limits) -> Result<()> {
        let Some(action) = self.action(seat, act)? else {
            let kind = act.reaction.ok_or(Failure::invalid("`react` needs a reaction"))?;
            self.reaction = Some(Reacted { kind, seat: seat + 1, version: self.version + 1 });
            return Ok(());
        };
        if self.is_waiting() {
            return Err(Failure::conflict("the room is still waiting for players"));
        }
        if let Some(stale) = act.turn.filter(|&turn| turn != self.turn) {
            return Err(Failure::conflict(format!("it is turn {}, not turn {stale}", self.turn)));
        }
        let grows = matches!(action, Action::Offer(OfferKind::Undo | OfferKind::Rematch));
        if grows && self.session.to_json().len() > limits.room_size {
            return Err(Failure::conflict(
                "this room holds all the games that it may: open another",
            ));
        }
        for event in self.session.apply(seat, action, now).map_err(Failure::conflict)? {
            self.last_move = match event {
                Event::Moved { player, column } => Some((player, column.number())),
                Event::CursorMoved | Event::GameStarted => None,
                _ => continue,
            };
            self.turn += 1;
        }
        Ok(())
    }

    /// None for a reaction, which is no part of the game.
    fn action(&self, seat: usize, act: Act) -> Result<Option<Action>> {
        // Two players who offer the same thing at once agree.
        let offer = |kind| match self.session.offer() {
            Some(open)
                if open.kind == kind && kind != OfferKind::Undo && open.awaited.contains(&seat) =>
            {
                Action::Accept
            }
            _ => Action::Offer(kind),
        };
        Ok(Some(match act.action {
            Verb::Move => {
                let (number, _) = act
                    .column
                    .zip(act.turn)
                    .ok_or(Failure::invalid("a move needs its column and its turn"))?;
                let column = Column::from_number(number)
                    .filter(|_| number <= self.session.rules().columns());
                Action::Move(
                    column
                        .ok_or_else(|| Failure::invalid(format!("there is no column {number}")))?,
                )
            }
            Verb::Resign => Action::Resign,
            Verb::OfferDraw => offer(OfferKind::Draw),
            Verb::OfferUndo => offer(OfferKind::Undo),
            Verb::OfferRematch => offer(OfferKind::Rematch),
            Verb::Accept => Action::Accept,
            Verb::Decline => Action::Decline,
            Verb::Swap => Action::Swap,
            Verb::Stay => Action::Stay,
            Verb::React => return Ok(None),
        }))
    }

    /// When the running clock runs out.
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        Some(now + self.session.time_left(self.session.running_clock()?, now)?)
    }

    /// Ends the game if its clock has run out.
    pub fn tick(&mut self, now: Duration) {
        self.session.tick(now);
    }

    pub fn games_file(&self, now: Duration) -> String {
        self.session.to_games_file(1, None, now)
    }

    pub fn row(&self, now: Duration) -> Row {
        Row {
            id: self.id.clone(),
            code: self.is_waiting().then(|| self.code.clone()),
            room: serde_json::to_string(self).expect("a room is plain data"),
            deadline: self.deadline(now),
        }
    }
}

fn checked_name(name: &str, longest: usize) -> Result<String> {
    // These would command a terminal, or turn the text around a name backwards.
    let is_unprintable = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if name.chars().count() > longest {
        return Err(Failure::invalid(format!("a name has at most {longest} characters")));
    }
    if name.contains(is_unprintable) {
        return Err(Failure::invalid("a name cannot hold control characters"));
    }
    Ok(name.into())
}

mod session_json {
    use connect4_session::Session;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(session: &Session, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&session.to_json())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Session, D::Error> {
        Session::from_json(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
