//! What a search has proved, in a form that does not depend on its geometry or its tables.

use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::{Bounds, Game, Node, Rules};

use crate::book::key;

/// A subtree of this many nodes takes a few milliseconds, and is worth keeping.
pub const COSTLY: u64 = 1 << 14;

/// Hears of each costly proof, from whichever thread finds it.
pub type Recorder = dyn Fn(Proof) + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// [`Node::key`], with `rows + 1` bits to a column.
    pub key: u128,
    pub empty: i32,
    pub bounds: Bounds,
    pub nodes: u64,
    /// Whether this is all that is known of a position that was asked about, after `nodes` in all.
    pub is_root: bool,
}

impl Proof {
    pub fn new<G: Geometry>(geometry: G, node: &Node<G::Word>, bounds: Bounds, nodes: u64) -> Self {
        let key = restride(geometry, node.key().into(), geometry.stride(), geometry.rows() + 1);
        Self { key, empty: node.empty, bounds, nodes, is_root: false }
    }

    /// An unfinished game that reaches the position, if there is one.
    pub fn game(&self, rules: Rules) -> Option<Game> {
        let (stride, discs) = (rules.rows() + 1, rules.cells().checked_sub(self.empty as usize)?);
        let stack = |column: usize| {
            // One more than a column's key has a bit above the top disc, and then the mover's discs.
            let bits = (self.key >> (column * stride)) % (1 << stride) + 1;
            let seat = |row: u32| rules.mover_at(discs + usize::from(bits >> row & 1 == 0));
            (0..bits.ilog2()).map(seat).collect()
        };
        let stacks: Vec<Vec<_>> = (0..rules.columns()).map(stack).collect();
        (stacks.concat().len() == discs).then(|| key::reaching(rules, &stacks))?
    }

    /// The key in the layout of `geometry`.
    pub fn key_in<G: Geometry>(&self, geometry: G) -> G::Word {
        G::Word::truncate(restride(geometry, self.key, geometry.rows() + 1, geometry.stride()))
    }
}

fn restride<G: Geometry>(geometry: G, key: u128, from: u32, to: u32) -> u128 {
    let first_column = (2 << geometry.rows()) - 1;
    (0..geometry.columns())
        .map(|index| (key >> (index * from) & first_column) << (index * to))
        .sum()
}
