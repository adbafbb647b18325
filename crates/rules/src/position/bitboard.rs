use super::{Position, playout};
use crate::bitboard::{Bits, Geometry, Lines, Word};
use crate::{Column, ColumnSet, Outcome, Rng, Rules, Seat};

/// A position in a word for each of up to `SEATS` players.
#[derive(Clone)]
pub struct Bitboard<G: Geometry, const SEATS: usize, const WATCHED: usize = 0> {
    geometry: G,
    discs: [G::Word; SEATS],
    /// The bits that would complete a line, whether or not they are empty cells.
    completions: [G::Word; WATCHED],
    occupied: G::Word,
    rules: Rules,
    to_move: Seat,
    last_mover: Seat,
}

impl<G: Geometry, const SEATS: usize, const WATCHED: usize> Bitboard<G, SEATS, WATCHED> {
    /// The empty board.
    pub fn new(geometry: G, rules: Rules) -> Self {
        let (empty, to_move) = (G::Word::ZERO, Seat::FIRST);
        let (discs, completions) = ([empty; _], [geometry.completions(empty); _]);
        Self { geometry, discs, completions, occupied: empty, rules, to_move, last_mover: to_move }
    }

    #[cfg_attr(optimized, inline(always))]
    fn completions(&self, seat: Seat) -> G::Word {
        match WATCHED {
            0 => self.geometry.completions(self.discs[seat.index()]),
            _ => self.completions[seat.index()],
        }
    }
}

impl<G: Geometry, const SEATS: usize, const WATCHED: usize> Position
    for Bitboard<G, SEATS, WATCHED>
{
    type Word = G::Word;
    /// The mover, the cell, and the mover's completions before.
    type Undo = (Seat, G::Word, G::Word);

    #[cfg_attr(optimized, inline(always))]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[cfg_attr(optimized, inline(always))]
    fn to_move(&self) -> Seat {
        self.to_move
    }

    #[cfg_attr(optimized, inline(always))]
    fn height(&self, column: Column) -> usize {
        let stack = self.occupied >> (column.index() as u32 * self.geometry.stride());
        (!stack).first_index() as usize
    }

    #[cfg_attr(optimized, inline(always))]
    fn open_columns(&self) -> ColumnSet {
        let columns = (0..self.geometry.columns() as usize).map(Column::at);
        let playable = self.geometry.playable(self.occupied);
        columns
            .filter(|column| (playable & self.geometry.column(column.index() as u32)).any())
            .collect()
    }

    #[cfg_attr(optimized, inline(always))]
    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        let cells = self.completions(seat) & self.geometry.playable(self.occupied);
        cells.singles().map(|cell| self.geometry.column_of(cell)).collect()
    }

    #[cfg_attr(optimized, inline(always))]
    fn outcome(&self) -> Option<Outcome> {
        if self.geometry.line_starts(self.discs[self.last_mover.index()]).any() {
            return Some(Outcome::Win(self.last_mover));
        }
        (self.occupied == self.geometry.board()).then_some(Outcome::Draw)
    }

    #[cfg_attr(optimized, inline(always))]
    fn discs(&self, seat: Seat) -> impl Iterator<Item = (usize, usize)> {
        let bits = self.discs[seat.index()].singles().map(Word::first_index);
        let stride = self.geometry.stride();
        bits.map(move |bit| ((bit / stride) as usize, (bit % stride) as usize))
    }

    #[cfg_attr(optimized, inline(always))]
    fn key(&self) -> u128 {
        // A bit on top of each column tells its height.
        (self.discs[self.to_move.index()] | self.occupied.plus(self.geometry.bottom())).into()
    }

    #[cfg_attr(optimized, inline(always))]
    fn play(&mut self, column: Column) -> Self::Undo {
        let (seat, bottom) = (self.to_move, self.geometry.cell(column.index() as u32, 0));
        let cell = self.occupied.plus(bottom) & !self.occupied;
        self.discs[seat.index()] |= cell;
        self.occupied |= cell;
        let mut before = G::Word::ZERO;
        if WATCHED > 0 {
            let after = self.geometry.completions(self.discs[seat.index()]);
            before = core::mem::replace(&mut self.completions[seat.index()], after);
        }
        (self.last_mover, self.to_move) = (seat, self.rules.seat_after(seat));
        (seat, cell, before)
    }

    #[cfg_attr(optimized, inline(always))]
    fn undo(&mut self, (seat, cell, completions): Self::Undo) {
        self.discs[seat.index()] ^= cell;
        self.occupied ^= cell;
        if WATCHED > 0 {
            self.completions[seat.index()] = completions;
        }
        self.to_move = seat;
    }

    #[cfg_attr(optimized, inline(always))]
    fn play_out(self, rng: &mut Rng) -> Outcome {
        playout::play_out(self.geometry, self.rules, self.discs, self.occupied, self.to_move, rng)
    }

    #[cfg_attr(optimized, inline(always))]
    fn threats(&self, seat: Seat, column: Column) -> G::Word {
        let threats = self.completions(seat) & (self.geometry.board() ^ self.occupied);
        threats >> (column.index() as u32 * self.geometry.stride())
    }

    #[cfg_attr(optimized, inline(always))]
    fn threat_columns(&self) -> ColumnSet {
        ColumnSet::from_iter([Column::FIRST])
    }

    fn in_each_column(&self, rows: u32) -> G::Word {
        G::Word::truncate(self.geometry.bottom().into() * u128::from(rows))
    }
}
