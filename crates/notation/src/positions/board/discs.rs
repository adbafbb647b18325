//! A board without a move order, and the checks that a game could have led to it.

use alloc::string::ToString;
use alloc::vec::Vec;

use connect4_rules::{Column, Game, Rules, Seat, has_line};

use super::move_order;
use crate::positions::error::Cause;

/// Stacks of discs, in numbers that taking turns can give.
pub(super) struct Discs {
    rules: Rules,
    /// For each column, from the bottom.
    stacks: Vec<Vec<Seat>>,
}

impl Discs {
    /// `disc_at` takes a column's index and a row counted from the bottom.
    pub fn new(
        rules: Rules,
        disc_at: impl Fn(usize, usize) -> Option<Seat>,
    ) -> Result<Self, Cause> {
        let mut stacks = Vec::new();
        let mut counts = alloc::vec![0_usize; rules.seats()];
        for column in 0..rules.columns() {
            let mut stack = Vec::new();
            for row in 0..rules.rows() {
                let Some(seat) = disc_at(column, row) else { continue };
                if row > stack.len() {
                    return Err(Cause::Floating { column: column + 1, row: row + 1 });
                }
                counts[seat.index()] += 1;
                stack.push(seat);
            }
            stacks.push(stack);
        }
        if !counts.is_sorted_by(|a, b| a >= b) || counts[0] > counts[rules.seats() - 1] + 1 {
            let counts: Vec<_> = counts.iter().map(usize::to_string).collect();
            return Err(Cause::DiscCounts(counts.join(" and ")));
        }
        Ok(Self { rules, stacks })
    }

    /// A game that ends on these discs.
    pub fn into_game(mut self) -> Result<Game, Cause> {
        if !has_line(self.rules, &self.stacks) {
            return self.game_ending_with(None);
        }
        // The last disc made every line, so the board has none without it.
        let discs: usize = self.stacks.iter().map(Vec::len).sum();
        let last_mover = self.rules.mover_at(discs - 1);
        let mut failure = Cause::PlayAfterWin;
        for column in self.rules.all_columns() {
            if self.stacks[column.index()].pop_if(|seat| *seat == last_mover).is_none() {
                continue;
            }
            if !has_line(self.rules, &self.stacks) {
                match self.game_ending_with(Some(column)) {
                    Err(Cause::Unreachable) => failure = Cause::Unreachable,
                    result => return result,
                }
            }
            self.stacks[column.index()].push(last_mover);
        }
        Err(failure)
    }

    fn game_ending_with(&self, last: Option<Column>) -> Result<Game, Cause> {
        let moves = move_order::find(self.rules, &self.stacks)?;
        Game::from_moves(self.rules, moves.into_iter().chain(last)).map_err(|_| Cause::Unreachable)
    }
}
