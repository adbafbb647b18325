//! Move ordering. It cannot change a score, but it decides the size of the tree.
//!
//! The aim is not the best move but the cheapest refutation: the child that proves the node's
//! question in the fewest nodes. A child's merit adds up three opinions:
//!
//! - `terms`: counts of what the move builds and spoils, on any board;
//! - `history`: how such moves have fared so far in this search;
//! - `small_net`: a small neural net, on the standard board while the subtrees are large.
//!
//! Where more is at stake, the search adds the opinion of the `guide`.
//! The weights of the terms and the small net are learned by `cargo xtask train`.

mod history;
pub mod small_net;
pub mod terms;
mod weights;

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Lines, Word, runs};
use history::History;

use crate::children::{Children, columns_of};
use crate::lanes::{Lanes, Units};
pub use weights::Weights;

/// A node of the standard board is early when its horizon is beyond this. On other boards, a node is
/// early when the guide is asked about it.
pub const EARLY_HORIZON: i32 = 20;

/// Which set of term weights serves a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OrderStage {
    Late,
    Early,
    EarlyOnStandard,
    LateOnStandard,
}

impl OrderStage {
    /// The late stage of a board, then the early one.
    #[cfg_attr(optimized, inline(always))]
    pub const fn both(is_standard: bool) -> [Self; 2] {
        if is_standard {
            [Self::LateOnStandard, Self::EarlyOnStandard]
        } else {
            [Self::Late, Self::Early]
        }
    }
}

pub struct Orderer {
    pub net: &'static [small_net::Net; 2],
    pub terms: [[terms::TermWeights; terms::ROLES]; 4],
    history: History,
    /// For each cell, the number of lines through it.
    centrality: [i32; 128],
}

impl Orderer {
    pub fn new<G: Geometry>(geometry: G) -> Self {
        Self {
            net: &Weights::built_in().net,
            terms: Weights::built_in().terms,
            history: History::new(),
            centrality: centrality(geometry),
        }
    }

    /// Sets the merit of the children in `columns`.
    #[cfg_attr(optimized, inline(always))]
    pub fn rate<G: Geometry, L: Lanes<Word = G::Word>, U: Units>(
        &self,
        geometry: G,
        node: &Node<G::Word>,
        beta: i32,
        children: &mut Children<G::Word>,
        columns: u32,
        is_guided: bool,
    ) {
        let is_early = if G::IS_STANDARD { node.horizon(beta) > EARLY_HORIZON } else { is_guided };
        let stage = OrderStage::both(G::IS_STANDARD)[usize::from(is_early)];
        let weights = &self.terms[stage as usize][terms::role(node, beta)];
        if is_early {
            terms::rate::<G, L, true>(geometry, node, children, columns, weights);
            if G::IS_STANDARD {
                let net = &self.net[small_net::side(node)];
                small_net::rate::<_, U>(net, node, beta, children, columns, weights.net);
            }
        } else {
            terms::rate::<G, L, false>(geometry, node, children, columns, weights);
        }
        for column in columns_of(columns) {
            let cell = children.cell.get(column).first_index() as usize % 128;
            let history = self.history.get(node, children, column);
            children.merit[column] += self.centrality[cell] * weights.centrality
                + ((history * weights.history) >> history::SHIFT);
        }
    }

    /// Notes that `column` decided the node after the columns of `failed` had not.
    #[cfg_attr(optimized, inline(always))]
    pub fn reward<W: Word>(
        &mut self,
        node: &Node<W>,
        children: &Children<W>,
        column: usize,
        failed: u32,
    ) {
        self.history.reward(node, children, column, failed);
    }

    /// What worked in one position misleads in the next.
    pub fn forget(&mut self) {
        self.history = History::new();
    }
}

pub fn centrality<G: Geometry>(geometry: G) -> [i32; 128] {
    let mut lines = [0; 128];
    for step in geometry.steps() {
        for start in runs(geometry.board(), step, geometry.connect()).singles() {
            (0..geometry.connect())
                .for_each(|offset| lines[(start.first_index() + offset * step) as usize] += 1);
        }
    }
    lines
}
