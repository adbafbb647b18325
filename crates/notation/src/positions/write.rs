use alloc::string::String;
use core::fmt::Write;

use connect4_rules::{Column, Game, Rules};

/// Whether some column's number has two digits, so that moves need commas between them.
pub(super) const fn is_wide(rules: Rules) -> bool {
    rules.columns() > 9
}

/// The moves of `game` as [`format_moves`] writes them, or `start` if there are none.
pub fn format_position(game: &Game) -> String {
    if game.ply() == 0 { "start".into() } else { format_moves(game.rules(), game.moves()) }
}

/// Column numbers from 1: `4453`, or `4,4,10,3` on a board of ten columns or more.
pub fn format_moves(rules: Rules, moves: &[Column]) -> String {
    let mut text = String::with_capacity(moves.len());
    for column in moves {
        if is_wide(rules) && !text.is_empty() {
            text.push(',');
        }
        let number = column.number() as u8;
        if number > 9 {
            text.push(char::from(b'0' + number / 10));
        }
        text.push(char::from(b'0' + number % 10));
    }
    text
}

/// The board with seat numbers for discs, above a line of column numbers that has no line end.
///
/// ```
/// use connect4_engine::Rules;
/// use connect4_engine::notation::{draw_board, parse_position};
///
/// let game = parse_position("223", Rules::new(4, 2, 4)?)?;
/// assert_eq!(draw_board(&game), "| |2| | |\n| |1|1| |\n 1 2 3 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn draw_board(game: &Game) -> String {
    let rules = game.rules();
    let width = if is_wide(rules) { 2 } else { 1 };
    let mut text = String::new();
    // Writing to a string cannot fail.
    for row in (0..rules.rows()).rev() {
        for column in rules.all_columns() {
            let _ = match game.board().disc(column, row) {
                Some(seat) => write!(text, "|{seat:>width$}"),
                None => write!(text, "|{:width$}", ""),
            };
        }
        text.push_str("|\n");
    }
    for column in rules.all_columns() {
        let _ = write!(text, " {column:>width$}");
    }
    text
}
