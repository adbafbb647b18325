use connect4_rules::Game;

/// What a text was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub game: Game,
    /// If not, the text was a board, and the game is just one of those that reach it.
    pub has_move_order: bool,
    /// Whether the board was begun by a disc that usually moves second, such as `o`.
    pub has_unusual_start: bool,
}

impl Position {
    pub fn listed(game: Game) -> Self {
        Self { game, has_move_order: true, has_unusual_start: false }
    }
}
