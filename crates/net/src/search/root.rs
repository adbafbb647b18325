//! Finds the best move.

use arrayvec::ArrayVec;
use connect4_rules::Node;
use connect4_rules::bitboard::Word;

use super::entry::{Entry, NARROW, WIDE};
use super::table;
use super::tree::Search;
use super::value::Value;
use crate::shape::MAX_COLUMNS;

/// Each depth has this many times the visits of the one before, which is about what a ply costs.
pub(super) const GROWTH: f32 = 1.5;
/// A move's count holds no more.
pub(super) const MOST_VISITS: f32 = 1e9;
/// Once a win is proved, each other move gets so many visits to show a faster one.
const GLANCE: f32 = 40.0;
/// A rank is misjudged by this many times as much as a value.
const RANK_ERRORS: i32 = 2;

/// What a search has found, by the last depth that it finished.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// The columns that were searched, the best first.
    pub ranking: ArrayVec<usize, MAX_COLUMNS>,
    pub value: Value,
    pub depth: u32,
}

impl Found {
    pub fn column(&self) -> usize {
        self.ranking[0]
    }
}

impl Search<'_> {
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Deepens until the budget ends, the result is proved, or `goes_on`, which is also told the
    /// nodes spent, declines. The mover must have no win in one.
    ///
    /// Only moves into `cells` are tried. One of them must be safe, and none of the others better.
    pub fn deepen(
        &mut self,
        position: &Node<u128>,
        cells: u128,
        goes_on: impl FnMut(&Found, u64) -> bool,
    ) -> Found {
        let moves = position.safe & cells;
        let mut found = if self.is_narrow() {
            self.deepen_in::<NARROW>(position, moves, goes_on)
        } else {
            self.deepen_in::<WIDE>(position, moves, goes_on)
        };
        // The moves left out may lose more slowly, which would make the score wrong.
        if moves != position.safe && found.value.is_lost() {
            found.value = Value::proved(-1);
        }
        found
    }

    fn deepen_in<const MOVES: usize>(
        &mut self,
        position: &Node<u128>,
        moves: u128,
        mut goes_on: impl FnMut(&Found, u64) -> bool,
    ) -> Found {
        // The root has an entry of its own, since its moves may be fewer.
        let hash = table::hash(moves, self.hash(position.key()));
        let mut judgement = self.judge(position, hash);
        // A short search mostly follows the ranks, so a player that errs must misjudge those too.
        for (rank, column) in judgement.ranks.iter_mut().zip(0..) {
            *rank += RANK_ERRORS * self.error(table::hash(column, hash));
        }
        let mut entry = Entry::<MOVES>::new(&judgement, self.shape.columns_of(moves), false);
        let (mut visits, mut found) = (2.0, Found::default());
        loop {
            visits *= GROWTH;
            entry = self.table.get(hash).filter(|own| own.visits > entry.visits).unwrap_or(entry);
            self.grow(position, hash, &mut entry, visits);
            if entry.opinion.value.is_won() {
                for column in entry.ranking().skip(1) {
                    let opinion = self.follow::<MOVES>(position, column, GLANCE);
                    entry.moves[column].add_visits(1.0);
                    entry.moves[column].learn(opinion);
                }
                entry.conclude();
            }
            found.ranking = entry.ranking().collect();
            found.value = entry.opinion.value;
            found.depth += u32::from(!self.stopped);
            let is_done = self.stopped || entry.opinion.is_settled || visits > MOST_VISITS;
            if is_done || !goes_on(&found, self.nodes) {
                return found;
            }
        }
    }

    /// The play that the table expects from `position`, whose mover must have no win in one.
    pub fn line(&self, mut position: Node<u128>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let column = match position.safe.count() {
                0 => return None,
                1 => self.shape.index_of(position.safe),
                _ if self.is_narrow() => self.favourite::<NARROW>(&position)?,
                _ => self.favourite::<WIDE>(&position)?,
            };
            position = position.play(self.shape, position.safe & self.shape.cells_of(column));
            Some(column)
        })
    }

    fn favourite<const MOVES: usize>(&self, position: &Node<u128>) -> Option<usize> {
        self.table.get::<MOVES>(self.hash(position.key()))?.ranking().next()
    }
}
