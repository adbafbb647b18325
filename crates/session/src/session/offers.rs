//! Offers, which take effect once every other player has accepted.

use std::time::Duration;

use super::Session;
use crate::step::Step;
use crate::{Event, Offer, OfferKind, Refusal};

impl Session {
    /// Why `player` cannot make this offer now, if there is a reason.
    pub fn check_offer(&self, player: usize, kind: OfferKind) -> Result<(), Refusal> {
        let has_ended = self.situation.ending().is_some();
        match kind {
            _ if self.others(player).any(|other| !self.players()[other].is_person()) => {
                Err(Refusal::ComputerAsked)
            }
            _ if !self.round().is_at_end() => Err(Refusal::LookingBack),
            _ if self.offer.is_some() => Err(Refusal::OfferPending),
            OfferKind::Draw | OfferKind::Undo if has_ended => Err(Refusal::GameOver),
            OfferKind::Undo if self.undo_target(|actor| actor == player).is_none() => {
                Err(Refusal::NothingToUndo)
            }
            OfferKind::Rematch if !has_ended => Err(Refusal::GameNotOver),
            OfferKind::Rematch if self.standings().is_over() => Err(Refusal::MatchOver),
            _ => Ok(()),
        }
    }

    pub(super) fn make_offer(
        &mut self,
        player: usize,
        kind: OfferKind,
    ) -> Result<Vec<Event>, Refusal> {
        self.check_offer(player, kind)?;
        self.offer = Some(Offer { kind, player, awaited: self.others(player).collect() });
        Ok(vec![Event::Offered { player, kind }])
    }

    pub(super) fn accept_offer(
        &mut self,
        player: usize,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        let mut offer = self.offer_for(player)?;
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

    pub(super) fn decline_offer(&mut self, player: usize) -> Result<Vec<Event>, Refusal> {
        let Offer { kind, .. } = self.offer_for(player)?;
        self.offer = None;
        Ok(vec![Event::Declined { player, kind }])
    }

    fn offer_for(&self, player: usize) -> Result<Offer, Refusal> {
        self.offer.clone().filter(|offer| offer.awaited.contains(&player)).ok_or(Refusal::NoOffer)
    }

    fn others(&self, player: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.players().len()).filter(move |&other| other != player)
    }
}
