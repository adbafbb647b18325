//! A tree for each of many games. They grow side by side, so that their leaves make one batch.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use arrayvec::ArrayVec;
use connect4_rules::position::Position;
use connect4_rules::{Column, ColumnSet, Rules, with_empty_position};

use super::Observations;
use super::cache::Cache;
use super::tree::{Settings, Step, Tree};

/// The most simulations of a tree in one [`Forest::gather`], so that the caller can stop.
const STINT: usize = 256;
/// The trees that descend in turns, so that each one's wait for memory is the others' work.
const ABREAST: usize = 16;
/// A network in half precision may overshoot by this much.
const ROUNDING: f32 = 0.01;

#[derive(Debug, thiserror::Error)]
pub enum AnswerError {
    #[error("priors[{row}, {column}] is {prior}, but priors are probabilities, not logits or NaN")]
    Prior { row: usize, column: usize, prior: f32 },
    #[error("values[{row}] is {value}, but values are from -1 to 1")]
    Value { row: usize, value: f32 },
    #[error("the answer does not fit the batch")]
    Size,
}

/// What a search found of one move at the root.
#[derive(Clone, Copy, Default)]
pub struct Finding {
    pub visits: u32,
    /// For the side to move.
    pub value: f32,
    /// Above 0 for a proved win and below for a proved loss, the further the sooner.
    pub proof: i16,
}

pub trait Forest: Send + Sync {
    /// Starts on unfinished games. With `reuse`, one that is a move or two past a game of the last
    /// search keeps what was found. `noise` is empty, or has a weight for each column of each game.
    fn start(&mut self, games: &[Box<[Column]>], reuse: bool, noise: Vec<f32>, noise_share: f32);
    /// The leaves that the network must see next, which may be none. `None` ends the search.
    fn gather(&mut self) -> Option<Observations>;
    /// Takes a row of priors and a value for each of those leaves.
    fn absorb(&mut self, priors: &[f32], values: &[f32]) -> Result<(), AnswerError>;
    /// A finding for each column of each game.
    fn findings(&self) -> Vec<Finding>;
    /// Forgets all that the network has said.
    fn clear(&mut self);
}

pub fn forest(rules: Rules, settings: Settings) -> Box<dyn Forest> {
    with_empty_position!(rules, 2, |empty| Box::new(Searches {
        rules,
        settings,
        empty,
        order: rules.columns_from_centre().collect(),
        cache: Cache::new(settings.cache_size, rules.columns()),
        trees: Vec::new(),
        left: Vec::new(),
        noise: Vec::new(),
        noise_share: 0.0,
        leaves: Vec::new(),
        waiting: Vec::new(),
        rows: HashMap::new(),
    }))
}

struct Searches<P> {
    rules: Rules,
    settings: Settings,
    empty: P,
    order: Vec<Column>,
    cache: Cache,
    trees: Vec<Tree<P>>,
    /// The simulations that each tree has yet to start; `None` until its root has its priors.
    left: Vec<Option<u32>>,
    noise: Vec<f32>,
    noise_share: f32,
    /// The key and the open columns of each row of the batch.
    leaves: Vec<(u128, ColumnSet)>,
    /// Each tree that waits for the batch, and its row.
    waiting: Vec<(usize, usize)>,
    /// The row of each key, since trees often reach the same leaf.
    rows: HashMap<u128, usize>,
}

fn in_order(order: &[Column], open: ColumnSet) -> impl Iterator<Item = Column> + Clone {
    order.iter().copied().filter(move |&column| open.contains(column))
}

impl<P: Position> Searches<P> {
    /// Simulates until each of these trees is done or needs the network, or the stint is over.
    /// Says whether the stint was enough.
    fn grow(&mut self, trees: Range<usize>, seen: &mut Observations) -> bool {
        let mut growing: ArrayVec<usize, ABREAST> = trees.collect();
        for _ in 0..STINT {
            growing.retain(|&mut index| self.begin(index));
            let mut descending = growing.take();
            let mut leaves = ArrayVec::<_, ABREAST>::new();
            while !descending.is_empty() {
                descending.retain(|&mut index| {
                    let tree = &mut self.trees[index];
                    match tree.descend(&self.settings) {
                        Step::Inner => return true,
                        Step::Proved => growing.push(index),
                        Step::Leaf => {
                            let key = tree.reached.key();
                            self.cache.prefetch(key);
                            leaves.push((index, key));
                        }
                    }
                    false
                });
            }
            for (index, key) in leaves {
                if self.expand_or_wait(index, key, seen) {
                    growing.push(index);
                }
            }
            if growing.is_empty() {
                return true;
            }
        }
        false
    }

    /// Starts the tree's next simulation, if it has one left.
    #[inline]
    fn begin(&mut self, index: usize) -> bool {
        let (tree, left, columns) =
            (&mut self.trees[index], &mut self.left[index], self.order.len());
        if left.is_none() && !tree.moves().is_empty() {
            if let Some(noise) = self.noise.chunks(columns).nth(index) {
                tree.add_noise(noise, self.noise_share);
            }
            if self.settings.minimax {
                tree.prove_wins();
            }
            let kept: u32 = tree.moves().iter().map(|node| node.visits).sum();
            let wanted = self.settings.simulations.saturating_sub(kept);
            tree.reserve(wanted as usize * columns);
            *left = Some(wanted);
        }
        match left {
            Some(0) => return false,
            Some(left) => *left -= 1,
            None => {}
        }
        tree.begin();
        true
    }

    /// Says whether the cache had the tree's leaf. If not, the leaf joins the batch.
    #[inline]
    fn expand_or_wait(&mut self, index: usize, key: u128, seen: &mut Observations) -> bool {
        let tree = &mut self.trees[index];
        let open = tree.reached.open_columns();
        if let Some(answer) = self.cache.get(key) {
            tree.expand(in_order(&self.order, open), answer, &self.settings);
            return true;
        }
        let next = self.leaves.len();
        let row = if self.cache.is_on() { *self.rows.entry(key).or_insert(next) } else { next };
        if row == next {
            self.leaves.push((key, open));
            seen.add(&tree.reached);
        }
        self.waiting.push((index, row));
        false
    }

    fn check(&self, priors: &[f32], values: &[f32]) -> Result<(), AnswerError> {
        let columns = self.order.len();
        if values.len() != self.leaves.len() || priors.len() != values.len() * columns {
            return Err(AnswerError::Size);
        }
        for (row, (&value, (_, open))) in values.iter().zip(&self.leaves).enumerate() {
            for column in open.iter().map(Column::index) {
                let prior = priors[row * columns + column];
                // The limit keeps the sum of a row finite.
                if !(0.0..f32::MAX / 32.0).contains(&prior) {
                    return Err(AnswerError::Prior { row, column, prior });
                }
            }
            if !(0.0..=1.0 + ROUNDING).contains(&value.abs()) {
                return Err(AnswerError::Value { row, value });
            }
        }
        Ok(())
    }
}

impl<P: Position> Forest for Searches<P> {
    fn start(&mut self, games: &[Box<[Column]>], reuse: bool, noise: Vec<f32>, noise_share: f32) {
        let old = mem::take(&mut self.trees);
        let mut by_key: HashMap<u128, Vec<&Tree<P>>> = HashMap::new();
        for tree in old.iter().rev().filter(|_| reuse) {
            by_key.entry(tree.root.key()).or_default().push(tree);
        }
        for moves in games {
            let mut inherit = |back: usize| {
                let (before, since) = moves.split_at(moves.len().checked_sub(back)?);
                let trees = by_key.get_mut(&self.empty.clone().after(before).key())?;
                // Games that were alike each take a tree of their own, as their noise was their own.
                if trees.len() > 1 { trees.pop()? } else { trees[0] }.subtree(since)
            };
            let tree = inherit(1).or_else(|| inherit(2));
            self.trees.push(tree.unwrap_or_else(|| Tree::new(self.empty.clone().after(moves))));
        }
        (self.left, self.noise, self.noise_share) = (vec![None; games.len()], noise, noise_share);
        self.leaves.clear();
        self.waiting.clear();
    }

    fn gather(&mut self) -> Option<Observations> {
        self.leaves.clear();
        self.waiting.clear();
        self.rows.clear();
        let (mut seen, mut is_done) = (Observations::default(), true);
        seen.planes.reserve(self.trees.len() * 2 * self.rules.cells());
        for first in (0..self.trees.len()).step_by(ABREAST) {
            is_done &= self.grow(first..self.trees.len().min(first + ABREAST), &mut seen);
        }
        (!is_done || !self.waiting.is_empty()).then_some(seen)
    }

    fn absorb(&mut self, priors: &[f32], values: &[f32]) -> Result<(), AnswerError> {
        self.check(priors, values)?;
        let columns = self.order.len();
        let answer =
            |row: usize| (&priors[row * columns..][..columns], values[row].clamp(-1.0, 1.0));
        for abreast in self.waiting.chunks(ABREAST) {
            for &(index, row) in abreast {
                self.cache.prefetch(self.leaves[row].0);
                self.trees[index].prefetch_path();
            }
            for &(index, row) in abreast {
                let ((key, open), (priors, value)) = (self.leaves[row], answer(row));
                self.cache.put(key, priors, value);
                let open = in_order(&self.order, open);
                self.trees[index].expand(open, (priors, value), &self.settings);
            }
        }
        self.waiting.clear();
        Ok(())
    }

    fn findings(&self) -> Vec<Finding> {
        let columns = self.order.len();
        let mut findings = vec![Finding::default(); self.trees.len() * columns];
        for (tree, row) in self.trees.iter().zip(findings.chunks_mut(columns)) {
            for node in tree.moves() {
                let proof = node.proof().filter(|_| self.settings.minimax).unwrap_or(0);
                let value = node.value(&self.settings);
                row[node.column.index()] = Finding { visits: node.visits, value, proof };
            }
        }
        findings
    }

    fn clear(&mut self) {
        self.start(&[], false, Vec::new(), 0.0);
        self.cache.clear();
    }
}
