//! Move ordering. It cannot change a score, but it decides the size of the tree.
//!
//! The aim is not the best move but the cheapest refutation: the child that proves the node's
//! question in the fewest nodes. A child's merit adds up three opinions:
//!
//! - [`terms`]: counts of what the move builds and spoils, on any board;
//! - [`net`]: a small neural net, on the standard board while the subtrees are large enough to pay;
//! - [`history`]: how such moves have fared so far in this search.
//!
//! The weights of the first two are learned by `cargo xtask train`.

mod history;
pub(super) mod net;
pub(super) mod terms;
mod weights;

use history::History;
pub(super) use net::Row;
pub(super) use weights::Weights;

use super::cpu::Cpu;
use super::search::{Children, Node, columns_of};
use crate::bitboard::{Geometry, Lines, Word, runs};

/// The net is asked when a node's horizon is beyond this.
pub(super) const NET_HORIZON: i32 = 20;

/// Which set of term weights serves a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OrderStage {
    Late,
    Early,
    EarlyWithNet,
}

pub(super) struct Orderer {
    pub net: &'static [net::Net; 2],
    pub terms: [[terms::TermWeights; terms::ROLES]; 4],
    pub uses_net: bool,
    history: History,
    /// For each cell, the number of lines through it.
    centrality: [i32; 128],
}

impl Orderer {
    pub fn new<G: Geometry>(geometry: G) -> Self {
        Self {
            net: &Weights::built_in().net,
            terms: Weights::built_in().terms,
            uses_net: true,
            history: History::new(),
            centrality: centrality(geometry),
        }
    }

    /// Sets the merit of the children in `columns`.
    #[inline(always)]
    pub fn rate<G: Geometry, C: Cpu<G::Word>>(
        &self,
        geometry: G,
        node: &Node<G::Word>,
        beta: i32,
        children: &mut Children<G::Word>,
        columns: u32,
    ) {
        let stage = match node.horizon(beta) > NET_HORIZON {
            false => OrderStage::Late,
            true if G::IS_STANDARD && self.uses_net => OrderStage::EarlyWithNet,
            true => OrderStage::Early,
        };
        let weights = &self.terms[stage as usize][terms::role(node, beta)];
        terms::rate::<G, C::Lanes>(geometry, node, children, columns, weights);
        for column in columns_of(columns) {
            let cell = children.cell[column].first_index() as usize % 128;
            let history = self.history.get(node, children, column);
            children.merit[column] += self.centrality[cell] * weights.centrality
                + ((history * weights.history) >> history::SHIFT);
        }
        if G::IS_STANDARD && stage == OrderStage::EarlyWithNet {
            net::rate::<_, C::Units>(
                &self.net[net::side(node)],
                node,
                beta,
                children,
                columns,
                weights.net,
            );
        }
    }

    /// Notes that `column` decided the node after the columns of `failed` had not.
    #[inline(always)]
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

pub(super) fn centrality<G: Geometry>(geometry: G) -> [i32; 128] {
    let mut lines = [0; 128];
    for step in geometry.steps() {
        for start in runs(geometry.board(), step, geometry.connect()).singles() {
            (0..geometry.connect())
                .for_each(|offset| lines[(start.first_index() + offset * step) as usize] += 1);
        }
    }
    lines
}
