//! Finds a position's score by putting questions to workers, one for each thread.

mod together;
mod windows;
mod worker;

use std::sync::Arc;

use connect4_rules::bitboard::{Layout, UpToTen};
use connect4_rules::{Bounds, Game, Node, Rules};

use self::worker::{POLL_INTERVAL, Question, Worker};
use crate::cpu::Searchable;
use crate::guide::Guide;
use crate::meter::Meter;
use crate::order::Orderer;
use crate::search::{Proof, Recorder, canonical};
use crate::table::Memory;
use crate::{SolverError, SolverOptions};

/// A question that takes this many nodes is asked again with the guide, all the threads and the
/// shared table. On easier ones, those take longer to warm up than they save.
const HARD: u64 = 5 * POLL_INTERVAL;
/// Fewer nodes than this leave too little in the move orderer's history to be worth clearing.
const NODES_TO_FORGET: u64 = 100;
/// More threads than this only get in each other's way.
const MAX_THREADS: usize = 256;

/// A [`Searcher`] for whichever geometry.
pub trait AnySearcher: Send + Sync {
    /// Narrows what is `known` of the score of an unfinished game. That settles it as far as `range`
    /// cares, unless the meter stops the search.
    fn bound(&mut self, game: &Game, known: Bounds, range: Bounds, meter: &mut Meter<'_>)
    -> Bounds;
    fn nodes(&self) -> u64;
    fn threads(&self) -> usize;
    fn fork(&self) -> Box<dyn AnySearcher>;
    /// Takes in what an earlier search has recorded.
    fn restore(&mut self, proof: Proof);
    fn record_with(&mut self, recorder: Box<Recorder>);
    /// Returns to the state of a new searcher, and gives its move orderer to be changed.
    fn forget(&mut self) -> &mut Orderer;
}

/// How the solver lays out the board of `rules`, if it takes them.
pub fn layout(rules: Rules) -> Result<Layout, SolverError> {
    if rules.seats() != 2 {
        return Err(SolverError::TooManySeats(rules.seats()));
    }
    Layout::of(rules).ok_or(SolverError::BoardTooLarge(rules))
}

pub fn searcher(
    rules: Rules,
    options: &SolverOptions,
) -> Result<Box<dyn AnySearcher>, SolverError> {
    Ok(match layout(rules)? {
        Layout::Standard(geometry) => Box::new(Searcher::new(geometry, options)?),
        Layout::Narrow(geometry) => Box::new(Searcher::new(geometry, options)?),
        // Shifts of two words cost far less when they are constants.
        Layout::Wide(_) if let Some(geometry) = UpToTen::new(rules) => {
            Box::new(Searcher::new(geometry, options)?)
        }
        Layout::Wide(geometry) => Box::new(Searcher::new(geometry, options)?),
    })
}

/// Scores positions by putting questions to its workers.
pub struct Searcher<G: Searchable> {
    pub leader: Worker<G>,
    shared: Arc<Memory>,
    /// Set for good by the first hard question.
    uses_shared: bool,
    /// Made when a question first needs them.
    helpers: Vec<Worker<G>>,
    threads: usize,
    nodes: u64,
    nodes_when_forgetting: u64,
    recorder: Option<Box<Recorder>>,
    /// How far an earlier search has come with the positions that it was asked about.
    restored_roots: Vec<Proof>,
}

impl<G: Searchable> Searcher<G> {
    pub fn new(geometry: G, options: &SolverOptions) -> Result<Self, SolverError> {
        Ok(Self {
            shared: Arc::new(Memory::shared(geometry, options.memory)?),
            leader: Worker::new(
                geometry,
                options.instructions,
                Memory::small(geometry, options.memory),
                Guide::new(geometry, options.memory),
            ),
            uses_shared: false,
            helpers: Vec::new(),
            threads: options.threads.min(MAX_THREADS),
            nodes: 0,
            nodes_when_forgetting: 0,
            recorder: None,
            restored_roots: Vec::new(),
        })
    }

    /// A bound that tells whether the score reaches `beta`, unless the meter stops the search.
    pub fn ask(
        &mut self,
        node: Node<G::Word>,
        beta: i32,
        known: Bounds,
        meter: &mut Meter<'_>,
    ) -> Option<i32> {
        match self.attempt(node, beta, known, false, meter) {
            None if !meter.is_stopped() => self.attempt(node, beta, known, true, meter),
            value => value,
        }
    }

    /// Unless the question `is_hard`, this also gives up once it turns out to be.
    pub fn attempt(
        &mut self,
        node: Node<G::Word>,
        beta: i32,
        known: Bounds,
        is_hard: bool,
        meter: &mut Meter<'_>,
    ) -> Option<i32> {
        self.uses_shared |= is_hard;
        let question = Question {
            node,
            beta,
            shared: self.uses_shared.then_some(&self.shared),
            is_guided: is_hard,
            claims: None,
            recorder: self.recorder.as_deref(),
        };
        let nodes_left = meter.nodes_left();
        // Short questions add up, so the first poll keeps to the rhythm of all the nodes so far.
        let first_poll = (POLL_INTERVAL - self.nodes % POLL_INTERVAL).min(nodes_left);
        let poll = &mut |nodes: u64| {
            let goes_on = !meter.check(nodes, known) && (is_hard || nodes < HARD);
            goes_on.then(|| (nodes + POLL_INTERVAL).min(nodes_left))
        };
        let answer = if is_hard && self.threads > 1 {
            self.helpers.resize_with(self.threads - 1, || self.leader.sibling());
            together::ask_together(&mut self.leader, &mut self.helpers, question, poll)
        } else {
            self.leader.ask(question, first_poll, poll)
        };
        meter.spend(answer.nodes);
        self.nodes += answer.nodes;
        answer.value
    }
}

impl<G: Searchable> AnySearcher for Searcher<G> {
    fn bound(
        &mut self,
        game: &Game,
        known: Bounds,
        range: Bounds,
        meter: &mut Meter<'_>,
    ) -> Bounds {
        let node = match Node::root(self.leader.geometry, game) {
            Ok(node) => node,
            Err(score) => return Bounds::exact(score),
        };
        if self.nodes - self.nodes_when_forgetting > NODES_TO_FORGET {
            self.leader.orderer.forget();
            self.nodes_when_forgetting = self.nodes;
        }
        let (geometry, mut known, mut spent) = (self.leader.geometry, known.and(node.range()), 0);
        for root in self.restored_roots.iter().filter(|root| root.key_in(geometry) == node.key()) {
            (known, spent) = (known.and(root.bounds), root.nodes);
        }
        while known.clamped(range).is_open() && !meter.is_stopped() {
            let looks_lost =
                || self.leader.guide.as_ref().is_some_and(|guide| guide.looks_lost(&node));
            let beta = windows::next_beta(known.clamped(range), node.empty, spent, looks_lost);
            let nodes_before = self.nodes;
            let Some(value) = self.ask(node, beta, known, meter) else { break };
            known = known.and(Bounds::from_search(value, beta));
            spent = spent.saturating_add(self.nodes - nodes_before);
            if let Some(record) = &self.recorder {
                record(Proof { is_root: true, ..Proof::new(geometry, &node, known, spent) });
            }
        }
        known
    }

    fn restore(&mut self, proof: Proof) {
        let geometry = self.leader.geometry;
        let key = canonical(geometry, proof.key_in(geometry), proof.empty);
        // Which table a node is looked up in depends on the question.
        for memory in [&*self.shared, &self.leader.small] {
            memory.table().slot(geometry, key).store(proof.bounds, proof.nodes);
        }
        self.restored_roots.extend(proof.is_root.then_some(proof));
        self.uses_shared = true;
    }

    fn record_with(&mut self, recorder: Box<Recorder>) {
        self.recorder = Some(recorder);
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn threads(&self) -> usize {
        self.threads
    }

    fn forget(&mut self) -> &mut Orderer {
        Arc::get_mut(&mut self.shared).expect("training never forks").clear();
        self.leader.small.clear();
        self.leader.orderer.forget();
        self.leader.guide.iter_mut().for_each(Guide::forget);
        self.uses_shared = true;
        &mut self.leader.orderer
    }

    fn fork(&self) -> Box<dyn AnySearcher> {
        let shared = Arc::clone(&self.shared);
        Box::new(Self {
            leader: self.leader.sibling(),
            shared,
            uses_shared: self.uses_shared,
            helpers: Vec::new(),
            threads: 1,
            nodes: 0,
            nodes_when_forgetting: 0,
            recorder: None,
            restored_roots: Vec::new(),
        })
    }
}
