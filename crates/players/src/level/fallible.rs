use core::cmp::Reverse;

use connect4_rules::{Budget, Chance, Decision, Game, PlayerError, Rng};

use crate::minimax::column_values;

/// Keeps a level's cost, and its play, independent of the machine on all but the slowest.
const MAX_NODES: u64 = 300_000;

/// A player who sees only so far, and whose judgement wavers. What it sees, it never gets wrong:
/// wavering is small beside a forced win or loss.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fallible {
    /// How many plies it looks ahead.
    depth: u32,
    /// The most by which it misjudges a column. A threat is worth 40 to 130.
    waver: usize,
    /// How often it looks for nothing but a win or a block.
    haste: Chance,
}

impl Fallible {
    pub const fn new(depth: u32, waver: usize, haste: f64) -> Self {
        Self { depth, waver, haste: Chance::new(haste) }
    }

    pub fn choose(
        self,
        game: &Game,
        budget: &Budget<'_>,
        rng: &mut Rng,
    ) -> Result<Decision, PlayerError> {
        let nodes = if rng.happens(self.haste) { 0 } else { MAX_NODES };
        let mut columns = column_values(game, &budget.with_depth(self.depth).with_nodes(nodes));
        for (_, value) in &mut columns {
            // Two draws make small errors common and large ones rare.
            *value += rng.below(self.waver + 1) as i32 - rng.below(self.waver + 1) as i32;
        }
        rng.shuffle(&mut columns);
        columns.sort_by_key(|&(_, value)| Reverse(value));
        let ranked = columns.into_iter().map(|(column, _)| column);
        Decision::ranked(ranked.chain(game.legal_columns().iter()))
    }
}
