//! What a simulation needs of a game, on bitboards and on the plain grid.

use crate::bitboard::{Bits, Geometry, Lines, Word};
use crate::rng::Rng;
use crate::{Column, ColumnSet, Game, Outcome, Rules, Seat};

pub(super) trait Playable: Clone {
    fn to_move(&self) -> Seat;
    fn legal_columns(&self) -> ColumnSet;
    fn winning_columns(&self, seat: Seat) -> ColumnSet;
    /// Plays a legal move.
    fn advance(&mut self, column: Column);
    /// How the last move ended the game, if it did.
    fn outcome(&self) -> Option<Outcome>;
    /// Plays a game that is not over to its end, at random.
    fn play_out(self, rng: &mut Rng) -> Outcome;
}

impl Playable for Game {
    fn to_move(&self) -> Seat {
        self.to_move()
    }

    fn legal_columns(&self) -> ColumnSet {
        self.legal_columns()
    }

    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        self.winning_columns(seat)
    }

    fn advance(&mut self, column: Column) {
        let played = self.play(column);
        debug_assert!(played.is_ok());
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn play_out(mut self, rng: &mut Rng) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            // Drawing a full column again is quicker than counting off the open ones.
            let _ = self.play(Column::at(rng.below(self.rules().columns())));
        }
    }
}

#[derive(Clone)]
pub(super) struct BitPosition<G: Geometry> {
    geometry: G,
    rules: Rules,
    discs: [G::Word; Rules::MAX_SEATS],
    occupied: G::Word,
    to_move: Seat,
    last_mover: Seat,
}

impl<G: Geometry> BitPosition<G> {
    /// The position of a game that is not over.
    pub fn new(geometry: G, game: &Game) -> Self {
        let discs = core::array::from_fn(|seat| geometry.discs(game.board(), Seat::at(seat)));
        let occupied = discs.into_iter().fold(G::Word::ZERO, |all, own| all | own);
        let to_move = game.to_move();
        Self { geometry, rules: game.rules(), discs, occupied, to_move, last_mover: to_move }
    }

    #[inline(always)]
    fn columns_of(&self, cells: G::Word) -> ColumnSet {
        cells.singles().map(|cell| self.geometry.column_of(cell)).collect()
    }

    #[inline(always)]
    fn playable(&self) -> G::Word {
        self.geometry.playable(self.occupied)
    }
}

impl<G: Geometry> Playable for BitPosition<G> {
    #[inline(always)]
    fn to_move(&self) -> Seat {
        self.to_move
    }

    #[inline(always)]
    fn legal_columns(&self) -> ColumnSet {
        self.columns_of(self.playable())
    }

    #[inline(always)]
    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        self.columns_of(self.geometry.completions(self.discs[seat.index()]) & self.playable())
    }

    #[inline(always)]
    fn advance(&mut self, column: Column) {
        let cell = self.playable() & self.geometry.column(column.index() as u32);
        self.discs[self.to_move.index()] |= cell;
        self.occupied |= cell;
        self.last_mover = self.to_move;
        self.to_move = self.rules.seat_after(self.to_move);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.geometry.line_starts(self.discs[self.last_mover.index()]).any() {
            return Some(Outcome::Win(self.last_mover));
        }
        (self.occupied == self.geometry.board()).then_some(Outcome::Draw)
    }

    #[inline(always)]
    fn play_out(mut self, rng: &mut Rng) -> Outcome {
        // The landing cell of each open column, so that a move is one draw and one shift.
        let mut landings = [G::Word::ZERO; Rules::MAX_SIDE];
        let mut open = 0;
        for cell in self.playable().singles() {
            landings[open] = cell;
            open += 1;
        }
        let mut mover = self.to_move;
        while open > 0 {
            let pick = rng.below(open);
            let cell = landings[pick];
            let discs = self.discs[mover.index()] | cell;
            if self.geometry.line_starts(discs).any() {
                return Outcome::Win(mover);
            }
            self.discs[mover.index()] = discs;
            mover = self.rules.seat_after(mover);
            let above = cell.plus(cell);
            let full = !(above & self.geometry.board()).any();
            open -= usize::from(full);
            landings[pick] = core::hint::select_unpredictable(full, landings[open], above);
        }
        Outcome::Draw
    }
}
