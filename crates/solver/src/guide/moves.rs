//! A node's moves as a rehearsal holds them, and which of them needs a closer look.

use arrayvec::ArrayVec;
use connect4_net::shape::MAX_COLUMNS;
use connect4_rules::Node;

use super::forecast::Forecast;
use super::notes::Place;
use crate::table::Slot;

/// A move's grain grows by this for each unit of merit that it is behind the best.
const RIVALRY: f32 = 2.0;
/// A forecast is good enough if its grain is at most this much too coarse.
const SLACK: f32 = 0.3;

pub struct Move<'a, W> {
    pub column: usize,
    pub forecast: Forecast,
    pub merit: f32,
    /// What a closer look needs, unless the move is decided.
    pub(super) open: Option<Open<'a, W>>,
}

/// The node that a move leads to, with where it is kept and what is noted of it.
pub struct Open<'a, W> {
    pub node: Node<W>,
    pub beta: i32,
    pub is_own: bool,
    pub slot: Option<Slot<'a, W>>,
    pub place: Place<'a>,
    pub grain: f32,
    pub favourites: [u8; 3],
}

impl<W> Move<'_, W> {
    /// Takes the forecast of the node that the move leads to.
    pub(super) fn expect(&mut self, found: Forecast) {
        let is_own = self.open.as_ref().is_none_or(|open| open.is_own);
        self.forecast = if is_own { found } else { -found };
        self.merit = self.forecast.merit();
    }
}

pub struct Moves<'a, W> {
    pub(super) all: ArrayVec<Move<'a, W>, MAX_COLUMNS>,
    /// Indices, best first.
    order: ArrayVec<u8, MAX_COLUMNS>,
}

impl<'a, W> Moves<'a, W> {
    pub(super) fn new() -> Self {
        Self { all: ArrayVec::new(), order: ArrayVec::new() }
    }

    /// The best first.
    pub fn iter(&self) -> impl Iterator<Item = &Move<'a, W>> {
        self.order.iter().map(|&index| &self.all[usize::from(index)])
    }

    pub fn forecast(&self) -> Forecast {
        Forecast::of_moves(self.iter().map(|each| each.forecast))
    }

    /// The merit by which the best move leads.
    pub(super) fn lead(&self) -> f32 {
        let mut merits = self.iter().map(|each| each.merit);
        merits.next().zip(merits.next()).map_or(f32::MAX, |(best, second)| best - second)
    }

    /// Brings the order up to date with new moves and new merits.
    pub(super) fn sort(&mut self) {
        self.order.extend(self.order.len() as u8..self.all.len() as u8);
        let merit = |&index: &u8| self.all[usize::from(index)].merit;
        self.order.sort_by(|left, right| merit(right).total_cmp(&merit(left)));
    }

    /// The index of the first move whose forecast is too coarse, with the grain that it needs.
    pub(super) fn most_pressing(&self, grain: f32) -> Option<(usize, f32)> {
        let (top, mut reached) = (self.iter().next()?.merit, 0.0f32);
        for (&index, next) in self.order.iter().zip(self.iter()) {
            // A move counts as often as it is reached, or as it may turn out to be the best.
            let grain = grain - reached.max(RIVALRY * (next.merit - top));
            let is_coarse = next.open.as_ref().is_some_and(|open| open.grain > grain + SLACK);
            if is_coarse && next.forecast.cost > grain {
                return Some((index.into(), grain));
            }
            reached = reached.min((-next.forecast).log_chance());
        }
        None
    }
}
