//! What the search knows of one position, and which move it follows next.
//!
//! The loops over the moves have no branches, so that the compiler makes vector code of them. Their
//! sums have a fixed order, so every processor gets the same answers.

use std::f32::consts::LOG2_E;

use super::value::Value;
use crate::forward::{Judgement, LOGIT};

/// The moves of an entry that fills one cache line, and of one that takes every board.
pub const FEW: usize = 12;
pub const MANY: usize = 28;

/// How much a move gains for being likely and little visited.
const CURIOSITY: f32 = 1.15;
/// How far an unvisited move is taken to lie below its position.
const DOUBT: f32 = 0.2;
/// Both shrink by this share as the game looks decided, where values lie close together.
const CROWDING: f32 = 0.9;
/// A move's likelihood is the net's to this power.
const TRUST: f32 = 0.5;
/// How soon a move that is clearly worse than the best stops counting in the position's value.
const FORGETTING: f32 = 0.4;

const ONE: u32 = 1f32.to_bits();

/// ```text
/// 31    20 19        8 7          1 0
/// | value | visits + 1 | likelihood | is settled |
/// ```
///
/// The two middle fields are the leading bits of floating-point numbers. A lost or missing move has
/// no likelihood.
#[derive(Clone, Copy, Debug)]
pub struct Move(pub u32);

impl Move {
    const VISITS: u32 = 0xf_ff00;
    const LIKELIHOOD: u32 = 0xfe;
    const MISSING: Self = Self(1 << 31 | 1);

    #[cfg_attr(optimized, inline(always))]
    pub fn value(self) -> Value {
        Value(self.0.cast_signed() >> 20)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn visits(self) -> f32 {
        f32::from_bits(ONE + ((self.0 & Self::VISITS) << 8)) - 1.0
    }

    #[cfg_attr(optimized, inline(always))]
    fn likelihood(self) -> f32 {
        let bits = self.0 & Self::LIKELIHOOD;
        f32::from_bits(if bits == 0 { 0 } else { ONE + (bits << 19) })
    }

    #[cfg_attr(optimized, inline(always))]
    fn is_visited(self) -> bool {
        self.0 & Self::VISITS != 0
    }

    /// Whether it can be played, and is not proved to lose.
    #[cfg_attr(optimized, inline(always))]
    pub fn is_alive(self) -> bool {
        self.0 & Self::LIKELIHOOD != 0
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn add_visits(&mut self, visits: f32) {
        let bits = ((self.visits() + 1.0 + visits).to_bits() - ONE + (1 << 15)) >> 8;
        self.0 = self.0 & !Self::VISITS | bits & Self::VISITS;
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn learn(&mut self, Opinion { value, is_settled }: Opinion) {
        let kept = Self::VISITS | if value.is_lost() { 0 } else { Self::LIKELIHOOD };
        self.0 = value.0.cast_unsigned() << 20 | self.0 & kept | u32::from(is_settled);
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_settled(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Opinion {
    pub value: Value,
    /// Whether it is a proved win, loss or draw.
    pub is_settled: bool,
}

impl Opinion {
    #[cfg_attr(optimized, inline(always))]
    pub fn proved(score: i32) -> Self {
        Self { value: Value::proved(score), is_settled: true }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn reversed(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<const MOVES: usize> {
    /// The net's own value.
    pub guess: Value,
    pub opinion: Opinion,
    /// Whether the mover is proved to have no win.
    pub is_capped: bool,
    pub visits: f32,
    /// By column.
    pub moves: [Move; MOVES],
}

impl<const MOVES: usize> Entry<MOVES> {
    /// After a first visit, which chooses among `columns`.
    #[cfg_attr(optimized, inline(always))]
    pub fn new(judgement: &Judgement, columns: u32, is_capped: bool) -> Self {
        let mut ranks = [f32::MIN; MOVES];
        for (column, (rank, &judged)) in ranks.iter_mut().zip(&judgement.ranks).enumerate() {
            *rank = if columns & 1 << column == 0 { f32::MIN } else { judged as f32 };
        }
        let top = fold(ranks, greater);
        let moves = ranks.map(|rank| {
            // The bits of a floating-point number are close to its logarithm.
            let steps = greater(127.0 + (rank - top) * (8.0 * TRUST * LOG2_E / LOGIT as f32), 1.0);
            let likelihood = (steps + (1 << 23) as f32).to_bits() << 1 & Move::LIKELIHOOD;
            if rank == f32::MIN { Move::MISSING } else { Move(likelihood) }
        });
        let guess = Value::of_odds(judgement.value);
        let value = if is_capped { guess.min(Value::EVEN) } else { guess };
        Self {
            guess: value,
            opinion: Opinion { value, is_settled: false },
            is_capped,
            visits: 1.0,
            moves,
        }
    }

    /// The column that most needs visits. The rule is AlphaZero's.
    #[cfg_attr(optimized, inline(always))]
    pub fn most_pressing(&self) -> usize {
        let lead = self.opinion.value.lead();
        let spread = 1.0 - CROWDING * lead * lead;
        let total = fold(self.moves.map(Move::likelihood), sum);
        let (curiosity, unvisited) =
            (CURIOSITY * spread * self.visits.sqrt() / total, lead - DOUBT * spread);
        let needs: [f32; MOVES] = std::array::from_fn(|column| {
            let next = self.moves[column];
            let lead = if next.is_visited() { next.value().lead() } else { unvisited };
            let need = 2.0 + lead + curiosity * next.likelihood() / (next.visits() + 1.0);
            // The column rides in the last bits.
            f32::from_bits(if next.is_alive() { need.to_bits() & !31 | column as u32 } else { 0 })
        });
        fold(needs, greater).to_bits() as usize % 32 % MOVES
    }

    /// Brings the opinion up to date with the moves.
    #[cfg_attr(optimized, inline(always))]
    pub fn conclude(&mut self) {
        let is_known = |next: Move| next.is_visited() | !next.is_alive();
        let leads = self.moves.map(|next| if is_known(next) { next.value().lead() } else { -2.0 });
        let top = fold(leads, greater);
        let (mut is_settled, mut has_draw) = (1, 0);
        for next in self.moves {
            is_settled &= next.0;
            has_draw |= next.0 & u32::from(next.is_alive());
        }
        let best = Value::of_lead(top);
        if best.is_won() || is_settled == 1 {
            self.opinion = Opinion { value: best, is_settled: true };
        } else if has_draw == 1 && self.is_capped {
            self.opinion = Opinion::proved(0);
        } else {
            let weights: [f32; MOVES] = std::array::from_fn(|column| {
                let next = self.moves[column];
                let visits = if next.is_alive() { next.visits() } else { 0.0 };
                visits / (1.0 + FORGETTING * (top - leads[column]) * visits.sqrt())
            });
            let total =
                fold::<MOVES>(std::array::from_fn(|column| weights[column] * leads[column]), sum);
            let mean = Value::of_lead((self.guess.lead() + total) / (1.0 + fold(weights, sum)));
            let mean = if has_draw == 1 { mean.max(Value::EVEN) } else { mean };
            self.opinion.value = if self.is_capped { mean.min(Value::EVEN) } else { mean };
        }
    }

    /// The columns that can be played, the best first.
    pub fn ranking(&self) -> impl Iterator<Item = usize> + use<MOVES> {
        let merit = |next: Move| match next.value().lead() {
            lead if next.value().score().is_some() => 100.0 * lead,
            lead if next.is_settled() => lead + CAUTION / self.visits.sqrt(),
            _ if !next.is_visited() => next.likelihood() / 1e6 - 50.0,
            lead => {
                lead - CAUTION / next.visits().sqrt() + FAME * (next.visits() / self.visits).sqrt()
            }
        };
        let mut columns: arrayvec::ArrayVec<usize, MOVES> =
            (0..MOVES).filter(|&column| self.moves[column].0 != Move::MISSING.0).collect();
        columns
            .sort_by(|&left, &right| merit(self.moves[right]).total_cmp(&merit(self.moves[left])));
        columns.into_iter()
    }
}

const CAUTION: f32 = 1.25;
const FAME: f32 = 0.1;

#[cfg_attr(optimized, inline(always))]
fn greater(left: f32, right: f32) -> f32 {
    if left > right { left } else { right }
}

#[cfg_attr(optimized, inline(always))]
fn sum(left: f32, right: f32) -> f32 {
    left + right
}

/// Joins four lanes at a time.
#[cfg_attr(optimized, inline(always))]
fn fold<const MOVES: usize>(numbers: [f32; MOVES], join: fn(f32, f32) -> f32) -> f32 {
    let fours = numbers.as_chunks::<4>().0;
    let mut lanes = fours[0];
    for four in &fours[1..] {
        lanes = std::array::from_fn(|lane| join(lanes[lane], four[lane]));
    }
    join(join(lanes[0], lanes[2]), join(lanes[1], lanes[3]))
}
