//! The search in plain integers, for any processor.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Word};

use crate::lanes::Row;
use crate::search::{Cpu, Search};

pub struct Portable;

impl<W: Word> Cpu<W> for Portable {
    type Lanes = W;
    type Units = Row;

    #[inline(never)]
    fn follow<G: Geometry<Word = W>>(search: &mut Search<'_, G>, node: Node<W>, beta: i32) -> i32 {
        search.follow::<Self>(node, beta)
    }

    #[inline(never)]
    fn branch<G: Geometry<Word = W>>(search: &mut Search<'_, G>, node: &Node<W>, beta: i32) -> i32 {
        search.branch::<Self>(node, beta)
    }
}
