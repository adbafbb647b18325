//! How one copy of a session stands to another, such as an older one or one from a server.

use std::time::Duration;

use super::Session;
use super::actions::event_of;
use crate::stopwatch::milliseconds;
use crate::tree::ROOT;
use crate::{Event, Round};

impl Session {
    /// A match of its own, in which all that has happened in this one has happened.
    #[must_use]
    pub fn copied_at(self, now: Duration) -> Self {
        Self { started: milliseconds(now), ..self }
    }

    /// Whether this is the match `other`, as it is or as it has gone on.
    pub fn includes(&self, other: &Self) -> bool {
        let has_steps_of = |own: &Round, other: &Round| {
            let mut pairs = own.tree.iter().zip(other.tree.iter());
            own.tree.len() >= other.tree.len()
                && pairs.all(|(own, other)| (own.0, &own.1.step) == (other.0, &other.1.step))
        };
        let mut begun = other.rounds.iter().enumerate().filter(|(_, round)| round.has_begun());
        (self.started, &self.setup) == (other.started, &other.setup)
            && begun.all(|(index, round)| {
                self.rounds.get(index).is_some_and(|own| has_steps_of(own, round))
            })
    }

    /// What has happened on the board since `earlier`, and an offer that is new.
    pub fn events_since(&self, earlier: &Self) -> Vec<Event> {
        let is_same_game = self.rounds.len() == earlier.rounds.len();
        let mut events = Vec::from_iter((!is_same_game).then_some(Event::GameStarted));
        let (round, turns) = (self.round(), self.round().turns());
        let shown = if is_same_game { earlier.round().cursor } else { ROOT };
        match turns.iter().position(|&(node, _)| node == shown) {
            Some(start) => events.extend(
                turns[start..]
                    .windows(2)
                    .filter_map(|pair| event_of(pair[0].1?, &round.tree.value(pair[1].0).step)),
            ),
            None => events.push(Event::CursorMoved),
        }
        if shown != round.cursor && self.situation.ending().is_some() {
            events.push(Event::Ended);
        }
        let offered = |session: &Self| {
            session.offer().map(|offer| Event::Offered { player: offer.player, kind: offer.kind })
        };
        events.extend(offered(self).filter(|&new| offered(earlier) != Some(new)));
        events
    }
}
