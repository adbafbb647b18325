#[cfg(feature = "alloc")]
use alloc::{boxed::Box, string::String, string::ToString};
use core::fmt;

use crate::MoveError;

/// The ways in which a player can fail to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerErrorKind {
    /// No column was given, as when the game is over.
    #[error("there is no move to play")]
    NoMove,
    /// The answer was not a legal move.
    #[error("the move is illegal")]
    Illegal,
    /// No answer came in time.
    #[error("the player ran out of time")]
    Timeout,
    /// The player's program failed.
    #[error("the player crashed")]
    Crash,
    /// The player cannot play by these rules.
    #[error("the player cannot play by these rules")]
    Unsupported,
}

/// A player's failure to move: its kind and, with `alloc`, the cause in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerError {
    kind: PlayerErrorKind,
    #[cfg(feature = "alloc")]
    message: Option<Box<str>>,
}

impl PlayerError {
    /// An error that prints as `message`.
    #[cfg(feature = "alloc")]
    pub fn new(kind: PlayerErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: Some(message.into().into()) }
    }

    /// The way in which the player failed.
    pub fn kind(&self) -> PlayerErrorKind {
        self.kind
    }
}

impl From<PlayerErrorKind> for PlayerError {
    fn from(kind: PlayerErrorKind) -> Self {
        Self {
            kind,
            #[cfg(feature = "alloc")]
            message: None,
        }
    }
}

impl From<MoveError> for PlayerError {
    fn from(error: MoveError) -> Self {
        Self {
            kind: match error {
                MoveError::GameOver(_) => PlayerErrorKind::NoMove,
                MoveError::NoSuchColumn(_) | MoveError::ColumnFull(_) => PlayerErrorKind::Illegal,
            },
            #[cfg(feature = "alloc")]
            message: Some(error.to_string().into()),
        }
    }
}

impl fmt::Display for PlayerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "alloc")]
        if let Some(message) = &self.message {
            return f.write_str(message);
        }
        self.kind.fmt(f)
    }
}

impl core::error::Error for PlayerError {}
