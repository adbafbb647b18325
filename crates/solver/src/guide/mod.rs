//! A net that has learned from the solver's own proofs, and the look-ahead that is built on it.
//!
//! Asked about a node and its `beta`, the net says how likely the score is to reach that, how many
//! nodes the proof will take, and which move has the smallest proof. An answer takes as long as a
//! few nodes do. So thought follows the stake, which is the cost that the parent's forecast leaves
//! for a node: small ones get no opinion, larger ones get one, and the largest get a `rehearsal`.
//! All of this only orders moves, and never decides a bound.

pub mod forecast;
mod moves;
mod notes;
pub mod rehearsal;
mod rough;
pub mod sequel;

use std::sync::{Arc, LazyLock};

use connect4_net::forward::{Judgement, LOGIT};
use connect4_net::inputs::Query;
use connect4_net::shape::Shape;
use connect4_net::weights::Weights;
use connect4_net::{Kernel, best_kernel};
use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Word};

use self::forecast::Forecast;
use self::notes::Notes;
use crate::children::{Children, columns_of};

/// The guide is asked about a node whose stake and horizon are beyond these.
const LEAST_STAKE: f32 = 5.5;
const LEAST_HORIZON: i32 = 20;
/// The merit that a move loses for being e times less likely to be the cheapest.
const WEIGHT: i32 = 320;
const GREATEST_DOUBT: i32 = 12 * LOGIT;
/// The notes take this share of the table's size, within these bytes.
const NOTES_SHARE: usize = 32;
const NOTES_BYTES: (usize, usize) = (64 << 10, 24 << 20);

pub fn built_in() -> &'static Weights {
    static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
        Weights::from_bytes(include_bytes!("weights.bin")).expect("a test reads this file")
    });
    &WEIGHTS
}

/// Clones share their notes.
#[derive(Clone)]
pub struct Guide {
    /// Others than the built-in ones, which only training sets.
    pub weights: Option<Arc<Weights>>,
    shape: Shape,
    kernel: Kernel,
    notes: Arc<Notes>,
}

impl Guide {
    /// A guide to go with a table of `memory` bytes, if it has learned this game.
    pub fn new<G: Geometry>(geometry: G, memory: usize) -> Option<Self> {
        (geometry.connect() == 4).then(|| Self {
            weights: None,
            shape: Shape::like(geometry),
            kernel: best_kernel(),
            notes: Arc::new(Notes::new((memory / NOTES_SHARE).clamp(NOTES_BYTES.0, NOTES_BYTES.1))),
        })
    }

    /// Clears the notes, unless a clone shares them.
    pub fn forget(&mut self) {
        Arc::get_mut(&mut self.notes).into_iter().for_each(Notes::clear);
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_worth_asking(stake: f32, horizon: i32) -> bool {
        stake > LEAST_STAKE && horizon > LEAST_HORIZON
    }

    /// Whether it expects the mover to lose. It is not asked about an ending.
    pub fn looks_lost<W: Word>(&self, node: &Node<W>) -> bool {
        node.empty > LEAST_HORIZON + 4 && self.judge(node, 0).value + self.judge(node, 1).value < 0
    }

    pub fn judge<W: Word>(&self, node: &Node<W>, beta: i32) -> Judgement {
        let weights = self.weights.as_deref().unwrap_or_else(|| built_in());
        (self.kernel)(weights.side(node.empty), &self.shape, &Query::to_prove(node, beta))
    }

    /// Adds its opinion to the merit of the children in `columns`.
    #[inline(never)]
    pub fn rate<W: Word>(
        &self,
        node: &Node<W>,
        beta: i32,
        children: &mut Children<W>,
        columns: u32,
    ) -> Forecast {
        let judgement = self.judge(node, beta);
        let top = columns_of(columns).map(|column| judgement.ranks[column]).max().unwrap_or(0);
        for column in columns_of(columns) {
            let doubt = (top - judgement.ranks[column]).min(GREATEST_DOUBT);
            children.merit[column] -= doubt * WEIGHT / LOGIT;
        }
        Forecast::of(&judgement)
    }
}
