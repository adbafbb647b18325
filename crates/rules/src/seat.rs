use core::fmt;

use crate::max_sizes::MAX_SEATS;

/// A place in the order of play. It prints as its number, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat that opens the game.
    pub const FIRST: Self = Self(0);
    /// The seat that replies.
    pub const SECOND: Self = Self(1);

    /// For an index that is known to be in range.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// The seat counted from 0, if any game has it.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < MAX_SEATS { Some(Self::at(index)) } else { None }
    }

    /// The seat counted from 1, if any game has it.
    #[inline]
    pub const fn from_number(number: usize) -> Option<Self> {
        Self::from_index(number.wrapping_sub(1))
    }

    /// Counted from 0, for indexing.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counted from 1, for people.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
