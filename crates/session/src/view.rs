//! A session as the people at a venue see it. The page, the terminal and the rooms' API all show this.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::stopwatch::milliseconds;
use crate::{Action, Ending, Offer, Presence, Session, Situation, Stage, Venue};

/// The actions that take no value, and so can be offered as buttons.
const CHOICES: [Action; 16] = {
    use Action::*;
    [
        Swap,
        Stay,
        Resign,
        OfferDraw,
        OfferUndo,
        OfferRematch,
        Accept,
        Decline,
        Withdraw,
        Abort,
        Claim,
        Undo,
        Redo,
        Pause,
        Resume,
        NextGame,
    ]
};

/// Players are named by their index in `players`, which a match never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SessionView"))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub in_room: bool,
    /// In a room, the player at this device.
    pub own: Option<usize>,
    pub players: Vec<PlayerView>,
    /// Of the game on the board, from 0.
    pub game_index: usize,
    pub phase: Phase,
    /// Whom the game waits for, unless it has ended or still lacks a player.
    pub actor: Option<usize>,
    /// Whether the actor is a person at this venue.
    pub has_turn: bool,
    /// The discs that the actor has yet to place before a swap.
    pub placing: usize,
    pub swapped: bool,
    pub running_clock: Option<usize>,
    pub result: Option<GameResult>,
    pub offer: Option<Offer>,
    /// What the people at this venue can do now, besides a move and a reaction.
    pub allowed: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// A room has a free seat.
    Waiting,
    Placing,
    ChoosingSide,
    Playing,
    Over,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlayerView {
    /// From 1, in the game on the board.
    pub seat: usize,
    pub person: bool,
    pub wins: usize,
    /// In milliseconds.
    pub clock: Option<u64>,
    /// Null at one screen.
    pub presence: Option<Presence>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GameResult {
    /// The word that a games file has.
    #[cfg_attr(
        feature = "typescript",
        ts(
            type = r#""connect" | "draw" | "agreed" | "resign" | "timeout" | "illegal" | "crash" | "aborted" | "abandoned""#
        )
    )]
    pub end: String,
    pub winner: Option<usize>,
    /// The player who resigned, forfeited, aborted or stayed away.
    pub quitter: Option<usize>,
}

impl Situation {
    pub fn result(&self) -> Option<GameResult> {
        let quitter = match *self.ending()? {
            Ending::Line | Ending::FullBoard | Ending::Agreement => None,
            Ending::Resignation { player }
            | Ending::Forfeit { player, .. }
            | Ending::Abort { player }
            | Ending::Abandonment { player, .. } => Some(player),
        };
        Some(GameResult { end: self.conclusion().0.to_string(), winner: self.winner(), quitter })
    }
}

impl Session {
    pub fn view(&self, venue: &Venue, now: Duration) -> View {
        let (situation, standings) = (self.situation(), self.standings());
        let (phase, placing) = match *situation.stage() {
            Stage::Ended(_) => (Phase::Over, 0),
            _ if venue.has_free_seat() => (Phase::Waiting, 0),
            Stage::Placing(left) => (Phase::Placing, left),
            Stage::ChoosingSide => (Phase::ChoosingSide, 0),
            Stage::Playing => (Phase::Playing, 0),
        };
        let player = |player: usize| PlayerView {
            seat: situation.seat_of(player).number(),
            person: self.players()[player].is_person(),
            wins: standings.wins(player),
            clock: self.time_left(player, now).map(milliseconds),
            presence: venue.presence(player),
        };
        View {
            in_room: venue.is_room(),
            own: venue.own(),
            players: (0..self.players().len()).map(player).collect(),
            game_index: self.rounds.len() - 1,
            phase,
            actor: situation.actor().filter(|_| phase != Phase::Waiting),
            has_turn: self.person_to_act_at(venue).is_some(),
            placing,
            swapped: situation.has_swapped(),
            running_clock: self.running_clock(),
            result: situation.result(),
            offer: self.offer.clone(),
            allowed: CHOICES.into_iter().filter(|it| self.player_for(venue, it).is_ok()).collect(),
        }
    }
}

impl View {
    pub fn allows(&self, action: &Action) -> bool {
        self.allowed.contains(action)
    }
}
