use core::fmt;

use crate::{Column, Seat, max_sizes};

/// The size of the board, the length of a winning line and the number of players.
///
/// ```
/// use connect4_engine::Rules;
///
/// let rules = Rules::new(9, 7, 5)?.with_seats(3)?;
/// assert_eq!(rules.to_string(), "9x7, connect 5, 3 players");
/// assert!(Rules::new(3, 3, 4).is_err());
/// # Ok::<(), connect4_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "alloc", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "alloc", serde(try_from = "RuleNumbers", into = "RuleNumbers"))]
pub struct Rules {
    columns: u8,
    rows: u8,
    connect: u8,
    seats: u8,
}

/// Why no game can be played by the rules asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The number of columns is out of range.
    #[error("a board has 1 to {max} columns, not {0}", max = Rules::MAX_SIDE)]
    Columns(usize),
    /// The number of rows is out of range.
    #[error("a board has 1 to {max} rows, not {0}", max = Rules::MAX_SIDE)]
    Rows(usize),
    /// No line of that length fits the board.
    #[error("connect must be from 1 to {longest}, the board's longer side, not {connect}")]
    #[non_exhaustive]
    Connect {
        /// The length asked for.
        connect: usize,
        /// The longest line that fits.
        longest: usize,
    },
    /// The number of players is out of range.
    #[error("a game has 2 to {max} players, not {0}", max = Rules::MAX_SEATS)]
    Seats(usize),
}

impl Rules {
    /// The most rows, and the most columns, of a board.
    pub const MAX_SIDE: usize = max_sizes::MAX_SIDE;
    /// The most players in a game.
    pub const MAX_SEATS: usize = max_sizes::MAX_SEATS;
    /// Seven columns, six rows, four in a line, two players.
    pub const STANDARD: Self = Self { columns: 7, rows: 6, connect: 4, seats: 2 };

    /// Rules for two players.
    pub const fn new(columns: usize, rows: usize, connect: usize) -> Result<Self, RulesError> {
        if columns == 0 || columns > Self::MAX_SIDE {
            return Err(RulesError::Columns(columns));
        }
        if rows == 0 || rows > Self::MAX_SIDE {
            return Err(RulesError::Rows(rows));
        }
        let longest = if columns > rows { columns } else { rows };
        if connect == 0 || connect > longest {
            return Err(RulesError::Connect { connect, longest });
        }
        Ok(Self { columns: columns as u8, rows: rows as u8, connect: connect as u8, seats: 2 })
    }

    /// The same board for another number of players.
    pub const fn with_seats(self, seats: usize) -> Result<Self, RulesError> {
        if seats < 2 || seats > Self::MAX_SEATS {
            return Err(RulesError::Seats(seats));
        }
        Ok(Self { seats: seats as u8, ..self })
    }

    /// The width of the board.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The height of the board.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The length of a winning line.
    #[inline]
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// The number of players.
    #[inline]
    pub const fn seats(self) -> usize {
        self.seats as usize
    }

    /// The number of cells, which is the length of the longest game.
    #[inline]
    pub const fn cells(self) -> usize {
        self.columns() * self.rows()
    }

    /// The board's columns, from the left.
    #[inline]
    pub fn all_columns(self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator {
        (0..self.columns()).map(Column::at)
    }

    /// The board's columns, the most central first. Of two that are as central, the left is first.
    ///
    /// ```
    /// use connect4_engine::{Column, Rules};
    ///
    /// let numbers = |rules: Rules| rules.columns_from_centre().map(Column::number);
    /// assert!(numbers(Rules::STANDARD).eq([4, 3, 5, 2, 6, 1, 7]));
    /// assert!(numbers(Rules::new(8, 7, 4)?).eq([4, 5, 3, 6, 2, 7, 1, 8]));
    /// # Ok::<(), connect4_engine::RulesError>(())
    /// ```
    pub fn columns_from_centre(self) -> impl Iterator<Item = Column> {
        (0..self.columns()).flat_map(move |distance| {
            self.all_columns().filter(move |&column| self.distance_from_centre(column) == distance)
        })
    }

    /// How far `column` is from the centre, in half columns: an even board's centre lies between two.
    pub const fn distance_from_centre(self, column: Column) -> usize {
        (2 * column.index() + 1).abs_diff(self.columns())
    }

    /// The seats, in the order of play.
    #[inline]
    pub fn all_seats(self) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator {
        (0..self.seats()).map(Seat::at)
    }

    /// The seat whose turn it is once `ply` moves have been made.
    #[inline]
    pub const fn mover_at(self, ply: usize) -> Seat {
        Seat::at(ply % self.seats())
    }

    /// The seat that moves after `seat`.
    #[inline]
    pub const fn seat_after(self, seat: Seat) -> Seat {
        let next = seat.index() + 1;
        Seat::at(if next >= self.seats() { 0 } else { next })
    }
}

/// Rules as they are typed, stored and sent, before they are checked.
///
/// With the `alloc` feature, serde reads and writes both this and [`Rules`] as these four fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "alloc", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleNumbers {
    /// The height of the board.
    pub rows: usize,
    /// The width of the board.
    pub columns: usize,
    /// The length of a winning line.
    pub connect: usize,
    /// The number of players, which is 2 where it is left out or null.
    #[cfg_attr(feature = "alloc", serde(default = "two", deserialize_with = "two_if_null"))]
    pub seats: usize,
}

#[cfg(feature = "alloc")]
fn two() -> usize {
    2
}

#[cfg(feature = "alloc")]
fn two_if_null<'de, D: serde::Deserializer<'de>>(input: D) -> Result<usize, D::Error> {
    serde::Deserialize::deserialize(input).map(|seats: Option<usize>| seats.unwrap_or_else(two))
}

impl RuleNumbers {
    /// The rules, if a game can be played by these numbers.
    pub fn checked(self) -> Result<Rules, RulesError> {
        Rules::new(self.columns, self.rows, self.connect)?.with_seats(self.seats)
    }

    /// Each number with the name that flags, links and options have for it.
    pub fn named(mut self) -> [(&'static str, usize); 4] {
        self.named_mut().map(|(name, number)| (name, *number))
    }

    /// The same, to be changed.
    pub fn named_mut(&mut self) -> [(&'static str, &mut usize); 4] {
        let Self { columns, rows, connect, seats } = self;
        [("columns", columns), ("rows", rows), ("connect", connect), ("seats", seats)]
    }
}

impl TryFrom<RuleNumbers> for Rules {
    type Error = RulesError;

    fn try_from(numbers: RuleNumbers) -> Result<Self, RulesError> {
        numbers.checked()
    }
}

impl From<Rules> for RuleNumbers {
    fn from(rules: Rules) -> Self {
        let (columns, rows) = (rules.columns(), rules.rows());
        Self { columns, rows, connect: rules.connect(), seats: rules.seats() }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}, connect {}", self.columns, self.rows, self.connect)?;
        if self.seats > 2 {
            write!(f, ", {} players", self.seats)?;
        }
        Ok(())
    }
}
