//! A neural net with one hidden layer, which rates the moves of the standard board.
//!
//! Every input is a fact that is true or not, so the hidden layer is a sum of rows of weights. The
//! position's rows are added once. Each child adds a few rows of its own, and its cell has the row
//! that turns the layer into a number.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Standard, Word};

use crate::children::{Children, columns_of};
use crate::lanes::{Row, UNITS, Units};

/// The net's output has this many more bits of fraction than a merit has.
pub const OUTPUT_SHIFT: u32 = 6;

/// Where the rows of each kind of input start.
pub mod rows {
    const CELLS: usize = 49;
    pub const CONTENTS: usize = 0;
    pub const MOVER_THREAT: usize = CONTENTS + 7 * 128;
    pub const OPPONENT_THREAT: usize = MOVER_THREAT + CELLS;
    pub const BETA: usize = OPPONENT_THREAT + CELLS;
    pub const HORIZON: usize = BETA + 16;
    pub const QUIET_MOVE: usize = HORIZON + 16;
    pub const FORCING_MOVE: usize = QUIET_MOVE + CELLS;
    pub const NEW_THREAT: usize = FORCING_MOVE + CELLS;
    pub const HOPES: usize = NEW_THREAT + CELLS;
    pub const OUTPUT: usize = HOPES + 16;
    pub const COUNT: usize = OUTPUT + CELLS;
}

/// The weights for one side.
pub type Net = [Row; rows::COUNT];

#[cfg_attr(optimized, inline(always))]
pub fn side<W>(node: &Node<W>) -> usize {
    node.empty as usize & 1
}

/// Something that input rows are added to: the hidden layer, or a list for training.
pub trait Inputs {
    fn add(&mut self, row: usize);

    #[cfg_attr(optimized, inline(always))]
    fn add_cells<W: Word>(&mut self, first_row: usize, cells: W) {
        for cell in cells.singles() {
            self.add(first_row + cell.first_index() as usize);
        }
    }
}

#[cfg_attr(optimized, inline(always))]
pub fn position_inputs<W: Word>(node: &Node<W>, beta: i32, inputs: &mut impl Inputs) {
    let key = node.key().into() as u64 + Standard.bottom();
    for column in 0..7 {
        inputs.add(rows::CONTENTS + column * 128 + (key >> (7 * column) & 127) as usize);
    }
    inputs.add(rows::BETA + (beta.clamp(-7, 8) + 7) as usize);
    inputs.add(rows::HORIZON + (node.horizon(beta) / 2).clamp(0, 15) as usize);
    inputs.add_cells(rows::MOVER_THREAT, node.mover_threats);
    inputs.add_cells(rows::OPPONENT_THREAT, node.opponent_threats);
}

/// Adds a child's inputs, and gives its output row.
#[cfg_attr(optimized, inline(always))]
pub fn child_inputs<W: Word>(
    node: &Node<W>,
    children: &Children<W>,
    column: usize,
    inputs: &mut impl Inputs,
) -> usize {
    let cell = children.cell.get(column).first_index() as usize;
    let is_quiet = children.replies.get(column).without_lowest().any();
    inputs.add(cell + if is_quiet { rows::QUIET_MOVE } else { rows::FORCING_MOVE });
    inputs.add(rows::HOPES + children.hopes.get(column).count().min(15) as usize);
    inputs.add_cells(rows::NEW_THREAT, children.threats.get(column) & !node.mover_threats);
    rows::OUTPUT + cell
}

#[derive(Clone, Copy)]
struct Accumulator<'a, U> {
    net: &'a Net,
    units: U,
}

impl<U: Units> Inputs for Accumulator<'_, U> {
    #[cfg_attr(optimized, inline(always))]
    fn add(&mut self, row: usize) {
        self.units = self.units.add(&self.net[row]);
    }
}

/// Adds the net's opinion to the merit of the children in `columns`.
#[cfg_attr(optimized, inline(always))]
pub fn rate<W: Word, U: Units>(
    net: &Net,
    node: &Node<W>,
    beta: i32,
    children: &mut Children<W>,
    columns: u32,
    weight: i32,
) {
    let mut position = Accumulator { net, units: U::load(&Row([0; UNITS])) };
    position_inputs(node, beta, &mut position);
    for column in columns_of(columns) {
        let mut child = position;
        let output = child_inputs(node, children, column, &mut child);
        children.merit[column] +=
            ((child.units.activate(&net[output]) >> OUTPUT_SHIFT) * weight) >> 8;
    }
}
