//! The loop over the children of a large node.
//!
//! Such nodes are few, so the thread can keep a list of those that it is in. That lets it back out
//! to one of them: because another thread has answered it, or because another move now looks better.

use connect4_rules::Node;
use connect4_rules::bitboard::Geometry;

use super::advice::Advice;
use super::negamax::{Cpu, Search};
use crate::guide::forecast::{Forecast, stake_after};

/// A large node that the thread is in.
pub struct Step<W> {
    pub node: Node<W>,
    pub beta: i32,
    /// The columns that have not failed yet, and the one that is being searched.
    pub waiting: u32,
    pub column: usize,
    pub advice: Advice,
}

/// Why the thread backs out.
pub enum Turn {
    Answered(i32),
    Reconsidered,
}

#[derive(Default)]
pub struct Path<W> {
    /// From the root down.
    pub(super) steps: Vec<Step<W>>,
    /// While the thread backs out: to which step, and why.
    pub(super) turn: Option<(usize, Turn)>,
}

impl<G: Geometry> Search<'_, G> {
    /// Searches the `waiting` children, where the others have reached `best`.
    #[inline(never)]
    pub(super) fn deliberate<C: Cpu<G::Word>>(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        forecast: Forecast,
        mut waiting: u32,
        mut best: i32,
    ) -> i32 {
        let (depth, level) = (node.empty as usize, self.path.steps.len());
        let advice = Advice::none(forecast, self.nodes);
        self.path.steps.push(Step { node: *node, beta, waiting, column: 0, advice });
        if Advice::is_worth_taking(forecast) {
            self.take_advice(level, 0);
        }
        let (mut failed, mut stake) = (0, forecast.of_child());
        let mut joins = self.path.steps[level].advice.has_hope();
        while waiting != 0 && best < beta && !self.stopped {
            let column = self.claim_child(node, waiting, joins);
            let (child, nodes_before) = (self.stack[depth].node(node, column), self.nodes);
            let step = &mut self.path.steps[level];
            (step.waiting, step.column, self.stake) = (waiting, column, stake);
            let value = -C::follow(self, child, 1 - beta);
            self.release_child(&child);
            if !self.stopped {
                if value >= beta {
                    self.reward(node, column, failed);
                } else {
                    self.look_for_answers();
                }
                (best, waiting, failed) =
                    (best.max(value), waiting ^ 1 << column, failed | 1 << column);
                stake = stake.max(stake_after(self.nodes - nodes_before));
            }
            match self.path.turn.take_if(|&mut (to, _)| to == level) {
                Some((_, Turn::Answered(value))) => {
                    (best, waiting, self.stopped) = (value, 0, false)
                }
                Some((_, Turn::Reconsidered)) => self.stopped = false,
                None => {}
            }
            joins = false;
        }
        self.path.steps.pop();
        best
    }
}
