//! Finds an order in which players who take turns can build given stacks of discs.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cmp::Reverse;

use arrayvec::ArrayVec;
use connect4_rules::{Column, Rng, Rules, Seat};

use crate::positions::error::Cause;

/// More than a 7x6 board has sets of column heights, so that there the search always ends.
const MAX_DEAD_ENDS: usize = 7_usize.pow(7) + 1;
/// A search that has gone wrong early is better begun again than backtracked.
const DEAD_ENDS_PER_ATTEMPT: usize = 5_000;

/// `stacks` has the discs of each column from the bottom. Lines are not looked for.
pub(super) fn find(rules: Rules, stacks: &[Vec<Seat>]) -> Result<Vec<Column>, Cause> {
    let mut search = Search {
        rules,
        stacks,
        heights: [0; _],
        moves: Vec::new(),
        discs: stacks.iter().map(Vec::len).sum(),
        dead_ends: BTreeSet::new(),
        give_up_at: 0,
        rng: Rng::new(0),
    };
    while search.dead_ends.len() < MAX_DEAD_ENDS {
        search.give_up_at += DEAD_ENDS_PER_ATTEMPT;
        search.heights = [0; _];
        search.moves.clear();
        match search.extend(Seat::FIRST) {
            Some(true) => return Ok(search.moves),
            Some(false) => return Err(Cause::Unreachable),
            None => {}
        }
    }
    Err(Cause::OrderNotFound)
}

struct Search<'s> {
    rules: Rules,
    stacks: &'s [Vec<Seat>],
    heights: [u8; Rules::MAX_SIDE],
    moves: Vec<Column>,
    discs: usize,
    /// Heights from which the stacks cannot be completed.
    dead_ends: BTreeSet<u128>,
    give_up_at: usize,
    rng: Rng,
}

impl Search<'_> {
    /// Whether the moves so far can be completed; `None` if this attempt gives up.
    fn extend(&mut self, mover: Seat) -> Option<bool> {
        if self.moves.len() == self.discs {
            return Some(true);
        }
        let base = Rules::MAX_SIDE as u128 + 1;
        let key = self.heights.iter().fold(0, |key, &height| key * base + u128::from(height));
        if self.dead_ends.contains(&key) {
            return Some(false);
        }
        for column in self.candidates(mover) {
            self.heights[column.index()] += 1;
            self.moves.push(column);
            if self.extend(self.rules.seat_after(mover))? {
                return Some(true);
            }
            self.moves.pop();
            self.heights[column.index()] -= 1;
        }
        self.dead_ends.insert(key);
        (self.dead_ends.len() < self.give_up_at).then_some(false)
    }

    /// The columns whose next disc is the mover's. Those that need the most discs from other
    /// columns between their own come first, while other columns still have discs to give.
    fn candidates(&mut self, mover: Seat) -> ArrayVec<Column, { Rules::MAX_SIDE }> {
        let seats = self.rules.seats();
        let mut ranked = ArrayVec::<_, { Rules::MAX_SIDE }>::new();
        for (column, stack) in self.rules.all_columns().zip(self.stacks) {
            let rest = &stack[usize::from(self.heights[column.index()])..];
            if rest.first() == Some(&mover) {
                let wait = |pair: &[Seat]| (pair[1].index() + seats - pair[0].index() - 1) % seats;
                let need: usize = rest.windows(2).map(wait).sum();
                ranked.push((Reverse(2 * need + self.rng.below(2 * seats)), column));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, column)| column).collect()
    }
}
