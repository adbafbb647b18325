/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 26;
/// The most players in a game.
pub const MAX_SEATS: usize = 9;
