use arrayvec::ArrayVec;
use connect4_rules::bitboard::Word;
use connect4_rules::position::Position;
use connect4_rules::{Column, ColumnSet, Game, Rules, Seat};

use super::evaluation::{MAX_GUESS, WINDOW, lucky_rows, threat_worth, windows_through};

pub(super) const MAX_DEPTH: u32 = 42;
/// How many forced blocks are followed beyond the depth.
pub(super) const MAX_EXTENSION: u32 = 6;
pub(super) const MAX_PLY: usize = (MAX_DEPTH + MAX_EXTENSION) as usize;
/// The number of cells that [`SearchState::landing`] tells apart.
pub(super) const CELLS: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;

/// The position that a search stands in, with what its evaluation and its move order keep up.
/// No move that wins is ever played on it.
#[derive(Clone)]
pub(super) struct SearchState<P: Position> {
    position: P,
    played: ArrayVec<(Column, P::Undo), MAX_PLY>,
    heights: [u8; Rules::MAX_SIDE],
    open: ColumnSet,
    /// The seat that searches, whose view every value takes.
    root: Seat,
    lucky: [P::Word; Rules::MAX_SEATS],
    windows: [u8; CELLS],
    /// The windows through the opponents' discs, and through the root's.
    placement: [i32; 2],
}

impl<P: Position> SearchState<P> {
    /// The position of `game`, given its `empty` board.
    pub fn new(empty: P, game: &Game) -> Self {
        let rules = game.rules();
        let lucky = |seat| empty.in_each_column(lucky_rows(rules, rules.mover_at(seat)));
        let mut state = Self {
            lucky: core::array::from_fn(lucky),
            position: empty,
            played: ArrayVec::new(),
            heights: [0; _],
            open: rules.all_columns().collect(),
            root: game.to_move(),
            windows: [0; _],
            placement: [0; 2],
        };
        for (column, windows) in
            state.windows.chunks_mut(Rules::MAX_SIDE).take(rules.columns()).enumerate()
        {
            for (row, count) in windows.iter_mut().take(rules.rows()).enumerate() {
                *count = windows_through(rules, column, row) as u8;
            }
        }
        for &column in game.moves() {
            state.play(column);
            state.played.clear();
        }
        state
    }

    #[inline(always)]
    pub fn mover(&self) -> Seat {
        self.position.to_move()
    }

    #[inline(always)]
    pub fn is_roots_turn(&self) -> bool {
        self.mover() == self.root
    }

    #[inline(always)]
    pub fn open_columns(&self) -> ColumnSet {
        self.open
    }

    /// The number of the cell where a disc would land in an open column.
    #[inline(always)]
    pub fn landing(&self, column: Column) -> usize {
        column.index() * Rules::MAX_SIDE + usize::from(self.heights[column.index()])
    }

    /// The number of possible lines through each cell.
    pub fn windows(&self) -> &[u8; CELLS] {
        &self.windows
    }

    #[inline(always)]
    pub fn play(&mut self, column: Column) {
        self.placement[usize::from(self.is_roots_turn())] +=
            i32::from(self.windows[self.landing(column)]);
        self.heights[column.index()] += 1;
        if usize::from(self.heights[column.index()]) == self.position.rules().rows() {
            self.open.remove(column);
        }
        self.played.push((column, self.position.play(column)));
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        let Some((column, undo)) = self.played.pop() else { return };
        self.position.undo(undo);
        self.heights[column.index()] -= 1;
        self.placement[usize::from(self.is_roots_turn())] -=
            i32::from(self.windows[self.landing(column)]);
        self.open.insert(column);
    }

    #[inline(always)]
    pub fn mover_can_win(&self) -> bool {
        !self.position.winning_columns(self.mover()).is_empty()
    }

    /// The columns that stop the opponent who would win soonest, if any would.
    #[inline(always)]
    pub fn blocks(&self) -> ColumnSet {
        let rules = self.position.rules();
        let mut seat = rules.seat_after(self.mover());
        while seat != self.mover() {
            let columns = self.position.winning_columns(seat);
            if !columns.is_empty() {
                return columns;
            }
            seat = rules.seat_after(seat);
        }
        ColumnSet::EMPTY
    }

    /// The root's lead over its average opponent.
    #[inline(always)]
    pub fn guess(&self) -> i32 {
        let rules = self.position.rules();
        let mut worths = self.placement.map(|windows| WINDOW * windows);
        for column in self.position.threat_columns().iter() {
            let threats = |seat| self.position.threats(seat, column);
            let all = rules.all_seats().fold(P::Word::ZERO, |all, seat| all | threats(seat));
            for seat in rules.all_seats().take_while(|_| all.any()) {
                worths[usize::from(seat == self.root)] +=
                    threat_worth(threats(seat), all, self.lucky[seat.index()]);
            }
        }
        let ([others, own], opponents) = (worths, rules.seats() as i32 - 1);
        let lead = own - if opponents == 1 { others } else { others / opponents };
        lead.clamp(-MAX_GUESS, MAX_GUESS)
    }
}
