use arrayvec::ArrayVec;

use super::evaluation::{MAX_GUESS, WINDOW, windows_through};
use super::tree::MAX_PLY;
use crate::{Column, ColumnSet, Game, Rules, Seat};

/// The number of cells that [`SearchState::landing`] tells apart.
pub(super) const CELLS: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;

/// The discs on a board, and the threats that they make.
pub(super) trait Discs: Clone {
    /// What it takes to lift a disc again.
    type Undo: Clone;

    fn place(&mut self, seat: Seat, column: Column, row: u32) -> Self::Undo;
    fn lift(&mut self, seat: Seat, column: Column, row: u32, undo: Self::Undo);
    /// The columns in which `seat` would win at once.
    fn winning_columns(&self, seat: Seat) -> ColumnSet;
    /// The worth of the threats of `seat`, and of everybody else's together.
    fn threat_worths(&self, seat: Seat) -> (i32, i32);
}

/// The position that a search stands in. No move that wins is ever played on it.
#[derive(Clone)]
pub(super) struct SearchState<D: Discs> {
    discs: D,
    played: ArrayVec<(Column, Seat, D::Undo), MAX_PLY>,
    rules: Rules,
    heights: [u8; Rules::MAX_SIDE],
    open: ColumnSet,
    mover: Seat,
    /// The seat that searches, whose view every value takes.
    root: Seat,
    windows: [u8; CELLS],
    /// The windows through the opponents' discs, and through the root's.
    placement: [i32; 2],
}

impl<D: Discs> SearchState<D> {
    /// The position of `game`, given the `discs` of its empty board.
    pub fn new(discs: D, game: &Game) -> Self {
        let rules = game.rules();
        let mut position = Self {
            discs,
            played: ArrayVec::new(),
            rules,
            heights: [0; _],
            open: rules.all_columns().collect(),
            mover: Seat::FIRST,
            root: game.to_move(),
            windows: [0; _],
            placement: [0; 2],
        };
        for (column, windows) in
            position.windows.chunks_mut(Rules::MAX_SIDE).take(rules.columns()).enumerate()
        {
            for (row, count) in windows.iter_mut().take(rules.rows()).enumerate() {
                *count = windows_through(rules, column, row) as u8;
            }
        }
        for &column in game.moves() {
            position.play(column);
            position.played.clear();
        }
        position
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_roots_turn(&self) -> bool {
        self.mover == self.root
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn open_columns(&self) -> ColumnSet {
        self.open
    }

    /// The number of the cell where a disc would land in an open column.
    #[cfg_attr(optimized, inline(always))]
    pub fn landing(&self, column: Column) -> usize {
        column.index() * Rules::MAX_SIDE + usize::from(self.heights[column.index()])
    }

    /// The number of possible lines through each cell.
    pub fn windows(&self) -> &[u8; CELLS] {
        &self.windows
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn play(&mut self, column: Column) {
        let (seat, row) = (self.mover, self.heights[column.index()]);
        self.placement[usize::from(seat == self.root)] +=
            i32::from(self.windows[self.landing(column)]);
        self.heights[column.index()] = row + 1;
        if usize::from(row) + 1 == self.rules.rows() {
            self.open.remove(column);
        }
        self.played.push((column, seat, self.discs.place(seat, column, row.into())));
        self.mover = self.rules.seat_after(seat);
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn undo(&mut self) {
        let Some((column, seat, undo)) = self.played.pop() else { return };
        self.heights[column.index()] -= 1;
        self.discs.lift(seat, column, self.heights[column.index()].into(), undo);
        self.placement[usize::from(seat == self.root)] -=
            i32::from(self.windows[self.landing(column)]);
        self.open.insert(column);
        self.mover = seat;
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn mover_can_win(&self) -> bool {
        !self.discs.winning_columns(self.mover).is_empty()
    }

    /// The columns that stop the opponent who would win soonest, if any would.
    #[cfg_attr(optimized, inline(always))]
    pub fn blocks(&self) -> ColumnSet {
        let mut seat = self.rules.seat_after(self.mover);
        while seat != self.mover {
            let columns = self.discs.winning_columns(seat);
            if !columns.is_empty() {
                return columns;
            }
            seat = self.rules.seat_after(seat);
        }
        ColumnSet::EMPTY
    }

    /// The root's lead over its average opponent.
    #[cfg_attr(optimized, inline(always))]
    pub fn guess(&self) -> i32 {
        let (own, others) = self.discs.threat_worths(self.root);
        let own = own + WINDOW * self.placement[1];
        let others = others + WINDOW * self.placement[0];
        let opponents = self.rules.seats() as i32 - 1;
        let lead = own - if opponents == 1 { others } else { others / opponents };
        lead.clamp(-MAX_GUESS, MAX_GUESS)
    }
}
