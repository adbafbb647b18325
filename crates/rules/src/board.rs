use core::fmt;

use crate::{Column, Rules, Seat};

/// The four ways that a line can run, as steps of (column, row).
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A place on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    column: Column,
    row: u8,
}

impl Cell {
    /// The cell's column.
    #[inline]
    pub const fn column(self) -> Column {
        self.column
    }

    /// The cell's row, counted from 0 at the bottom.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }
}

// Every cell has empty neighbours all round, so a walk along a line needs no test for the edge.
const STRIDE: usize = Rules::MAX_SIDE + 1;
const SLOTS: usize = (Rules::MAX_SIDE + 2) * STRIDE + 1;

/// The discs of a [`Game`](crate::Game). Boards are equal when the same discs lie in the same cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    /// Seat numbers; 0 is empty.
    slots: [u8; SLOTS],
    heights: [u8; Rules::MAX_SIDE],
    columns: u8,
    rows: u8,
}

impl Board {
    pub(crate) const fn new(columns: usize, rows: usize) -> Self {
        Self {
            slots: [0; SLOTS],
            heights: [0; Rules::MAX_SIDE],
            columns: columns as u8,
            rows: rows as u8,
        }
    }

    /// The width of the board.
    #[inline]
    pub const fn columns(&self) -> usize {
        self.columns as usize
    }

    /// The height of the board.
    #[inline]
    pub const fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The number of discs in `column`.
    #[inline]
    pub const fn height(&self, column: Column) -> usize {
        self.heights[column.index()] as usize
    }

    /// Whose disc lies in `column` at `row`, counted from 0 at the bottom.
    #[inline]
    pub fn disc(&self, column: Column, row: usize) -> Option<Seat> {
        if row >= self.rows() {
            return None;
        }
        Seat::from_number(self.slots[slot(Cell { column, row: row as u8 })].into())
    }

    /// The cell where a disc dropped in `column` would come to rest.
    #[inline]
    pub(crate) const fn landing(&self, column: Column) -> Option<Cell> {
        let row = self.heights[column.index()];
        if column.index() < self.columns() && row < self.rows {
            Some(Cell { column, row })
        } else {
            None
        }
    }

    /// The highest disc of a column that has one.
    #[inline]
    pub(crate) const fn top(&self, column: Column) -> Cell {
        Cell { column, row: self.heights[column.index()] - 1 }
    }

    /// Puts a disc on a cell from [`Self::landing`].
    #[inline]
    pub(crate) fn place(&mut self, cell: Cell, seat: Seat) {
        self.slots[slot(cell)] = seat.number() as u8;
        self.heights[cell.column.index()] = cell.row + 1;
    }

    /// Takes away a disc from [`Self::top`].
    #[inline]
    pub(crate) fn lift(&mut self, cell: Cell) {
        self.slots[slot(cell)] = 0;
        self.heights[cell.column.index()] = cell.row;
    }

    /// The cell `steps` along `direction` from `cell`, if it is on the board.
    pub(crate) fn offset(
        &self,
        cell: Cell,
        direction: (isize, isize),
        steps: isize,
    ) -> Option<Cell> {
        let column = cell.column.index().checked_add_signed(direction.0 * steps)?;
        let row = cell.row().checked_add_signed(direction.1 * steps)?;
        (column < self.columns() && row < self.rows())
            .then_some(Cell { column: Column::at(column), row: row as u8 })
    }

    /// How many of `seat`'s discs adjoin `cell` in a row, behind it and ahead of it.
    #[inline]
    pub(crate) fn runs(&self, cell: Cell, direction: (isize, isize), seat: Seat) -> (usize, usize) {
        let step = direction.0 * STRIDE as isize + direction.1;
        let walk = |step: isize| {
            let (mut at, mut length) = (slot(cell).wrapping_add_signed(step), 0);
            while usize::from(self.slots[at]) == seat.number() {
                at = at.wrapping_add_signed(step);
                length += 1;
            }
            length
        };
        (walk(-step), walk(step))
    }

    /// The empty cells at either end of the run through `cell` that would make it a line of `length`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn threatened_ends(
        &self,
        cell: Cell,
        direction: (isize, isize),
        seat: Seat,
        length: usize,
    ) -> [Option<Cell>; 2] {
        let (behind, ahead) = self.runs(cell, direction, seat);
        let step = direction.0 * STRIDE as isize + direction.1;
        let at =
            |steps: isize| self.slots.get(slot(cell).wrapping_add_signed(step * steps)).copied();
        let missing = length as isize - (behind + 1 + ahead) as isize - 1;
        let end = |sign: isize, run: usize| {
            let steps = sign * (run as isize + 1);
            let goes_on = |more| at(steps + sign * more) == Some(seat.number() as u8);
            let is_threat = (1..missing + 1).all(goes_on) && at(steps) == Some(0);
            is_threat.then(|| self.offset(cell, direction, steps))?
        };
        [end(-1, behind), end(1, ahead)]
    }

    /// Whether a disc of `seat`'s in `cell` is part of a line of `length`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn completes_line(&self, cell: Cell, seat: Seat, length: usize) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let (behind, ahead) = self.runs(cell, direction, seat);
            behind + 1 + ahead >= length
        })
    }
}

/// Whether there is a winning line among `stacks`, which has each column's discs from the bottom.
pub fn has_line(rules: Rules, stacks: &[impl AsRef<[Seat]>]) -> bool {
    let mut board = Board::new(rules.columns(), rules.rows());
    rules.all_columns().zip(stacks).any(|(column, stack)| {
        stack.as_ref().iter().any(|&seat| {
            let cell = board.landing(column).inspect(|&cell| board.place(cell, seat));
            cell.is_some_and(|cell| board.completes_line(cell, seat, rules.connect()))
        })
    })
}

#[inline]
const fn slot(cell: Cell) -> usize {
    (cell.column.index() + 1) * STRIDE + cell.row() + 1
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.rows()).rev() {
            writeln!(f)?;
            for column in (0..self.columns()).map(Column::at) {
                match self.disc(column, row) {
                    Some(seat) => write!(f, "{seat}")?,
                    None => f.write_str(".")?,
                }
            }
        }
        Ok(())
    }
}
