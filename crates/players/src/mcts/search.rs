//! One simulation: select, expand, play out, back up.

use alloc::vec::Vec;

use connect4_rules::position::Position;
use connect4_rules::{ColumnSet, Outcome, Rng, Rules, Seat};

use super::exploration::{Exploration, sqrt};
use super::tree::{Node, ROOT, Tree};

/// The bits that can hold the place of a child among its siblings.
const PLACE: i64 = 31;

pub(super) struct Search<'a> {
    exploration: &'a Exploration,
    proofs: bool,
    tree: &'a mut Tree,
    rng: &'a mut Rng,
    rules: Rules,
    /// The nodes from the root down, each with the seat that made its move.
    path: Vec<(usize, Seat)>,
}

impl<'a> Search<'a> {
    pub fn new(
        exploration: &'a Exploration,
        proofs: bool,
        tree: &'a mut Tree,
        rng: &'a mut Rng,
        rules: Rules,
    ) -> Self {
        let path = Vec::with_capacity(rules.cells() + 1);
        Self { exploration, proofs, tree, rng, rules, path }
    }

    /// Whether the result at the root is proven.
    pub fn is_settled(&self) -> bool {
        self.tree[ROOT].proof.is_some()
    }

    #[inline]
    pub fn simulate(&mut self, mut position: impl Position) {
        self.path.clear();
        self.path.push((ROOT, position.to_move()));
        let mut at = ROOT;
        let outcome = loop {
            at = self.tree.descend(at);
            let node = self.tree[at];
            self.path.push((at, position.to_move()));
            position.play(node.column);
            if let Some(outcome) = node.proof {
                break outcome;
            }
            if node.visits == 0 {
                break self.first_visit(at, position);
            }
            if node.children().is_empty()
                && !self.tree.expand(at, self.moves_worth_trying(&position), self.rng)
            {
                break position.play_out(self.rng);
            }
        };
        self.back_up(outcome);
    }

    /// The place of the child with the highest upper confidence bound.
    #[inline(always)]
    fn select(&self, parent: &Node) -> u8 {
        let weight = self.exploration.of(parent.visits);
        // A bound is never negative, so its bits order as it does. With the child's place in the
        // last five, the best child is an integer maximum, which takes no branch.
        let best = self.tree.children(parent).iter().enumerate().map(|(place, child)| {
            let bound = child.mean + f64::from(weight * child.spread);
            bound.to_bits() as i64 & !PLACE | place as i64
        });
        (best.fold(0, i64::max) & PLACE) as u8
    }

    #[inline(always)]
    fn first_visit(&mut self, at: usize, position: impl Position) -> Outcome {
        self.tree[at].mean = 0.0;
        let mover = position.to_move();
        let wins_next = || self.proofs && !position.winning_columns(mover).is_empty();
        match position.outcome().or_else(|| wins_next().then_some(Outcome::Win(mover))) {
            Some(outcome) => {
                self.prove(outcome);
                outcome
            }
            None => position.play_out(self.rng),
        }
    }

    /// Where the next player threatens to win, any move but a block is a proven loss.
    #[inline(always)]
    fn moves_worth_trying(&self, position: &impl Position) -> ColumnSet {
        if self.proofs {
            let blocks = position.winning_columns(self.rules.seat_after(position.to_move()));
            if !blocks.is_empty() {
                return blocks;
            }
        }
        position.open_columns()
    }

    /// Marks the end of the path as proven, and each node above it that this decides.
    fn prove(&mut self, mut outcome: Outcome) {
        for depth in (0..self.path.len()).rev() {
            let (at, mover) = self.path[depth];
            let mean = self.share(outcome, mover);
            let node = &mut self.tree[at];
            (node.proof, node.mean, node.spread) = (Some(outcome), mean, 0.0);
            if depth == 0 || !self.proofs {
                return;
            }
            if outcome != Outcome::Win(mover) {
                match best_without_a_win(self.tree.children(&self.tree[self.path[depth - 1].0])) {
                    Some(best) => outcome = best,
                    None => return,
                }
            }
        }
    }

    /// Also makes each node's next choice. No level waits for another here, as it would on the way
    /// down, and the children have had the whole playout to reach the cache.
    #[inline(always)]
    fn back_up(&mut self, outcome: Outcome) {
        for &(at, mover) in &self.path {
            let share = self.share(outcome, mover);
            let node = &mut self.tree[at];
            node.visits = node.visits.saturating_add(1);
            if node.proof.is_none() || !self.proofs {
                let step = 1.0 / node.visits as f32;
                node.mean += (share - node.mean) * f64::from(step);
                node.spread = sqrt(step);
            }
        }
        for &(at, _) in &self.path[..self.path.len() - 1] {
            self.tree[at].next = self.select(&self.tree[at]);
        }
    }

    /// What `outcome` is worth to `seat`.
    #[inline(always)]
    fn share(&self, outcome: Outcome, seat: Seat) -> f64 {
        match outcome {
            Outcome::Win(winner) => f64::from(u8::from(winner == seat)),
            Outcome::Draw => 1.0 / self.rules.seats() as f64,
        }
    }
}

/// The result of choosing among moves of which none is known to win, if that is proven.
/// A loser who can choose between two winners proves nothing.
fn best_without_a_win(moves: &[Node]) -> Option<Outcome> {
    let first = moves.first()?.proof?;
    let (mut draws, mut agree) = (false, true);
    for node in moves {
        draws |= node.proof? == Outcome::Draw;
        agree &= node.proof == Some(first);
    }
    if draws { Some(Outcome::Draw) } else { agree.then_some(first) }
}
