//! One PUCT tree, which stops at each new leaf until it is told what the network makes of it.

use std::ops::Range;

use connect4_machine::prefetch;
use connect4_rules::position::Position;
use connect4_rules::{Column, ColumnSet, Outcome, Rules};

/// A move that was never tried counts as this much worse than the network's value of the position.
const UNTRIED_PENALTY: f32 = 0.2;
/// How far a move's mean may stray from its minimax value. A mean takes in every bad move that
/// was tried beneath it, and alone would rank a narrow win below a safe draw.
const MARGIN: f32 = 0.3;
/// The proof of a move that wins at once. It is one less for each further ply.
const WIN: i16 = 1000;
const UNPROVED: i16 = i16::MIN;

#[derive(Clone, Copy)]
pub struct Settings {
    pub simulations: u32,
    pub exploration: f32,
    /// Whether proofs and minimax values are backed up beside the means.
    pub minimax: bool,
    pub cache_size: usize,
}

impl Settings {
    /// The most that one game's tree can take.
    pub fn tree_bytes(&self, rules: Rules) -> usize {
        self.most_nodes(rules) * size_of::<Node>()
    }

    fn most_nodes(&self, rules: Rules) -> usize {
        (self.simulations as usize + 1) * rules.columns()
    }
}

/// A move and the position after it. Every value is for the side that made the move.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub column: Column,
    pub visits: u32,
    prior: f32,
    mean: f32,
    /// The network's value.
    guess: f32,
    /// The value after the best reply, for which the guess stands while any reply is untried.
    minimax: f32,
    /// Above 0 for a win and below for a loss, the further the sooner.
    proof: i16,
    first_child: u32,
    child_count: u8,
}

impl Node {
    fn new(column: Column, prior: f32) -> Self {
        let (mean, guess, minimax, proof) = (0.0, 0.0, 0.0, UNPROVED);
        Self {
            column,
            visits: 0,
            prior,
            mean,
            guess,
            minimax,
            proof,
            first_child: 0,
            child_count: 0,
        }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    pub fn proof(&self) -> Option<i16> {
        (self.proof != UNPROVED).then_some(self.proof)
    }

    #[inline]
    pub fn value(&self, settings: &Settings) -> f32 {
        match self.proof {
            _ if !settings.minimax => self.mean,
            UNPROVED => self.mean.max(self.minimax - MARGIN).min(self.minimax + MARGIN),
            _ => self.minimax,
        }
    }
}

/// Where a simulation has come to.
pub(super) enum Step {
    Inner,
    /// It waits for [`Tree::expand`].
    Leaf,
    /// The result was known, and the simulation is over.
    Proved,
}

#[inline]
fn wins(position: &impl Position) -> ColumnSet {
    position.winning_columns(position.to_move())
}

pub(super) struct Tree<P> {
    pub root: P,
    /// The position at the end of the path.
    pub reached: P,
    /// The root is first, and the children of a node lie together.
    nodes: Vec<Node>,
    /// The nodes of the simulation under way.
    path: Vec<u32>,
}

impl<P: Position> Tree<P> {
    pub fn new(root: P) -> Self {
        Self::of(root, vec![Node::new(Column::FIRST, 1.0)])
    }

    fn of(root: P, nodes: Vec<Node>) -> Self {
        Self { reached: root.clone(), root, nodes, path: Vec::new() }
    }

    /// A copy of what was found beneath `moves`, if the search went there.
    pub fn subtree(&self, moves: &[Column]) -> Option<Self> {
        let child = |node: &Node, &column| {
            self.nodes[node.children()].iter().find(|child| child.column == column)
        };
        let top = moves.iter().try_fold(&self.nodes[0], child).filter(|top| top.child_count > 0)?;
        let (mut nodes, mut next) = (vec![*top], 0);
        while next < nodes.len() {
            let children = nodes[next].children();
            nodes[next].first_child = nodes.len() as u32;
            nodes.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        Some(Self::of(self.root.clone().after(moves), nodes))
    }

    /// The root's moves: none until the network has seen it.
    pub fn moves(&self) -> &[Node] {
        &self.nodes[self.nodes[0].children()]
    }

    /// Makes room for this many more nodes at once, where growing step by step would copy them.
    pub fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve_exact(nodes);
    }

    /// Gives `share` of the root's priors to `noise`, which has a weight for each column.
    pub fn add_noise(&mut self, noise: &[f32], share: f32) {
        let weight = |node: &Node| noise[node.column.index()];
        let total: f32 = self.moves().iter().map(weight).sum();
        let moves = self.nodes[0].children();
        for node in self.nodes[moves].iter_mut().filter(|_| total > 0.0) {
            node.prior += share * (weight(node) / total - node.prior);
        }
    }

    /// Finds the root's wins in one, which a low prior could hide from the search.
    pub fn prove_wins(&mut self) {
        let wins = wins(&self.root);
        for at in self.nodes[0].children() {
            if wins.contains(self.nodes[at].column) {
                (self.nodes[at].proof, self.nodes[at].minimax) = (WIN, 1.0);
                self.nodes[0].proof = 1 - WIN;
            }
        }
    }

    /// Starts a simulation, which [`Self::descend`] goes on with.
    #[inline]
    pub fn begin(&mut self) {
        self.reached.clone_from(&self.root);
        self.path.clear();
        self.path.push(0);
        self.prefetch_children(0);
    }

    /// Goes one move down. The next step's nodes are fetched while other trees take theirs.
    #[inline]
    pub fn descend(&mut self, settings: &Settings) -> Step {
        let parent = &self.nodes[self.last()];
        if parent.child_count == 0 {
            return Step::Leaf;
        }
        let at = self.select(parent, settings);
        self.path.push(at as u32);
        let node = &mut self.nodes[at];
        self.reached.play(node.column);
        if let Some(outcome) = self.reached.outcome() {
            (node.proof, node.minimax) =
                if outcome == Outcome::Draw { (0, 0.0) } else { (WIN, 1.0) };
        } else if settings.minimax && node.visits == 0 && !wins(&self.reached).is_empty() {
            (node.proof, node.minimax) = (1 - WIN, -1.0);
        }
        if node.proof != UNPROVED {
            let value = node.minimax;
            self.back_up(value, settings);
            return Step::Proved;
        }
        if node.child_count == 0 {
            return Step::Leaf;
        }
        self.prefetch_children(at);
        Step::Inner
    }

    #[inline]
    fn last(&self) -> usize {
        self.path[self.path.len() - 1] as usize
    }

    #[inline]
    fn prefetch_children(&self, at: usize) {
        // Two nodes are shorter than a cache line.
        self.nodes[self.nodes[at].children()].iter().step_by(2).for_each(prefetch);
    }

    /// Fetches what [`Self::expand`] will change.
    #[inline]
    pub fn prefetch_path(&mut self) {
        self.path.iter().for_each(|&at| prefetch(&self.nodes[at as usize]));
        self.nodes.spare_capacity_mut().iter().step_by(2).take(4).for_each(prefetch);
    }

    #[inline]
    fn select(&self, parent: &Node, settings: &Settings) -> usize {
        let children = &self.nodes[parent.children()];
        if parent.proof != UNPROVED {
            let best = children.iter().enumerate().rev().max_by_key(|(_, child)| child.proof);
            return parent.first_child as usize + best.map_or(0, |(index, _)| index);
        }
        let reach = settings.exploration * (parent.visits as f32).sqrt();
        let untried = -parent.guess - UNTRIED_PENALTY;
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for (index, child) in children.iter().enumerate() {
            let value = if child.visits == 0 { untried } else { child.value(settings) };
            let score = value + reach * child.prior / (1 + child.visits) as f32;
            let is_lost = settings.minimax && (UNPROVED + 1..0).contains(&child.proof);
            if score > highest && !is_lost {
                (best, highest) = (index, score);
            }
        }
        parent.first_child as usize + best
    }

    /// Ends a simulation with the network's answer. Of equal moves, the earlier of `columns` leads.
    #[inline]
    pub fn expand(
        &mut self,
        columns: impl Iterator<Item = Column> + Clone,
        (priors, value): (&[f32], f32),
        settings: &Settings,
    ) {
        let prior = |column: Column| priors[column.index()];
        let (first, total) = (self.nodes.len(), columns.clone().map(prior).sum::<f32>());
        self.nodes.extend(columns.map(|column| Node::new(column, prior(column) / total)));
        let count = self.nodes.len() - first;
        if total == 0.0 {
            self.nodes[first..].iter_mut().for_each(|node| node.prior = 1.0 / count as f32);
        }
        let at = self.last();
        let leaf = &mut self.nodes[at];
        (leaf.first_child, leaf.child_count) = (first as u32, count as u8);
        (leaf.guess, leaf.minimax) = (-value, -value);
        self.back_up(-value, settings);
    }

    #[inline]
    fn back_up(&mut self, mut value: f32, settings: &Settings) {
        let mut has_changed = settings.minimax;
        for step in (0..self.path.len()).rev() {
            let at = self.path[step] as usize;
            if has_changed && step + 1 < self.path.len() {
                has_changed = self.settle(at);
            }
            let node = &mut self.nodes[at];
            node.visits += 1;
            node.mean += (value - node.mean) / node.visits as f32;
            value = -value;
        }
    }

    /// Takes a node's minimax value and proof from its children. Says whether either has changed.
    #[inline]
    fn settle(&mut self, at: usize) -> bool {
        let node = self.nodes[at];
        let (mut best, mut best_proof, mut is_open) = (-1.0_f32, UNPROVED, false);
        for child in &self.nodes[node.children()] {
            best = best.max(if child.visits == 0 { -node.guess } else { child.minimax });
            best_proof = best_proof.max(child.proof);
            is_open |= child.proof == UNPROVED;
        }
        let is_proved = best_proof > 0 || !is_open;
        let proof = if is_proved { best_proof.signum() - best_proof } else { UNPROVED };
        (self.nodes[at].minimax, self.nodes[at].proof) = (-best, proof);
        (node.minimax, node.proof) != (-best, proof)
    }
}
