//! What can happen in a game. An ending is a step like a move, so undoing one loses nothing.

use connect4_engine::{PlayerError, PlayerErrorKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Stay,
    Swap,
    Resign(usize),
    Agree,
    Abort(usize),
    Claim(usize),
    Forfeit {
        player: usize,
        fault: Fault,
        cause: String,
    },
    /// A column's number.
    #[serde(untagged)]
    Move(usize),
}

impl Step {
    pub fn ends_the_game(&self) -> bool {
        !matches!(self, Self::Stay | Self::Swap | Self::Move(_))
    }
}

/// A step, and the time that it cost the player whose turn it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedStep {
    pub step: Step,
    pub milliseconds: u64,
}

/// The way in which a player forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    Illegal,
    Timeout,
    Crash,
}

impl Fault {
    pub(crate) fn of(error: &PlayerError) -> Self {
        match error.kind() {
            PlayerErrorKind::NoMove | PlayerErrorKind::Illegal => Self::Illegal,
            PlayerErrorKind::Timeout => Self::Timeout,
            _ => Self::Crash,
        }
    }

    pub(crate) fn error(self, cause: &str) -> PlayerError {
        let kind = match self {
            Self::Illegal => PlayerErrorKind::Illegal,
            Self::Timeout => PlayerErrorKind::Timeout,
            Self::Crash => PlayerErrorKind::Crash,
        };
        PlayerError::new(kind, cause)
    }
}
