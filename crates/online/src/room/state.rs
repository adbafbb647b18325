//! The session's view in the fields of the API, which count seats from 1.

use std::time::Duration;

use connect4_session::{Phase, PlayerView, Presence};

use super::Room;
use crate::Limits;
use crate::api::{Offer, Player, State, Status};

impl Room {
    pub fn state(&self, now: Duration, presence: &[Presence], limits: &Limits) -> State {
        let session = &self.session;
        let view = session.view(&self.venue(None, presence), now);
        let (setup, rules, number) = (session.setup(), session.rules(), |seat: usize| seat + 1);
        let player = |(seat, player): (usize, &PlayerView)| Player {
            name: self.seats[seat].as_ref().map(|_| session.players()[seat].name().into()),
            disc: player.seat,
            clock_ms: player.clock,
            wins: player.wins,
            connected: player.presence == Some(Presence::Online),
            away: player.presence == Some(Presence::Away),
            asked: session.is_asked(seat),
            bot: self.seats[seat].iter().flat_map(|seat| &seat.holders).any(|it| it.is_bot),
        };
        State {
            room: self.id.clone(),
            code: (view.phase == Phase::Waiting).then(|| self.code.clone()),
            version: self.version,
            game: view.game_index + 1,
            turn: self.turn,
            status: match view.phase {
                Phase::Waiting => Status::Waiting,
                Phase::Over => Status::Over,
                Phase::Placing | Phase::ChoosingSide | Phase::Playing => Status::Playing,
            },
            columns: rules.columns(),
            rows: rules.rows(),
            connect: rules.connect(),
            clock: setup.clock.map(|clock| clock.to_string()),
            swap: setup.swap,
            moves: session.game().moves().iter().map(|column| column.number()).collect(),
            to_move: view.actor.map(number),
            choosing_side: view.phase == Phase::ChoosingSide,
            clock_running: view.running_clock.is_some(),
            offer: view.offer.map(|offer| Offer { kind: offer.kind, seat: number(offer.player) }),
            offer_ended_by: self.recent.offer_ended_by,
            winner: view.result.as_ref().and_then(|result| result.winner).map(number),
            end: view.result.map(|result| result.end),
            players: view.players.iter().enumerate().map(player).collect(),
            reaction: self.recent.reaction,
            rated: self.terms.is_rated,
            challenge: self.terms.challenge.clone(),
            pairing: self.pairing(now, presence, limits),
        }
    }
}
