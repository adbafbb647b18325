//! A position with what a net should say about it.

use bytemuck::{Pod, Zeroable};
use connect4_net::inputs::Query;
use connect4_net::shape::{MAX_COLUMNS, Shape};
use connect4_rules::Node;
use connect4_rules::bitboard::Geometry;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    mover: [u8; 16],
    occupied: [u8; 16],
    /// From 0 for a loss to 1 for a win.
    pub score: f32,
    /// The log of the size of the proof, or `NaN`.
    cost: f32,
    size: [u8; 2],
    beta: i16,
    horizon: i16,
    /// Each column's claim to be tried first, in 255ths. Their sum says how much the choice matters.
    claims: [u8; MAX_COLUMNS],
}

impl Sample {
    pub fn new(shape: &Shape, query: Query, score: f32) -> Self {
        Self {
            mover: query.mover.to_le_bytes(),
            occupied: query.occupied.to_le_bytes(),
            score,
            cost: f32::NAN,
            size: [shape.columns() as u8, shape.rows() as u8],
            beta: query.beta as i16,
            horizon: query.horizon as i16,
            claims: [0; _],
        }
    }

    pub fn with_cost(self, cost: f32) -> Self {
        Self { cost, ..self }
    }

    pub fn with_claim(mut self, column: usize, claim: f32) -> Self {
        self.claims[column] = (claim * 255.0).round() as u8;
        self
    }

    pub fn without_claims(self) -> Self {
        Self { claims: [0; _], ..self }
    }

    /// The same position and score, as the answer to another query about it.
    pub fn asked(self, Query { beta, horizon, .. }: Query) -> Self {
        Self { beta: beta as i16, horizon: horizon as i16, ..self }
    }

    pub fn node(&self) -> Node<u128> {
        Node::new(self.shape(), self.query().mover, self.query().occupied)
    }

    pub fn shape(&self) -> Shape {
        Shape::new(self.size[0].into(), self.size[1].into())
    }

    pub fn query(&self) -> Query {
        let [mover, occupied] = [self.mover, self.occupied].map(u128::from_le_bytes);
        Query { mover, occupied, beta: self.beta.into(), horizon: self.horizon.into() }
    }

    /// Which of the two nets it is for.
    pub fn side(&self) -> usize {
        let cells = usize::from(self.size[0]) * usize::from(self.size[1]);
        (cells + self.query().occupied.count_ones() as usize) % 2
    }

    pub fn cost(&self) -> Option<f32> {
        (!self.cost.is_nan()).then_some(self.cost)
    }

    pub fn claims(&self) -> [f32; MAX_COLUMNS] {
        self.claims.map(|claim| f32::from(claim) / 255.0)
    }
}
