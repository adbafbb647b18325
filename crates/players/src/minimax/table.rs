//! Remembers positions that several move orders reach.
//!
//! A position always lies the same number of plies from the root. So within one round its value
//! is the same wherever it is met, and the table saves work without changing any result.

use connect4_rules::{Column, Seat, derive_seed};

/// The hash of the moves since the root, in any order.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn after(self, seat: Seat, cell: usize) -> Self {
        Self(self.0 ^ derive_seed(0, (cell << 4 | seat.index()) as u64))
    }

    /// For a table whose length is a power of two.
    #[inline(always)]
    fn slot(self, table: &[TableEntry]) -> usize {
        self.0 as usize & (table.len() - 1)
    }

    #[inline(always)]
    fn check(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// What a search found out about a position, from the view of its mover.
#[derive(Clone, Copy)]
pub(super) struct TableEntry {
    check: u32,
    value: i16,
    /// The round's depth, times four, and the flags below. It is 0 in an unused entry.
    tag: u8,
    column: Column,
}

const AT_LEAST: u8 = 1;
const AT_MOST: u8 = 2;

impl TableEntry {
    pub const EMPTY: Self = Self { check: 0, value: 0, tag: 0, column: Column::FIRST };

    #[inline(always)]
    pub fn find(table: &[Self], key: Key) -> Option<Self> {
        let entry = table[key.slot(table)];
        (entry.check == key.check() && entry.tag != 0).then_some(entry)
    }

    /// Stores the `value` that a search of the `round` found within `window`, by way of `column`.
    #[inline(always)]
    pub fn store(
        table: &mut [Self],
        key: Key,
        round: u32,
        (alpha, beta): (i32, i32),
        value: i32,
        column: Column,
    ) {
        let bounds = (u8::from(value > alpha) * AT_LEAST) | (u8::from(value < beta) * AT_MOST);
        let tag = (round as u8) << 2 | bounds;
        table[key.slot(table)] = Self { check: key.check(), value: value as i16, tag, column };
    }

    /// The value, if it is known to lie outside the window. One inside would come without its line.
    #[inline(always)]
    pub fn cutoff(self, round: u32, (alpha, beta): (i32, i32)) -> Option<i32> {
        let value = i32::from(self.value);
        let is_outside =
            self.tag & AT_LEAST != 0 && value >= beta || self.tag & AT_MOST != 0 && value <= alpha;
        (u32::from(self.tag >> 2) == round && is_outside).then_some(value)
    }

    /// The column that was best, unless none was good enough to tell.
    #[inline(always)]
    pub fn hint(self) -> Option<Column> {
        (self.tag & AT_LEAST != 0).then_some(self.column)
    }
}
