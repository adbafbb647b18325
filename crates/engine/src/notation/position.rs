use alloc::string::String;

use super::Remedy;
use crate::Game;

/// What a text was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub game: Game,
    /// If not, the text was a board, and the game is just one of those that reach it.
    pub has_move_order: bool,
    /// What had to be assumed, and the setting that would settle it.
    pub doubt: Option<(String, Option<Remedy>)>,
}

impl Position {
    pub fn listed(game: Game) -> Self {
        Self { game, has_move_order: true, doubt: None }
    }

    pub fn drawn(game: Game) -> Self {
        Self { game, has_move_order: false, doubt: None }
    }

    pub fn doubted(self, message: String, remedy: Option<Remedy>) -> Self {
        let doubt = match self.doubt {
            Some((earlier, its_remedy)) => (message + "; " + &earlier, its_remedy.or(remedy)),
            None => (message, remedy),
        };
        Self { doubt: Some(doubt), ..self }
    }
}
