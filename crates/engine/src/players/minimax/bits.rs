use super::evaluation::{lucky_rows, threat_worth};
use super::state::Discs;
use crate::bitboard::{Geometry, Lines, Word};
use crate::{Column, ColumnSet, Rules, Seat};

#[derive(Clone, Copy, Default)]
struct Side<W> {
    discs: W,
    /// The bits that would complete a line, whether or not they are empty cells.
    completions: W,
    lucky: W,
}

/// Discs on a board that fits a word.
#[derive(Clone)]
pub(super) struct BitDiscs<G: Geometry> {
    geometry: G,
    occupied: G::Word,
    sides: [Side<G::Word>; Rules::MAX_SEATS],
    seats: usize,
}

impl<G: Geometry> BitDiscs<G> {
    pub fn new(geometry: G, rules: Rules) -> Self {
        let mut sides = [Side::<G::Word>::default(); Rules::MAX_SEATS];
        for seat in rules.all_seats() {
            let rows = G::Word::truncate(lucky_rows(rules, seat).into());
            for column in 0..geometry.columns() {
                sides[seat.index()].lucky |= rows << (column * geometry.stride());
            }
        }
        Self { geometry, occupied: G::Word::ZERO, sides, seats: rules.seats() }
    }
}

impl<G: Geometry> Discs for BitDiscs<G> {
    type Undo = G::Word;

    #[cfg_attr(optimized, inline(always))]
    fn place(&mut self, seat: Seat, column: Column, row: u32) -> G::Word {
        let cell = self.geometry.cell(column.index() as u32, row);
        let side = &mut self.sides[seat.index()];
        self.occupied |= cell;
        side.discs |= cell;
        core::mem::replace(&mut side.completions, self.geometry.completions(side.discs))
    }

    #[cfg_attr(optimized, inline(always))]
    fn lift(&mut self, seat: Seat, column: Column, row: u32, completions: G::Word) {
        let cell = self.geometry.cell(column.index() as u32, row);
        let side = &mut self.sides[seat.index()];
        self.occupied ^= cell;
        side.discs ^= cell;
        side.completions = completions;
    }

    #[cfg_attr(optimized, inline(always))]
    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        let cells = self.sides[seat.index()].completions & self.geometry.playable(self.occupied);
        cells.singles().map(|cell| self.geometry.column_of(cell)).collect()
    }

    #[cfg_attr(optimized, inline(always))]
    fn threat_worths(&self, seat: Seat) -> (i32, i32) {
        let sides = &self.sides[..self.seats];
        let all = sides.iter().fold(G::Word::ZERO, |all, side| all | side.completions)
            & (self.geometry.board() ^ self.occupied);
        let mut worths = [0; 2];
        if all.any() {
            for (index, side) in sides.iter().enumerate() {
                worths[usize::from(index != seat.index())] +=
                    threat_worth(side.completions & all, all, side.lucky);
            }
        }
        worths.into()
    }
}
