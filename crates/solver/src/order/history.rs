//! How moves have fared lately. What refuted one position often refutes its neighbours, and
//! choosing alike in all of them leads to positions that are already in the table.

use connect4_rules::Node;
use connect4_rules::bitboard::Word;

use crate::children::{Children, columns_of};

/// Entries stay within 2^SHIFT of 0.
pub const SHIFT: u32 = 12;
const STEP: i32 = 200;
const CONFIRMATION: i32 = 25;

/// By side, kind of move (quiet, threatening, forcing) and cell.
pub struct History([i32; 2 * 4 * 128]);

impl History {
    pub fn new() -> Self {
        Self([0; _])
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn get<W: Word>(&self, node: &Node<W>, children: &Children<W>, column: usize) -> i32 {
        self.0[index(node, children, column)]
    }

    /// A wrong order is corrected. A first choice that works is only confirmed a little.
    #[cfg_attr(optimized, inline(always))]
    pub fn reward<W: Word>(
        &mut self,
        node: &Node<W>,
        children: &Children<W>,
        column: usize,
        failed: u32,
    ) {
        let gain = CONFIRMATION + STEP * failed.count_ones() as i32;
        self.nudge(index(node, children, column), gain);
        for column in columns_of(failed) {
            self.nudge(index(node, children, column), -STEP);
        }
    }

    /// The further an entry is from 0, the more of it fades, so old lessons give way to new ones.
    #[cfg_attr(optimized, inline(always))]
    fn nudge(&mut self, index: usize, change: i32) {
        self.0[index] += change - ((self.0[index] * change.abs()) >> SHIFT);
    }
}

#[cfg_attr(optimized, inline(always))]
fn index<W: Word>(node: &Node<W>, children: &Children<W>, column: usize) -> usize {
    let (threatens, forces) = (children.threatening >> column & 1, children.forcing >> column & 1);
    let kind = (node.empty as usize & 1) << 2 | (threatens << 1 | forces) as usize;
    kind * 128 + children.cell.get(column).first_index() as usize % 128
}
