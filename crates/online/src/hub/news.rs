use std::time::Duration;

use connect4_session::{Presence, Venue, milliseconds};

use crate::Limits;
use crate::api::{OwnState, SessionCopy, State};
use crate::room::Room;

/// A room at one moment, from which each reader gets what it has asked for.
pub struct News {
    pub state: State,
    session: String,
    presence: Vec<Presence>,
    now: Duration,
    /// Each person who holds a seat, with that seat.
    people: Vec<(String, usize)>,
}

impl News {
    /// `session` is the JSON of the room's.
    pub fn of(
        room: &Room,
        session: String,
        presence: Vec<Presence>,
        now: Duration,
        limits: &Limits,
    ) -> Self {
        let people_in = |seat| room.people_in(seat).map(move |person| (person.clone(), seat));
        let people = (0..room.seats.len()).flat_map(people_in).collect();
        Self { state: room.state(now, &presence, limits), session, presence, now, people }
    }

    pub fn seat_of(&self, person: &str) -> Option<usize> {
        self.people.iter().find(|(holder, _)| holder == person).map(|&(_, seat)| seat)
    }

    pub fn for_seat(&self, own: Option<usize>, with_session: bool) -> OwnState {
        let seat = own.map(|own| own + 1);
        OwnState {
            state: self.state.clone(),
            seat,
            my_turn: seat.is_some() && seat == self.state.to_move,
            session: with_session.then(|| SessionCopy {
                session: self.session.clone(),
                venue: Venue::Room {
                    own,
                    presence: self.presence.clone(),
                    refereed: self.state.pairing.is_some(),
                },
                now: milliseconds(self.now),
            }),
        }
    }
}
