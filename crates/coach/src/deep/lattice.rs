//! A board as words, on which a player's lines can be struck out.

use connect4_engine::{Column, Game, Seat};
use connect4_rules::bitboard::{AnySize, Geometry, Word, safe_moves};

use crate::Square;
use crate::trial_grid::{TrialGrid, rival};

/// A set of cells.
pub(super) type Cells = u128;

/// The cells of a board, and the lines with which each player can win.
#[derive(Clone)]
pub(super) struct Lattice {
    geometry: AnySize<Cells>,
    /// The cells of each column, from the centre.
    columns: Vec<Cells>,
    lines: Vec<Cells>,
    /// For each seat and each bit, the lines through that cell that count.
    through: [Vec<Vec<Cells>>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub mover: Seat,
    discs: [Cells; 2],
    threats: [Cells; 2],
    /// Where a disc can land.
    pub open: Cells,
}

impl Lattice {
    /// There is none for a board that does not fit a word.
    pub fn of(grid: &TrialGrid) -> Option<Self> {
        let geometry = AnySize::new(grid.rules())?;
        let columns = grid.rules().columns_from_centre();
        let columns = columns.map(|column| geometry.column(column.index() as u32)).collect();
        let mut lattice =
            Self { geometry, columns, lines: Vec::new(), through: Default::default() };
        lattice.lines = grid.lines().map(|line| line.map(|it| lattice.cell(it)).sum()).collect();
        let through = |bit| lattice.lines.iter().copied().filter(|it| it >> bit & 1 == 1).collect();
        let through: Vec<_> = (0..Cells::BITS).map(through).collect();
        Some(Self { through: [through.clone(), through], ..lattice })
    }

    /// The same, but `seat` cannot win with any line that has all of `cells`.
    pub fn without(&self, seat: Seat, cells: Cells) -> Self {
        let mut lattice = self.clone();
        for lines in &mut lattice.through[seat.index()] {
            lines.retain(|line| line & cells != cells);
        }
        lattice
    }

    pub fn lines(&self) -> &[Cells] {
        &self.lines
    }

    pub fn cell(&self, square: Square) -> Cells {
        self.geometry.cell(square.column.index() as u32, square.row as u32)
    }

    pub fn column(&self, cell: Cells) -> Column {
        self.geometry.column_of(cell)
    }

    /// From the left, and in a column from the bottom.
    pub fn squares(&self, cells: Cells) -> Vec<Square> {
        let row = |cell: Cells| (cell.first_index() % self.geometry.stride()) as usize;
        cells.singles().map(|cell| Square { column: self.column(cell), row: row(cell) }).collect()
    }

    /// Each of `moves`, from the centre.
    pub fn each(&self, moves: Cells) -> impl Iterator<Item = Cells> {
        self.columns.iter().map(move |column| column & moves).filter(|cell| cell.any())
    }

    pub fn empty(&self, node: &Node) -> Cells {
        self.geometry.board() & !node.discs[0] & !node.discs[1]
    }

    /// Tells positions apart: the first player's discs, and the bit on top of each column's discs.
    pub fn key(&self, node: &Node) -> Cells {
        node.discs[0] | ((node.discs[0] | node.discs[1]) + self.geometry.bottom())
    }

    /// The rows that `seat` gets in the last column to be filled.
    pub fn own_rows(&self, seat: Seat) -> Cells {
        let second = self.geometry.even_depths();
        let is_last = self.geometry.cells() as usize % 2 != seat.index();
        if is_last { second } else { self.geometry.board() & !second }
    }

    pub fn node(&self, game: &Game) -> Node {
        let (discs, threats, open) = ([0; 2], [0; 2], self.geometry.bottom());
        let empty = Node { mover: Seat::FIRST, discs, threats, open };
        game.moves().iter().fold(empty, |node, &column| self.after_column(&node, column))
    }

    pub fn after_column(&self, node: &Node, column: Column) -> Node {
        self.after(node, node.open & self.geometry.column(column.index() as u32))
    }

    #[inline]
    pub fn after(&self, node: &Node, cell: Cells) -> Node {
        let (side, mut next) = (node.mover.index(), *node);
        next.discs[side] |= cell;
        for line in &self.through[side][cell.first_index() as usize] {
            let missing = line & !next.discs[side];
            next.threats[side] |= if missing.without_lowest().any() { 0 } else { missing };
        }
        let empty = self.empty(&next);
        next.threats = [next.threats[0] & empty, next.threats[1] & empty];
        next.open = (node.open | cell << 1) & empty;
        next.mover = rival(node.mover);
        next
    }
}

impl Node {
    pub fn discs(&self, seat: Seat) -> Cells {
        self.discs[seat.index()]
    }

    pub fn threats(&self, seat: Seat) -> Cells {
        self.threats[seat.index()]
    }

    pub fn can_win(&self) -> bool {
        (self.threats(self.mover) & self.open).any()
    }

    /// The moves that leave the opponent no win at once.
    pub fn safe_moves(&self) -> Cells {
        safe_moves(self.open, self.threats(rival(self.mover)))
    }
}
