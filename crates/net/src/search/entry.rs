//! What the search knows of one position, and which move it follows next.
//!
//! The loops over the moves have no branches, so that the compiler makes vector code of them. Their
//! sums have a fixed order, so every processor gets the same answers. The factors were tuned by games.

use arrayvec::ArrayVec;

use super::moves::Move;
use super::value::{Opinion, Value};
use crate::forward::Judgement;

/// The moves of an entry that fills one cache line, and of one that takes every board.
pub const NARROW: usize = 12;
pub const WIDE: usize = 28;

/// How much a move gains for being likely and little visited.
const CURIOSITY: f32 = 1.1;
/// How far an unvisited move is taken to lie below its position.
const DOUBT: f32 = 0.2;
/// Both shrink by this share as the game looks decided, where values lie close together.
const CROWDING: f32 = 0.9;
/// How soon a move that is clearly worse than the best stops counting in the position's value.
const FORGETTING: f32 = 0.4;
/// A move is played for its value, less this much for having few visits and plus this for its share.
const CAUTION: f32 = 1.25;
const FAME: f32 = 0.1;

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
    /// After a first visit, with a move for each of `columns`.
    #[cfg_attr(optimized, inline(always))]
    pub fn new(judgement: &Judgement, columns: u32, is_capped: bool) -> Self {
        let mut ranks = [f32::MIN; MOVES];
        for (column, (rank, &judged)) in ranks.iter_mut().zip(&judgement.ranks).enumerate() {
            *rank = if columns & 1 << column == 0 { f32::MIN } else { judged as f32 };
        }
        let (top, mut moves) = (fold(ranks, greater), [Move::MISSING; MOVES]);
        for (next, rank) in moves.iter_mut().zip(ranks) {
            *next = if rank == f32::MIN { Move::MISSING } else { Move::new(top - rank) };
        }
        let guess = Value::of_odds(judgement.value);
        let guess = if is_capped { guess.min(Value::EVEN) } else { guess };
        let opinion = Opinion { value: guess, is_settled: false };
        Self { guess, opinion, is_capped, visits: 1.0, moves }
    }

    #[cfg_attr(optimized, inline(always))]
    fn by_column(&self, number: impl Fn(usize, Move) -> f32) -> [f32; MOVES] {
        let mut numbers = [0.0; MOVES];
        for (column, own) in numbers.iter_mut().enumerate() {
            *own = number(column, self.moves[column]);
        }
        numbers
    }

    /// The column that most needs visits. The rule is AlphaZero's.
    #[cfg_attr(optimized, inline(always))]
    pub fn most_pressing(&self) -> usize {
        let lead = self.opinion.value.lead();
        let spread = 1.0 - CROWDING * lead * lead;
        let total = fold(self.by_column(|_, next| next.likelihood()), sum);
        let curiosity = CURIOSITY * spread * self.visits.sqrt() / total;
        let needs = self.by_column(|column, next| {
            let lead = if next.is_visited() { next.value().lead() } else { lead - DOUBT * spread };
            let need = 2.0 + lead + curiosity * next.likelihood() / (next.visits() + 1.0);
            // The column rides in the last bits.
            f32::from_bits(if next.is_alive() { need.to_bits() & !31 | column as u32 } else { 0 })
        });
        fold(needs, greater).to_bits() as usize % 32 % MOVES
    }

    /// The columns that some of so many visits are likely to go to.
    #[cfg_attr(optimized, inline(always))]
    pub fn likely_columns(&self, visits: f32) -> u32 {
        let mut columns = 0;
        for (column, next) in self.moves.into_iter().enumerate() {
            columns |= u32::from(next.likelihood() * visits > 2.0) << column;
        }
        columns
    }

    /// Brings the opinion up to date with the moves.
    #[cfg_attr(optimized, inline(always))]
    pub fn conclude(&mut self) {
        let leads =
            self.by_column(|_, next| if next.is_visited() { next.value().lead() } else { -2.0 });
        let top = fold(leads, greater);
        let (mut is_settled, mut has_draw) = (true, false);
        for next in self.moves {
            is_settled &= next.is_settled();
            has_draw |= next.is_settled() & next.is_alive();
        }
        let best = Value::of_lead(top);
        if best.is_won() || is_settled {
            self.opinion = Opinion { value: best, is_settled: true };
        } else if has_draw && self.is_capped {
            self.opinion = Opinion::proved(0);
        } else {
            let weights = self.by_column(|column, next| {
                let visits = if next.is_alive() { next.visits() } else { 0.0 };
                visits / (1.0 + FORGETTING * (top - leads[column]) * visits.sqrt())
            });
            let total = fold(self.by_column(|column, _| weights[column] * leads[column]), sum);
            let mean = Value::of_lead((self.guess.lead() + total) / (1.0 + fold(weights, sum)));
            let mean = if has_draw { mean.max(Value::EVEN) } else { mean };
            self.opinion.value = if self.is_capped { mean.min(Value::EVEN) } else { mean };
        }
    }

    /// The columns that can be played, the best first.
    pub fn ranking(&self) -> impl Iterator<Item = usize> + use<MOVES> {
        let merits = self.by_column(|_, next| match (next.value().lead(), next.visits()) {
            (lead, _) if next.value().score().is_some() => 100.0 * lead,
            (draw, _) if next.is_settled() => draw + FAME - CAUTION / self.visits.sqrt(),
            _ if !next.is_visited() => next.likelihood() - 50.0,
            (lead, visits) => lead - CAUTION / visits.sqrt() + FAME * (visits / self.visits).sqrt(),
        });
        let mut columns: ArrayVec<usize, MOVES> =
            (0..MOVES).filter(|&column| self.moves[column] != Move::MISSING).collect();
        columns.sort_by(|&left, &right| merits[right].total_cmp(&merits[left]));
        columns.into_iter()
    }
}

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
