//! One game of a match, with every line that was played in it.

use connect4_engine::Column;

use crate::step::{Step, TimedStep};
use crate::tree::{NodeId, ROOT, Tree};
use crate::{Refusal, Situation};

pub(crate) const MOST_STEPS: usize = 5000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    start: Situation,
    pub(crate) tree: Tree<TimedStep>,
    /// The node on the board.
    pub(crate) cursor: NodeId,
    /// The end of the line that was played last, which is the one that counts.
    pub(crate) last: NodeId,
}

/// A line that leaves the one on show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// Its end.
    pub node: NodeId,
    /// The number of moves that it shares with the line on show.
    pub shared: usize,
    pub situation: Situation,
}

impl Round {
    pub(crate) fn new(start: Situation) -> Self {
        Self { start, tree: Tree::new(), cursor: ROOT, last: ROOT }
    }

    /// How the line that counts stands at its end.
    pub fn result(&self) -> Situation {
        self.situation(self.last)
    }

    /// Whether the board shows the end of the line that counts.
    pub fn is_at_end(&self) -> bool {
        self.cursor == self.last
    }

    /// Whether anything has happened in this game.
    pub fn has_begun(&self) -> bool {
        self.tree.len() > 0
    }

    /// Each move of the line through the cursor, undone ones included, with the node that shows
    /// it. The opening's moves have none.
    pub fn line(&self) -> Vec<(Column, Option<NodeId>)> {
        let given = self.start.game().moves().iter().map(|&column| (column, None));
        let played = self.tree.path(self.line_end()).into_iter().filter_map(|node| {
            let Step::Move(number) = self.tree.value(node).step else { return None };
            Some((Column::from_number(number)?, Some(node)))
        });
        given.chain(played).collect()
    }

    /// The lines that branch off the line through the cursor.
    pub fn variations(&self) -> Vec<Variation> {
        let variation = |branch| {
            let node = self.end_after(branch);
            let shared = self.situation(self.tree.parent(branch).unwrap_or(ROOT)).game().ply();
            Variation { node, shared, situation: self.situation(node) }
        };
        self.tree.branches(self.line_end()).into_iter().map(variation).collect()
    }

    /// The number of lines besides the one that counts.
    pub fn variation_count(&self) -> usize {
        self.tree.leaves().filter(|&leaf| leaf != self.last).count()
    }

    /// Every line that was ever played, besides the one that counts.
    pub fn other_lines(&self) -> impl Iterator<Item = Variation> {
        let counted = self.result();
        self.tree.leaves().filter(|&leaf| leaf != self.last).map(move |node| {
            let situation = self.situation(node);
            let pairs = situation.game().moves().iter().zip(counted.game().moves());
            let shared = pairs.take_while(|(own, other)| own == other).count();
            Variation { node, shared, situation }
        })
    }

    pub(crate) fn situation(&self, node: NodeId) -> Situation {
        self.replay(node).expect("a round holds only steps that were taken")
    }

    pub(crate) fn replay(&self, node: NodeId) -> Result<Situation, Refusal> {
        let mut situation = self.start.clone();
        self.tree.path(node).iter().try_for_each(|&node| situation.take(self.tree.value(node)))?;
        Ok(situation)
    }

    /// The nodes of the line through the cursor, from the root, and whom each waits for.
    pub(crate) fn turns(&self) -> Vec<(NodeId, Option<usize>)> {
        let mut situation = self.start.clone();
        let mut turns = vec![(ROOT, situation.actor())];
        for node in self.tree.path(self.line_end()) {
            situation
                .take(self.tree.value(node))
                .expect("a round holds only steps that were taken");
            turns.push((node, situation.actor()));
        }
        turns
    }

    /// The node after the cursor, if the line that counts goes on from there.
    pub(crate) fn next_on_line(&self) -> Option<NodeId> {
        self.tree
            .path(self.last)
            .into_iter()
            .find(|&node| self.tree.parent(node) == Some(self.cursor))
    }

    /// Takes a step at the cursor, and makes the line that counts end there.
    pub(crate) fn take(&mut self, timed: TimedStep) -> Result<(), Refusal> {
        self.situation(self.cursor).take(&timed)?;
        self.cursor = match self.tree.child(self.cursor, |known| known.step == timed.step) {
            Some(known) => known,
            // The one step of slack lets a full game still be ended.
            None if self.tree.len() >= MOST_STEPS + usize::from(timed.step.ends_the_game()) => {
                return Err(Refusal::TreeFull { most: MOST_STEPS });
            }
            None => self.tree.add(self.cursor, timed),
        };
        self.last = self.cursor;
        Ok(())
    }

    fn line_end(&self) -> NodeId {
        self.end_after(self.cursor)
    }

    /// The end of the line that counts if it passes `node`, and else of the newest one that does.
    fn end_after(&self, node: NodeId) -> NodeId {
        if node == ROOT || self.tree.path(self.last).contains(&node) {
            self.last
        } else {
            self.tree.newest_leaf(node)
        }
    }
}
