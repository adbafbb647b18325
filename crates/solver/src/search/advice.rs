//! Orders a large node's moves by a rehearsal, and thinks again if its proof drags on.
//!
//! The guide may underrate a node by far, above all when its favourite move fails. So whenever the
//! search has spent several times as much on a node as before, that node is rehearsed again, with
//! effort to match and with all that has been proved meanwhile. The search may then change moves.

use connect4_rules::bitboard::Geometry;

use super::deliberation::Turn;
use super::negamax::Search;
use crate::children::columns_of;
use crate::guide::forecast::Forecast;
use crate::guide::rehearsal::{LEAST_COST, Rehearsal};
use crate::lanes::MAX_COLUMNS;

/// The merit that a move gains for being e times cheaper.
const WEIGHT: f32 = 1400.0;
/// A move that is further behind the best is left out. When thinking again, the reach is doubled.
const REACH: i32 = 1500;
const LEFT_OUT: i32 = -100_000;
/// Below these odds, every move is expected to fail, so their order hardly matters.
const LEAST_ODDS: f32 = -2.0;
/// A node is reconsidered whenever its nodes have grown by this factor, and first after so many.
const PATIENCE: f32 = 2.8;
const LEAST_PATIENCE: f32 = 16_000.0;
/// The merit by which a move must beat the one that is being searched.
const INERTIA: i32 = 200;

pub struct Advice {
    /// What it has added to each column's merit.
    merits: [i32; MAX_COLUMNS],
    odds: f32,
    /// The thread's nodes when it entered the node, and when it is to think again.
    start: u64,
    next_review: u64,
}

impl Advice {
    pub fn none(forecast: Forecast, start: u64) -> Self {
        let patience = (PATIENCE * forecast.nodes()).max(LEAST_PATIENCE);
        Self { merits: [0; _], odds: forecast.odds, start, next_review: start + patience as u64 }
    }

    pub fn is_worth_taking(forecast: Forecast) -> bool {
        forecast.cost > LEAST_COST && forecast.odds > LEAST_ODDS
    }

    pub fn has_hope(&self) -> bool {
        self.odds > LEAST_ODDS
    }
}

impl<G: Geometry> Search<'_, G> {
    /// Thinks again about each step that is due, and starts to back out if a move is to change.
    pub(super) fn reconsider(&mut self) {
        for level in 0..self.path.steps.len() {
            let advice = &mut self.path.steps[level].advice;
            if self.stopped || self.nodes < advice.next_review || !advice.has_hope() {
                continue;
            }
            let spent = self.nodes - advice.start;
            advice.next_review = advice.start + (PATIENCE * spent as f32) as u64;
            self.take_advice(level, spent);
            let step = &self.path.steps[level];
            let close = self.stack[step.node.empty as usize].near_the_best(step.waiting, INERTIA);
            if !self.stopped && close >> step.column & 1 == 0 && step.advice.merits != [0; _] {
                (self.path.turn, self.stopped) = (Some((level, Turn::Reconsidered)), true);
            }
        }
    }

    /// Replaces the advice of a step on which `spent` nodes have been spent.
    pub(super) fn take_advice(&mut self, level: usize, spent: u64) {
        let Some(guide) = self.guide else { return };
        let step = &mut self.path.steps[level];
        let children = &mut self.stack[step.node.empty as usize];
        for (merit, advised) in children.merit.iter_mut().zip(&mut step.advice.merits) {
            *merit -= std::mem::take(advised);
        }
        let likely = children.near_the_best(step.waiting, REACH << u32::from(spent > 0));
        if likely.count_ones() < 2 {
            return;
        }
        let must_stop = &mut |nodes| {
            self.stopped = self.stopped || self.clock.must_stop(self.nodes + nodes);
            self.stopped
        };
        let (geometry, columns, proved) = (self.geometry, self.columns, self.tables[1]);
        let mut rehearsal = Rehearsal { geometry, columns, guide, proved, must_stop, nodes: 0 };
        let moves = rehearsal.compare(&step.node, step.beta, likely, spent);
        columns_of(step.waiting).for_each(|column| step.advice.merits[column] = LEFT_OUT);
        moves
            .iter()
            .for_each(|each| step.advice.merits[each.column] = (WEIGHT * each.merit) as i32);
        for (merit, advised) in children.merit.iter_mut().zip(step.advice.merits) {
            *merit += advised;
        }
        step.advice.odds = moves.forecast().odds;
        drop(moves);
        self.nodes += rehearsal.nodes;
    }
}
