//! A board as one integer, which has 62 bits for the standard board.

use connect4_engine::{Game, Rules};

/// The bytes of the key, the lowest first.
///
/// Each column has its discs' seats from the bottom, and then a 1. Above the columns lie the size
/// of the board and a last 1, so that boards of different sizes have different keys.
pub fn of(game: &Game) -> Vec<u8> {
    let (rules, board) = (game.rules(), game.board());
    let disc_bits = (rules.seats() - 1).ilog2() as usize + 1;
    let column_bits = rules.rows() * disc_bits + 1;
    let top = rules.columns() * column_bits;
    let mut bytes = vec![0; (top + 13).div_ceil(8)];
    let mut write = |start: usize, value: usize| {
        for bit in (0..13).filter(|bit| value >> bit & 1 == 1) {
            bytes[(start + bit) / 8] |= 1 << ((start + bit) % 8);
        }
    };
    for column in rules.all_columns() {
        for row in 0..=board.height(column) {
            let value = board.disc(column, row).map_or(1, |seat| seat.index());
            write(column.index() * column_bits + row * disc_bits, value);
        }
    }
    let size = (rules.columns() - 1) * Rules::MAX_SIDE + rules.rows() - 1;
    write(top, 1 << 12 | (disc_bits - 1) << 10 | size);
    bytes
}
