use connect4_machine::Claims;
use connect4_rules::Node;

use crate::children::{Children, column_masks};
use crate::cpu::{InstructionSet, Searchable};
use crate::guide::Guide;
use crate::lanes::ByColumn;
use crate::order::Orderer;
use crate::search::{Clock, Path, Recorder, Search};
use crate::table::Memory;

/// The nodes between two looks at the clock and the stop signal: under a millisecond's worth.
pub const POLL_INTERVAL: u64 = 4096;

/// Is the score of `node` at least `beta`?
#[derive(Clone, Copy)]
pub struct Question<'a, W> {
    pub node: Node<W>,
    pub beta: i32,
    /// Without it, the worker's own table takes every node.
    pub shared: Option<&'a Memory>,
    pub is_guided: bool,
    pub claims: Option<&'a Claims>,
    pub recorder: Option<&'a Recorder>,
}

#[derive(Clone, Copy)]
pub struct Answer {
    /// A bound that decides the question, unless the search was stopped.
    pub value: Option<i32>,
    pub nodes: u64,
}

/// What one thread keeps from search to search.
pub struct Worker<G: Searchable> {
    pub geometry: G,
    pub instructions: InstructionSet,
    pub orderer: Orderer,
    pub guide: Option<Guide>,
    pub small: Memory,
    columns: ByColumn<G::Word>,
    stack: Vec<Children<G::Word>>,
    #[cfg(feature = "training")]
    pub finished: Option<Vec<crate::search::Finished<G::Word>>>,
}

impl<G: Searchable> Worker<G> {
    pub fn new(
        geometry: G,
        instructions: InstructionSet,
        small: Memory,
        guide: Option<Guide>,
    ) -> Self {
        Self {
            geometry,
            instructions,
            orderer: Orderer::new(geometry),
            guide,
            small,
            columns: column_masks(geometry),
            stack: vec![Children::new(); geometry.cells() as usize + 1],
            #[cfg(feature = "training")]
            finished: None,
        }
    }

    /// A fresh worker of the same kind.
    pub fn sibling(&self) -> Self {
        Self::new(self.geometry, self.instructions, self.small.blank_copy(), self.guide.clone())
    }

    /// Searches, calling `poll` at `first_poll` nodes and then whenever it asks.
    pub fn ask(
        &mut self,
        question: Question<'_, G::Word>,
        first_poll: u64,
        poll: &mut dyn FnMut(u64) -> Option<u64>,
    ) -> Answer {
        let mut search = Search {
            geometry: self.geometry,
            columns: &self.columns,
            stack: &mut self.stack,
            orderer: &mut self.orderer,
            tables: [self.small.table(), question.shared.unwrap_or(&self.small).table()],
            guide: self.guide.as_ref().filter(|_| question.is_guided),
            stake: f32::MAX,
            path: Path::default(),
            claims: question.claims,
            nodes: 0,
            clock: Clock { next_poll: first_poll, poll },
            recorder: question.recorder,
            stopped: false,
            #[cfg(feature = "training")]
            finished: self.finished.as_mut(),
        };
        let value = self.instructions.search(&mut search, question.node, question.beta);
        Answer { value: (!search.stopped).then_some(value), nodes: search.nodes }
    }
}
