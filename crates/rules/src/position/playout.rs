//! Random games on a bitboard, which is where MCTS spends its time.

use crate::bitboard::{Bits, Geometry, Lines, Word};
use crate::{Outcome, Rng, Rules, Seat};

/// The moves of a playout that share one random draw. Each takes up to five of its 64 bits.
const BURST: usize = 6;

/// `all` has each seat's discs.
#[cfg_attr(optimized, inline(always))]
pub fn play_out<G: Geometry, const SEATS: usize>(
    geometry: G,
    rules: Rules,
    mut all: [G::Word; SEATS],
    occupied: G::Word,
    mut mover: Seat,
    rng: &mut Rng,
) -> Outcome {
    let mut dropper = Dropper::new(geometry, geometry.playable(occupied));
    let mut empty = (geometry.board() ^ occupied).count() as usize;
    let has_line = |discs: G::Word| geometry.line_starts(discs).any();
    if rules.seats() == 2 {
        // Looking for a line costs more than a move, so it is done after a burst of moves.
        let other = rules.seat_after(mover);
        let mut discs = [mover, other].map(|seat| all[seat.index()]);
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
        [all[mover.index()], all[other.index()]] = discs;
    }
    for _ in 0..empty {
        all[mover.index()] |= dropper.drop(&mut rng.bits());
        if has_line(all[mover.index()]) {
            return Outcome::Win(mover);
        }
        mover = rules.seat_after(mover);
    }
    Outcome::Draw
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
