use core::fmt;

use crate::max_sizes::MAX_SIDE;

/// A column, and so a move. It prints as its number, counted from 1 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(u8);

impl Column {
    /// The leftmost column.
    pub const FIRST: Self = Self(0);

    /// For an index that is known to be in range.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// The column counted from 0, if any board has it.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < MAX_SIDE { Some(Self::at(index)) } else { None }
    }

    /// The column counted from 1, if any board has it.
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

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A set of columns.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ColumnSet(u32);

impl ColumnSet {
    /// The set without a column.
    pub const EMPTY: Self = Self(0);

    /// Whether `column` is in the set.
    #[inline]
    pub const fn contains(self, column: Column) -> bool {
        self.0 >> column.0 & 1 == 1
    }

    /// Adds `column`.
    #[inline]
    pub const fn insert(&mut self, column: Column) {
        self.0 |= 1 << column.0;
    }

    /// Takes `column` out.
    #[inline]
    pub const fn remove(&mut self, column: Column) {
        self.0 &= !(1 << column.0);
    }

    /// The number of columns.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no column.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The leftmost column.
    #[inline]
    pub const fn first(self) -> Option<Column> {
        Column::from_index(self.0.trailing_zeros() as usize)
    }

    /// The columns, from the left.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Column> + Clone {
        core::iter::from_fn(move || {
            let column = self.first()?;
            self.0 &= self.0 - 1;
            Some(column)
        })
    }
}

impl FromIterator<Column> for ColumnSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Column>>(columns: I) -> Self {
        Self(columns.into_iter().fold(0, |bits, column| bits | 1 << column.0))
    }
}

impl fmt::Debug for ColumnSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
