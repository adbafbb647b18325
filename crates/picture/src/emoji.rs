//! A board as text for a chat.

use connect4_engine::{Column, Game, Rules};

const EMPTY: char = '⚪';
/// By seat: a disc, and a disc of the winning line.
const DISCS: [[char; 2]; Rules::MAX_SEATS] = [
    ['🔴', '🟥'],
    ['🟡', '🟨'],
    ['🟢', '🟩'],
    ['🟣', '🟪'],
    ['🟠', '🟧'],
    ['🔵', '🟦'],
    ['🟤', '🟫'],
    ['⚫', '⬛'],
    ['🌸', '💗'],
];

/// The rows from the top, and then the last digit of each column's number, without a line end.
pub fn emoji(game: &Game) -> String {
    let rules = game.rules();
    let winning: Vec<_> = game.winning_cells().map(|cell| (cell.column(), cell.row())).collect();
    let mut text = String::new();
    for row in (0..rules.rows()).rev() {
        text.extend(rules.all_columns().map(|column| match game.board().disc(column, row) {
            Some(seat) => DISCS[seat.index()][usize::from(winning.contains(&(column, row)))],
            None => EMPTY,
        }));
        text.push('\n');
    }
    let keycap = |column: Column| format!("{}\u{fe0f}\u{20e3}", column.number() % 10);
    text.extend(rules.all_columns().map(keycap));
    text
}
