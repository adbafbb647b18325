//! What players ask of a session, and what it answers.

use connect4_engine::{Column, PlayerError};
use serde::{Deserialize, Serialize};

/// Its JSON is what the page and the rooms' API send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum Action {
    /// Columns count from 1.
    Move {
        column: usize,
    },
    /// Takes the first seat's discs, once the other player has placed them.
    Swap,
    /// Keeps the second seat's discs.
    Stay,
    Resign,
    OfferDraw,
    /// Asks to take back one's own last turn.
    OfferUndo,
    OfferRematch,
    Accept,
    Decline,
    /// Takes back one's own offer.
    Withdraw,
    /// Ends the game without a result.
    Abort,
    /// Takes the win from a player who stays away.
    Claim,
    React {
        reaction: Reaction,
    },
    /// Not in a room. It goes back to the last turn of a person, and only moves the cursor.
    Undo,
    /// Not in a room. It only moves the cursor.
    Redo,
    /// Not in a room. It moves the cursor to a node that a line or a variation named.
    Visit {
        node: usize,
    },
    /// Not in a room. It stops the clocks and the computers.
    Pause,
    /// Not in a room. It plays on from the cursor, and starts the clocks.
    Resume,
    /// Not in a room, where the next game is a rematch.
    NextGame,
    /// Reports that a program failed to move.
    #[serde(skip)]
    Forfeit(PlayerError),
}

impl Action {
    pub fn play(column: Column) -> Self {
        Self::Move { column: column.number() }
    }

    /// Whether it steers the session and not one player's game, which a room allows to nobody.
    pub fn steers(&self) -> bool {
        use Action::*;
        matches!(self, Undo | Redo | Visit { .. } | Pause | Resume | NextGame)
    }

    /// What it offers, if it is an offer.
    pub fn offered(&self) -> Option<OfferKind> {
        match self {
            Self::OfferDraw => Some(OfferKind::Draw),
            Self::OfferUndo => Some(OfferKind::Undo),
            Self::OfferRematch => Some(OfferKind::Rematch),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum OfferKind {
    Draw,
    Undo,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    Hello,
    GoodMove,
    Oops,
    Thanks,
    GoodGame,
}

/// An offer stands until it is answered or withdrawn, or the game changes. That of a draw outlasts
/// the moves of those who want it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Offer {
    pub kind: OfferKind,
    pub player: usize,
    /// Those who have yet to accept.
    pub awaited: Vec<usize>,
}

/// A change that a front end may want to announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved { player: usize, column: Column },
    ChoseSide { player: usize, swapped: bool },
    Ended,
    Offered { player: usize, kind: OfferKind },
    Declined { player: usize },
    Withdrew { player: usize },
    Reacted { player: usize, reaction: Reaction },
    CursorMoved,
    GameStarted,
}
