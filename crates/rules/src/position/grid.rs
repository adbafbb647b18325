use core::iter::successors;

use super::Position;
use crate::board::DIRECTIONS;
use crate::{Board, Cell, Column, ColumnSet, Outcome, Rng, Rules, Seat, derive_seed};

/// A position on a board of any size.
#[derive(Clone)]
pub struct Grid<const WATCHED: usize> {
    board: Board,
    rules: Rules,
    /// For each column and seat, the rows that were threats while they were empty.
    threats: [[u32; WATCHED]; Rules::MAX_SIDE],
    /// The columns that may have a threat, so that the rest need no look.
    threatened: ColumnSet,
    open: ColumnSet,
    to_move: Seat,
    last_move: Option<(Seat, Cell)>,
}

#[derive(Clone)]
pub struct Undo {
    /// A disc can make a threat at either end of its run, in each direction.
    made: [Option<Cell>; 2 * DIRECTIONS.len()],
    threatened: ColumnSet,
    seat: Seat,
    cell: Cell,
}

impl<const WATCHED: usize> Grid<WATCHED> {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        let open = rules.all_columns().collect();
        // Where one disc is a line, every cell is a threat from the start.
        let rows = u32::from(rules.connect() == 1) * ((1 << rules.rows()) - 1);
        let threatened = if rows != 0 || WATCHED == 0 { open } else { ColumnSet::EMPTY };
        let (board, threats) = (Board::new(rules.columns(), rules.rows()), [[rows; _]; _]);
        Self { board, rules, threats, threatened, open, to_move: Seat::FIRST, last_move: None }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether a disc of `seat`'s in `cell` would be part of a line, or is.
    #[inline]
    fn completes_line(&self, cell: Cell, seat: Seat) -> bool {
        match WATCHED {
            0 => self.board.completes_line(cell, seat, self.rules.connect()),
            _ => self.threats[cell.column().index()][seat.index()] >> cell.row() & 1 == 1,
        }
    }

    /// Adds the threats that the disc of `undo` has made, and tells `undo` of them.
    #[inline]
    fn note_threats(&mut self, undo: &mut Undo) {
        let Undo { seat, cell, .. } = *undo;
        for (direction, made) in DIRECTIONS.into_iter().zip(undo.made.chunks_mut(2)) {
            let ends = self.board.threatened_ends(cell, direction, seat, self.rules.connect());
            for (end, made) in ends.into_iter().zip(made) {
                if let Some(end) = end.filter(|&end| !self.completes_line(end, seat)) {
                    self.threats[end.column().index()][seat.index()] |= 1 << end.row();
                    self.threatened.insert(end.column());
                    *made = Some(end);
                }
            }
        }
    }
}

impl<const WATCHED: usize> Position for Grid<WATCHED> {
    type Word = u32;
    type Undo = Undo;

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    fn to_move(&self) -> Seat {
        self.to_move
    }

    #[inline]
    fn height(&self, column: Column) -> usize {
        self.board.height(column)
    }

    #[inline]
    fn open_columns(&self) -> ColumnSet {
        self.open
    }

    #[inline]
    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        let wins = |&column: &Column| {
            self.board.landing(column).is_some_and(|cell| self.completes_line(cell, seat))
        };
        self.threatened.iter().filter(wins).collect()
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let (seat, cell) = self.last_move?;
        let win = self.completes_line(cell, seat).then_some(Outcome::Win(seat));
        win.or(self.open.is_empty().then_some(Outcome::Draw))
    }

    fn discs(&self, seat: Seat) -> impl Iterator<Item = (usize, usize)> {
        self.rules.all_columns().flat_map(move |column| {
            let is_own = move |&row: &usize| self.board.disc(column, row) == Some(seat);
            (0..self.height(column)).filter(is_own).map(move |row| (column.index(), row))
        })
    }

    /// A hash, which is too wide for two boards of one search to share.
    fn key(&self) -> u128 {
        let hash = |seat: Seat, (column, row): (usize, usize)| {
            let disc = (seat.index() << 10 | column << 5 | row) as u64;
            u128::from(derive_seed(0, disc)) << 64 | u128::from(derive_seed(1, disc))
        };
        let of_seat = |seat| self.discs(seat).map(move |cell| hash(seat, cell));
        self.rules.all_seats().flat_map(of_seat).fold(0, |key, disc| key ^ disc) | 1
    }

    #[inline]
    fn play(&mut self, column: Column) -> Undo {
        let (seat, cell) = (self.to_move, self.board.landing(column).expect("the column is open"));
        let mut undo = Undo { made: [None; _], threatened: self.threatened, seat, cell };
        self.board.place(cell, seat);
        if cell.row() + 1 == self.rules.rows() {
            self.open.remove(column);
        }
        if WATCHED > 0 {
            self.note_threats(&mut undo);
        }
        (self.last_move, self.to_move) = (Some((seat, cell)), self.rules.seat_after(seat));
        undo
    }

    #[inline]
    fn undo(&mut self, Undo { made, threatened, seat, cell }: Undo) {
        self.board.lift(cell);
        self.open.insert(cell.column());
        for cell in made.into_iter().flatten() {
            self.threats[cell.column().index()][seat.index()] ^= 1 << cell.row();
        }
        (self.threatened, self.to_move, self.last_move) = (threatened, seat, None);
    }

    fn play_out(self, rng: &mut Rng) -> Outcome {
        let Self { mut board, rules, mut to_move, .. } = self;
        let mut empty: usize =
            rules.all_columns().map(|own| rules.rows() - board.height(own)).sum();
        while empty > 0 {
            // Drawing a full column again is quicker than counting off the open ones.
            let Some(cell) = board.landing(Column::at(rng.below(rules.columns()))) else {
                continue;
            };
            if board.completes_line(cell, to_move, rules.connect()) {
                return Outcome::Win(to_move);
            }
            board.place(cell, to_move);
            (to_move, empty) = (rules.seat_after(to_move), empty - 1);
        }
        Outcome::Draw
    }

    #[inline]
    fn threats(&self, seat: Seat, column: Column) -> u32 {
        if WATCHED > 0 {
            return self.threats[column.index()][seat.index()] & u32::MAX << self.height(column);
        }
        let empty =
            successors(self.board.landing(column), |&cell| self.board.offset(cell, (0, 1), 1));
        empty.filter(|&cell| self.completes_line(cell, seat)).map(|cell| 1 << cell.row()).sum()
    }

    #[inline]
    fn threat_columns(&self) -> ColumnSet {
        self.threatened
    }

    fn in_each_column(&self, rows: u32) -> u32 {
        rows
    }
}
