//! Offers, which take effect once every other player has accepted.

use std::time::Duration;

use super::Session;
use crate::step::Step;
use crate::{Event, Offer, OfferKind, Refusal};

impl Session {
    /// Whether `player` has yet to answer the offer.
    pub fn is_asked(&self, player: usize) -> bool {
        self.offer().is_some_and(|offer| offer.awaited.contains(&player))
    }

    /// Two players who offer the same thing agree. Each undo is another.
    pub(super) fn agrees(&self, player: usize, kind: OfferKind) -> bool {
        let is_same = self.offer().is_some_and(|open| open.kind == kind && kind != OfferKind::Undo);
        is_same && self.is_asked(player)
    }

    pub(super) fn make_offer(
        &mut self,
        player: usize,
        kind: OfferKind,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        if self.agrees(player, kind) {
            return self.accept_offer(player, now);
        }
        self.offer = Some(Offer { kind, player, awaited: self.others(player).collect() });
        Ok(vec![Event::Offered { player, kind }])
    }

    pub(super) fn accept_offer(
        &mut self,
        player: usize,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        let mut offer = self.offer.clone().ok_or(Refusal::NoOffer)?;
        offer.awaited.retain(|&awaited| awaited != player);
        if !offer.awaited.is_empty() {
            self.offer = Some(offer);
            return Ok(Vec::new());
        }
        match offer.kind {
            OfferKind::Draw => self.end(Step::Agree, now),
            OfferKind::Undo => {
                let node = self.undo_target(|actor| actor == offer.player);
                self.show(node.ok_or(Refusal::NothingToUndo)?);
                self.resume();
                Ok(vec![Event::CursorMoved])
            }
            OfferKind::Rematch => self.start_next_game().map(|()| vec![Event::GameStarted]),
        }
    }

    pub(super) fn drop_offer(&mut self, event: Event) -> Vec<Event> {
        self.offer = None;
        vec![event]
    }

    pub(super) fn others(&self, player: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.players().len()).filter(move |&other| other != player)
    }
}
