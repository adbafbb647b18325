//! What a simulation needs of a game, on bitboards and on the plain grid.

use crate::bitboard::{Bits, Geometry, Lines, Word};
use crate::rng::Rng;
use crate::{Column, ColumnSet, Game, Outcome, Rules, Seat};

/// The moves of a playout that share one random draw. Each takes up to five of its 64 bits.
const BURST: usize = 6;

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

    #[cfg_attr(optimized, inline(always))]
    fn columns_of(&self, cells: G::Word) -> ColumnSet {
        cells.singles().map(|cell| self.geometry.column_of(cell)).collect()
    }

    #[cfg_attr(optimized, inline(always))]
    fn playable(&self) -> G::Word {
        self.geometry.playable(self.occupied)
    }
}

impl<G: Geometry> Playable for BitPosition<G> {
    #[cfg_attr(optimized, inline(always))]
    fn to_move(&self) -> Seat {
        self.to_move
    }

    #[cfg_attr(optimized, inline(always))]
    fn legal_columns(&self) -> ColumnSet {
        self.columns_of(self.playable())
    }

    #[cfg_attr(optimized, inline(always))]
    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        self.columns_of(self.geometry.completions(self.discs[seat.index()]) & self.playable())
    }

    #[cfg_attr(optimized, inline(always))]
    fn advance(&mut self, column: Column) {
        let cell = self.playable() & self.geometry.column(column.index() as u32);
        self.discs[self.to_move.index()] |= cell;
        self.occupied |= cell;
        self.last_mover = self.to_move;
        self.to_move = self.rules.seat_after(self.to_move);
    }

    #[cfg_attr(optimized, inline(always))]
    fn outcome(&self) -> Option<Outcome> {
        if self.geometry.line_starts(self.discs[self.last_mover.index()]).any() {
            return Some(Outcome::Win(self.last_mover));
        }
        (self.occupied == self.geometry.board()).then_some(Outcome::Draw)
    }

    #[cfg_attr(optimized, inline(always))]
    fn play_out(mut self, rng: &mut Rng) -> Outcome {
        let mut dropper = Dropper::new(self.geometry, self.playable());
        let mut empty = (self.geometry.board() ^ self.occupied).count() as usize;
        let (geometry, mut mover) = (self.geometry, self.to_move);
        let has_line = |discs: G::Word| geometry.line_starts(discs).any();
        if self.rules.seats() == 2 {
            // Looking for a line costs more than a move, so it is done after a burst of moves.
            let other = self.rules.seat_after(mover);
            let mut discs = [mover, other].map(|seat| self.discs[seat.index()]);
            while empty >= BURST {
                let (before, mut cells, mut draw) = (discs, [G::Word::ZERO; BURST], rng.bits());
                for (turn, cell) in cells.iter_mut().enumerate() {
                    *cell = dropper.drop(&mut draw);
                    discs[turn % 2] |= *cell;
                }
                empty -= BURST;
                match [has_line(discs[0]), has_line(discs[1])] {
                    [false, false] => {}
                    [true, true] => {
                        discs = before;
                        for (turn, cell) in cells.into_iter().enumerate() {
                            discs[turn % 2] |= cell;
                            if has_line(discs[turn % 2]) {
                                return Outcome::Win([mover, other][turn % 2]);
                            }
                        }
                    }
                    [_, other_won] => return Outcome::Win([mover, other][usize::from(other_won)]),
                }
            }
            [self.discs[mover.index()], self.discs[other.index()]] = discs;
        }
        for _ in 0..empty {
            self.discs[mover.index()] |= dropper.drop(&mut rng.bits());
            if has_line(self.discs[mover.index()]) {
                return Outcome::Win(mover);
            }
            mover = self.rules.seat_after(mover);
        }
        Outcome::Draw
    }
}

/// Picks the cells of uniformly random moves.
struct Dropper<G: Geometry> {
    geometry: G,
    /// The landing cell of each open column.
    landings: [G::Word; Rules::MAX_SIDE.next_power_of_two()],
    open: usize,
}

impl<G: Geometry> Dropper<G> {
    #[cfg_attr(optimized, inline(always))]
    fn new(geometry: G, playable: G::Word) -> Self {
        let mut dropper = Self { geometry, landings: [G::Word::ZERO; _], open: 0 };
        for cell in playable.singles() {
            dropper.landings[dropper.open] = cell;
            dropper.open += 1;
        }
        dropper
    }

    /// Takes the whole part of `fraction` times the open columns, and leaves the rest in it for
    /// another move. The board must not be full.
    #[cfg_attr(optimized, inline(always))]
    fn drop(&mut self, fraction: &mut u64) -> G::Word {
        let product = u128::from(*fraction) * self.open as u128;
        *fraction = product as u64;
        let pick = (product >> u64::BITS) as usize % self.landings.len();
        let cell = self.landings[pick];
        self.landings[pick] = cell.plus(cell);
        if !(cell.plus(cell) & self.geometry.board()).any() {
            core::hint::cold_path();
            self.open -= 1;
            self.landings[pick] = self.landings[self.open % self.landings.len()];
        }
        cell
    }
}
