//! What a question is expected to come to, and how that follows from a node's moves.

use std::f32::consts::LN_2;
use std::ops::Neg;

use connect4_net::forward::{Judgement, LOGIT, SUREST};

use super::rough;

pub const SURE: f32 = (SUREST / LOGIT) as f32;
pub const MOST_COST: f32 = 30.0;
/// A move that may fail loses this power of its chance, since a failure tends to cost more than a proof.
const CAUTION: f32 = 2.5;
/// The proofs of a node's moves overlap. So their costs are added at this power, and each counts
/// for this share of the one before.
const OVERLAP_POWER: f32 = 1.2;
const OVERLAP_SHARE: f32 = 0.95;
/// How much less than its node a child costs, if all the children must be searched.
const SPLIT: f32 = 1.0;

/// For a node, or for a move from the view of the side that plays it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The log-odds that the score reaches `beta`.
    pub odds: f32,
    /// The log of the nodes that it takes to find out.
    pub cost: f32,
}

impl Forecast {
    pub fn known(reaches: bool) -> Self {
        Self { odds: if reaches { SURE } else { -SURE }, cost: -1.0 }
    }

    pub fn of(judgement: &Judgement) -> Self {
        let [odds, cost] = [judgement.value, judgement.cost].map(|log| log as f32 / LOGIT as f32);
        Self { odds, cost: cost.clamp(0.0, MOST_COST) }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn chance(self) -> f32 {
        1.0 / (1.0 + rough::exp(-self.odds))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn log_chance(self) -> f32 {
        -rough::ln(1.0 + rough::exp(-self.odds))
    }

    pub fn nodes(self) -> f32 {
        rough::exp(self.cost)
    }

    /// Larger for a move to try sooner.
    #[cfg_attr(optimized, inline(always))]
    pub fn merit(self) -> f32 {
        CAUTION * self.log_chance() - self.cost
    }

    /// For a node whose moves are tried in this order.
    #[cfg_attr(optimized, inline(always))]
    pub fn of_moves(moves: impl IntoIterator<Item = Self>) -> Self {
        let (mut odds, mut nodes, mut share, mut open) = (-SURE, 1.0, 1.0, 1.0);
        for next in moves {
            nodes += share * open * rough::exp(OVERLAP_POWER * next.cost);
            share *= OVERLAP_SHARE;
            if next.odds > odds {
                (odds, open) = (next.odds, (-next).chance());
            }
        }
        Self { odds, cost: (rough::ln(nodes) / OVERLAP_POWER).min(MOST_COST) }
    }

    /// What is at stake in the first child.
    #[cfg_attr(optimized, inline(always))]
    pub fn of_child(self) -> f32 {
        if self.odds > 0.0 { self.cost } else { self.cost - SPLIT }
    }
}

/// What is at stake in a node whose sibling has taken so many nodes.
#[cfg_attr(optimized, inline(always))]
pub fn stake_after(nodes: u64) -> f32 {
    (nodes | 1).ilog2() as f32 * LN_2 - SPLIT
}

impl Neg for Forecast {
    type Output = Self;

    fn neg(self) -> Self {
        Self { odds: -self.odds, ..self }
    }
}
