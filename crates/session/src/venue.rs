//! Where a session is played, which decides for whom people act, and what they may do.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Action, Event, Refusal, Session};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Venue {
    /// All people share one screen, and act for whoever is meant.
    Screen,
    /// Each has a device. `own` is the player at this one, which a spectator's has not.
    Room {
        own: Option<usize>,
        presence: Vec<Presence>,
        /// Whether a tournament begins and ends its games, so that the players cannot.
        #[serde(default)]
        refereed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    /// Nobody has taken the seat.
    Free,
    Online,
    Offline,
    /// The player has been offline for so long that the others need not wait.
    Away,
}

impl Venue {
    pub fn is_room(&self) -> bool {
        *self != Self::Screen
    }

    pub fn own(&self) -> Option<usize> {
        if let Self::Room { own, .. } = *self { own } else { None }
    }

    /// None at one screen.
    pub fn presence(&self, player: usize) -> Option<Presence> {
        if let Self::Room { presence, .. } = self { presence.get(player).copied() } else { None }
    }

    pub fn has_free_seat(&self) -> bool {
        matches!(self, Self::Room { presence, .. } if presence.contains(&Presence::Free))
    }
}

impl Session {
    /// Does what the people at `venue` ask, as [`Self::apply`] does for a player.
    pub fn act(
        &mut self,
        venue: &Venue,
        action: Action,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        if let Some(event) = self.tick(now) {
            return Ok(vec![event]);
        }
        self.apply(self.player_for(venue, &action)?, action, now)
    }

    /// The player for whom the people at `venue` would take `action`, or why they cannot.
    pub fn player_for(&self, venue: &Venue, action: &Action) -> Result<usize, Refusal> {
        let player = match venue {
            Venue::Screen => self.player_at_screen(action)?,
            Venue::Room { .. } => self.player_in_room(venue, action)?,
        };
        self.check(player, action).map(|()| player)
    }

    /// The person at `venue` whom the board waits for.
    pub fn person_to_act_at(&self, venue: &Venue) -> Option<usize> {
        let is_here = |&person: &usize| {
            !venue.is_room() || venue.own() == Some(person) && !venue.has_free_seat()
        };
        self.person_to_act().filter(is_here)
    }

    fn player_at_screen(&self, action: &Action) -> Result<usize, Refusal> {
        use Action::*;
        let any_person = || self.players().iter().position(|player| player.is_person());
        match action {
            OfferUndo | OfferRematch | Withdraw | Abort | Claim | React { .. } => {
                Err(Refusal::OnlyInRoom)
            }
            Accept | Decline => self
                .offer()
                .and_then(|offer| offer.awaited.first().copied())
                .ok_or(Refusal::NoOffer),
            _ if action.steers() => Ok(0),
            _ if self.situation.ending().is_some() => Err(Refusal::GameOver),
            Resign | OfferDraw => {
                self.person_to_act().or_else(any_person).ok_or(Refusal::NotYourTurn)
            }
            _ => self.person_to_act().ok_or(Refusal::NotYourTurn),
        }
    }

    fn player_in_room(&self, venue: &Venue, action: &Action) -> Result<usize, Refusal> {
        let own = venue.own().ok_or(Refusal::Watching)?;
        let mover = self.situation.actor();
        let is_mover_away =
            mover.is_some_and(|it| it != own && venue.presence(it) == Some(Presence::Away));
        let has_clock = self.setup.clock.is_some();
        match action {
            _ if action.steers() => Err(Refusal::NotInRoom),
            Action::React { .. } => Ok(own),
            Action::Abort | Action::Claim | Action::OfferUndo | Action::OfferRematch
                if matches!(venue, Venue::Room { refereed: true, .. }) =>
            {
                Err(Refusal::Refereed)
            }
            Action::Abort | Action::Claim if mover.is_none() => Err(Refusal::GameOver),
            Action::Abort if !self.has_everybody_moved() || is_mover_away && !has_clock => Ok(own),
            Action::Abort => Err(Refusal::TooLateToAbort),
            _ if venue.has_free_seat() && mover.is_none() => Err(Refusal::RoomClosed),
            _ if venue.has_free_seat() => Err(Refusal::Waiting),
            Action::Claim if !has_clock => Err(Refusal::NoClock),
            Action::Claim if !is_mover_away => Err(Refusal::NotAway),
            _ => Ok(own),
        }
    }

    fn has_everybody_moved(&self) -> bool {
        let mut turns = self.round().turns();
        // The last turn has yet to be taken.
        turns.pop();
        (0..self.players().len()).all(|player| turns.iter().any(|&(_, it)| it == Some(player)))
    }
}
