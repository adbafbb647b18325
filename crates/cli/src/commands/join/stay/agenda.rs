//! The rooms that wait for a staying bot, in the order in which they get a place.

use std::collections::HashSet;

use connect4_online::api::{OwnState, PersonEvent, State, Status};
use connect4_session::OfferKind;

use super::game::Parting;

/// What a room wants of the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Challenge,
    Rematch,
    /// A game is under way. It `is_due` if there is something to do in it now.
    Game {
        is_due: bool,
    },
}

impl Call {
    pub fn of(OwnState { state, seat, my_turn, .. }: &OwnState) -> Option<Self> {
        let player = |seat: Option<usize>| state.players.get(seat?.checked_sub(1)?);
        let is_asked = player(*seat).is_some_and(|own| own.asked);
        let is_mover_away = player(state.to_move).is_some_and(|mover| mover.away);
        match (state.status, seat) {
            // A tournament is played by a run of its own.
            _ if state.pairing.is_some() => None,
            (Status::Waiting, None) => state.challenge.as_ref().map(|_| Self::Challenge),
            (Status::Playing, Some(_)) => {
                Some(Self::Game { is_due: *my_turn || is_asked || is_mover_away })
            }
            _ => state
                .offer
                .filter(|it| is_asked && it.kind == OfferKind::Rematch)
                .map(|_| Self::Rematch),
        }
    }
}

#[derive(Default)]
pub struct Agenda {
    calls: Vec<(String, Call)>,
    /// The games that get no place until something is due in them.
    set_aside: HashSet<String>,
}

impl Agenda {
    /// A challenge only waits for a place if the bot `considers` it.
    pub fn hear(&mut self, event: PersonEvent, considers: impl Fn(&State) -> bool) {
        let unseated = |state| OwnState { state, seat: None, my_turn: false, session: None };
        let rooms = match event {
            PersonEvent::Me(me) => {
                me.rooms.into_iter().chain(me.challenges.into_iter().map(unseated)).collect()
            }
            PersonEvent::Room(own) => vec![*own],
            PersonEvent::Challenge(state) => vec![unseated(*state)],
            PersonEvent::Expired { room } => return self.note(room, None),
            PersonEvent::Tournament(_) | PersonEvent::Seek(_) => return,
        };
        for own in rooms {
            let call =
                Call::of(&own).filter(|&call| call != Call::Challenge || considers(&own.state));
            self.note(own.state.room, call);
        }
    }

    fn note(&mut self, room: String, call: Option<Call>) {
        if call.is_none() {
            self.set_aside.remove(&room);
        }
        match (self.calls.iter().position(|(known, _)| *known == room), call) {
            (Some(place), Some(call)) => self.calls[place].1 = call,
            (Some(place), None) => drop(self.calls.remove(place)),
            (None, call) => self.calls.extend(call.map(|call| (room, call))),
        }
    }

    pub fn note_parting(&mut self, room: String, parting: Parting) {
        match parting {
            Parting::SetAside => self.set_aside.insert(room),
            Parting::Done => self.set_aside.remove(&room),
        };
    }

    /// The room whose turn it is, of those that are not `being_played`. Games under way come first.
    pub fn take_next(&mut self, being_played: impl Fn(&str) -> bool) -> Option<String> {
        let rank = |(room, call): &(String, Call)| match call {
            _ if being_played(room) => None,
            Call::Game { is_due: true } => Some(0),
            Call::Game { is_due: false } => (!self.set_aside.contains(room)).then_some(1),
            Call::Challenge | Call::Rematch => Some(2),
        };
        let ranked =
            self.calls.iter().enumerate().filter_map(|(place, it)| Some((rank(it)?, place)));
        Some(self.calls.remove(ranked.min()?.1).0)
    }
}

#[test]
fn games_come_before_challenges_and_one_that_is_set_aside_waits_until_it_is_due() {
    let (mut agenda, [idle, due]) =
        (Agenda::default(), [false, true].map(|is_due| Call::Game { is_due }));
    let calls = [
        ("old", Call::Challenge),
        ("new", Call::Rematch),
        ("slow", idle),
        ("busy", due),
        ("game", idle),
    ];
    calls.into_iter().for_each(|(room, call)| agenda.note(room.into(), Some(call)));
    agenda.note_parting("slow".into(), Parting::SetAside);
    let order = Vec::from_iter(std::iter::from_fn(|| agenda.take_next(|room| room == "busy")));
    assert_eq!(order, ["game", "old", "new"]);
    agenda.note("slow".into(), Some(due));
    assert_eq!(agenda.take_next(|room| room == "busy").as_deref(), Some("slow"));
}
