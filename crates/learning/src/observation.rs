//! What the side to move sees: two bytes for each cell, row by row from the top. They tell whether
//! the disc there is the mover's, and whether it is the opponent's.

use connect4_rules::Rules;
use connect4_rules::position::Position;

/// What the sides to move see, one after another.
#[derive(Default)]
pub struct Observations {
    pub planes: Vec<i8>,
    /// For each column, whether it can be played.
    pub masks: Vec<bool>,
}

impl Observations {
    #[inline]
    pub(crate) fn add(&mut self, position: &impl Position) {
        let (rules, mover, start) = (position.rules(), position.to_move(), self.planes.len());
        self.planes.resize(start + 2 * rules.cells(), 0);
        let planes = &mut self.planes[start..];
        for (plane, seat) in [mover, rules.seat_after(mover)].into_iter().enumerate() {
            position.discs(seat).for_each(|(x, y)| planes[2 * place(rules, x, y) + plane] = 1);
        }
        let open = position.open_columns();
        self.masks.extend(rules.all_columns().map(|column| open.contains(column)));
    }
}

/// The place of a cell in a grid. `row` counts from the bottom.
#[inline]
pub fn place(rules: Rules, column: usize, row: usize) -> usize {
    (rules.rows() - 1 - row) * rules.columns() + column
}
