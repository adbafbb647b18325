//! A room as everybody may see it.

use std::time::Duration;

use connect4_session::{OfferKind, Stage};

use super::Room;
use crate::api::{self, Player, State, Status};

impl Room {
    pub fn state(&self, now: Duration, is_connected: impl Fn(usize) -> bool) -> State {
        let session = &self.session;
        let (situation, rules, standings) =
            (session.situation(), session.rules(), session.standings());
        let status = match situation.ending() {
            _ if self.is_waiting() => Status::Waiting,
            None => Status::Playing,
            Some(_) => Status::Over,
        };
        let player = |seat: usize| Player {
            // The session's names are told apart, and it has them once every seat is taken.
            name: match status {
                Status::Waiting => self.seats[seat].as_ref().map(|holder| holder.name.clone()),
                _ => Some(session.players()[seat].name().into()),
            },
            disc: situation.seat_of(seat).number(),
            clock_ms: session.time_left(seat, now).map(|left| left.as_millis() as u64),
            wins: standings.wins(seat),
            connected: is_connected(seat),
            asked: session.offer().is_some_and(|offer| offer.awaited.contains(&seat)),
        };
        let offer = session.offer().map(|offer| api::Offer {
            kind: match offer.kind {
                OfferKind::Draw => api::OfferKind::Draw,
                OfferKind::Undo => api::OfferKind::Undo,
                OfferKind::Rematch => api::OfferKind::Rematch,
            },
            seat: offer.player + 1,
        });
        State {
            room: self.id.clone(),
            code: self.is_waiting().then(|| self.code.clone()),
            version: self.version,
            game: session.rounds().len(),
            turn: self.turn,
            status,
            columns: rules.columns(),
            rows: rules.rows(),
            connect: rules.connect(),
            clock: session.setup().clock.map(|clock| clock.to_string()),
            swap: session.setup().swap,
            moves: situation.game().moves().iter().map(|column| column.number()).collect(),
            to_move: situation.actor().filter(|_| status == Status::Playing).map(|seat| seat + 1),
            choosing_side: *situation.stage() == Stage::ChoosingSide,
            clock_running: session.running_clock().is_some(),
            offer,
            winner: situation.winner().map(|seat| seat + 1),
            end: situation.ending().map(|_| situation.conclusion().0.to_string()),
            players: (0..self.seats.len()).map(player).collect(),
            reaction: self.reaction,
        }
    }
}
