//! Whether a player can take an action now. Front ends ask this too, to offer only what works.

use connect4_engine::players::assisted_columns;

use super::Session;
use crate::refusal::numbered_column;
use crate::{Action, OfferKind, Refusal, Stage};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Session {
    pub(crate) fn check(&self, player: usize, action: &Action) -> Result<(), Refusal> {
        require(player < self.players().len(), Refusal::NoSuchPlayer)?;
        let is_choosing = *self.situation.stage() == Stage::ChoosingSide;
        match *action {
            Action::Move { column } => {
                self.check_turn(player)?;
                require(!is_choosing, Refusal::SideToChoose)?;
                self.check_column(player, column)
            }
            Action::Swap | Action::Stay => {
                self.check_turn(player).and(require(is_choosing, Refusal::NoSideToChoose))
            }
            Action::Resign | Action::Abort | Action::Claim | Action::Forfeit(_) => {
                require(self.round().is_at_end(), Refusal::LookingBack)?;
                require(self.situation.ending().is_none(), Refusal::GameOver)
            }
            Action::OfferDraw => self.check_offer(player, OfferKind::Draw),
            Action::OfferUndo => self.check_offer(player, OfferKind::Undo),
            Action::OfferRematch => self.check_offer(player, OfferKind::Rematch),
            Action::Accept | Action::Decline => require(self.is_asked(player), Refusal::NoOffer),
            Action::Withdraw => {
                require(self.offer().is_some_and(|it| it.player == player), Refusal::NoOwnOffer)
            }
            Action::Undo => require(self.can_undo(), Refusal::NothingToUndo),
            Action::Redo => require(self.can_redo(), Refusal::NothingToRedo),
            Action::Visit { node } => {
                require(self.round().tree.contains(node), Refusal::NoSuchNode)
            }
            Action::NextGame => self.check_next_game(),
            Action::React { .. } | Action::Pause | Action::Resume => Ok(()),
        }
    }

    fn check_turn(&self, player: usize) -> Result<(), Refusal> {
        require(self.situation.actor().ok_or(Refusal::GameOver)? == player, Refusal::NotYourTurn)?;
        require(self.person_to_act().is_some() || self.is_live(), Refusal::Paused)
    }

    fn check_column(&self, player: usize, number: usize) -> Result<(), Refusal> {
        let game = self.game();
        let column = numbered_column(number)?;
        game.landing(column)?;
        let is_assisted =
            self.players()[player].is_assisted() && *self.situation.stage() == Stage::Playing;
        if !is_assisted || assisted_columns(game).contains(column) {
            return Ok(());
        }
        let can_win = !game.winning_columns(game.to_move()).is_empty();
        Err(if can_win { Refusal::MissesWin } else { Refusal::MissesBlock })
    }

    fn check_offer(&self, player: usize, kind: OfferKind) -> Result<(), Refusal> {
        let has_ended = self.situation.ending().is_some();
        match kind {
            _ if self.others(player).any(|other| !self.players()[other].is_person()) => {
                Err(Refusal::ComputerAsked)
            }
            _ if !self.round().is_at_end() => Err(Refusal::LookingBack),
            _ if self.offer.is_some() => require(self.agrees(player, kind), Refusal::OfferPending),
            OfferKind::Draw | OfferKind::Undo if has_ended => Err(Refusal::GameOver),
            OfferKind::Draw => Ok(()),
            OfferKind::Undo => {
                require(self.undo_target(|actor| actor == player).is_some(), Refusal::NothingToUndo)
            }
            OfferKind::Rematch => self.check_next_game(),
        }
    }
}
