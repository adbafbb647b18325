use std::marker::PhantomData;

use connect4_rules::bitboard::Word;

use super::{Lanes, Plane};

/// A bitboard for each column, in the layout that lanes load: the low halves, then any high ones.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct ByColumn<W>([Plane; 2], PhantomData<W>);

impl<W: Word> ByColumn<W> {
    pub fn new() -> Self {
        Self([[0; _]; _], PhantomData)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn get(&self, column: usize) -> W {
        self.load(column)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn load<L: Lanes<Word = W>>(&self, first: usize) -> L {
        L::load(&self.0, first)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn store<L: Lanes<Word = W>>(&mut self, first: usize, lanes: L) {
        lanes.store(&mut self.0, first);
    }
}
