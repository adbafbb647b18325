//! The opinion of the net that plays every board. It knows which moves are good,
//! where the terms only know which are cheap, but it takes as long as a few nodes do.

use connect4_net::forward::{Judgement, LOGIT};
use connect4_net::shape::Shape;
use connect4_net::weights::Weights;
use connect4_net::{Kernel, best_kernel, check_rules};
use connect4_rules::bitboard::Geometry;
use connect4_rules::{Node, Rules};

use crate::children::{Children, columns_of};

/// The merit that a move loses for being e times less likely to be best.
const WEIGHT: i32 = 200;
const GREATEST_DOUBT: i32 = 8 * LOGIT;

pub struct Guide {
    shape: Shape,
    kernel: Kernel,
}

impl Guide {
    /// A guide, if the net has learned this game.
    pub fn new<G: Geometry>(geometry: G) -> Option<Self> {
        let [columns, rows, connect] =
            [geometry.columns(), geometry.rows(), geometry.connect()].map(|size| size as usize);
        check_rules(Rules::new(columns, rows, connect).ok()?).ok()?;
        Some(Self { shape: Shape::new(columns, rows), kernel: best_kernel() })
    }

    pub fn judge<G: Geometry>(&self, geometry: G, node: &Node<G::Word>) -> Judgement {
        let [mover, occupied] = [node.mover, node.occupied].map(|own| Shape::spread(geometry, own));
        (self.kernel)(&Weights::built_in().0[node.empty as usize % 2], &self.shape, mover, occupied)
    }

    /// Adds its opinion to the merit of the children in `columns`.
    #[inline(never)]
    pub fn rate<G: Geometry>(
        &self,
        geometry: G,
        node: &Node<G::Word>,
        children: &mut Children<G::Word>,
        columns: u32,
    ) {
        let ranks = self.judge(geometry, node).ranks;
        let top = columns_of(columns).map(|column| ranks[column]).max().unwrap_or(0);
        for column in columns_of(columns) {
            children.merit[column] -= (top - ranks[column]).min(GREATEST_DOUBT) * WEIGHT / LOGIT;
        }
    }
}
