use arrayvec::ArrayVec;

use super::{PlayerError, PlayerErrorKind};
use crate::{Column, ColumnSet, Outlook, Rules};

const MAX_LINE: usize = 42;

/// What a player thinks of its position, from the mover's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The search proved this result.
    Proven(Outlook),
    /// A guess on the scale of a chess engine's centipawns: 0 is level, and more is better.
    Estimate(i32),
}

/// A player's answer: columns, best first, and whatever it knows of its search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// Never empty.
    ranking: ArrayVec<Column, { Rules::MAX_SIDE }>,
    line: ArrayVec<Column, MAX_LINE>,
    evaluation: Option<Evaluation>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl Decision {
    /// The decision to play `column`.
    #[inline]
    pub fn new(column: Column) -> Self {
        let mut ranking = ArrayVec::new();
        ranking.push(column);
        Self { ranking, line: ArrayVec::new(), evaluation: None, depth: None, nodes: None }
    }

    /// The decision to play the first of `columns`. Repeats are dropped; no column is an error.
    #[inline]
    pub fn ranked(columns: impl IntoIterator<Item = Column>) -> Result<Self, PlayerError> {
        let mut columns = columns.into_iter();
        let best = columns.next().ok_or(PlayerErrorKind::NoMove)?;
        let mut decision = Self::new(best);
        let mut seen = ColumnSet::from_iter([best]);
        for column in columns {
            if !seen.contains(column) {
                seen.insert(column);
                decision.ranking.push(column);
            }
        }
        Ok(decision)
    }

    /// Adds the player's opinion of the position.
    #[must_use]
    pub fn with_evaluation(self, evaluation: Evaluation) -> Self {
        Self { evaluation: Some(evaluation), ..self }
    }

    /// Adds the depth searched, in plies.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Adds the number of positions searched; for MCTS, of simulations.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Adds the play that is expected, starting with this move. A very long line is cut short.
    #[must_use]
    pub fn with_line(self, line: impl IntoIterator<Item = Column>) -> Self {
        Self { line: line.into_iter().take(MAX_LINE).collect(), ..self }
    }

    /// The column to play.
    #[inline]
    pub fn column(&self) -> Column {
        self.ranking[0]
    }

    /// The columns that the player considered, best first.
    pub fn ranking(&self) -> &[Column] {
        &self.ranking
    }

    /// The player's opinion of the position.
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.evaluation
    }

    /// The depth searched, in plies.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The number of positions searched; for MCTS, of simulations.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The play that is expected; empty if the player did not say.
    pub fn line(&self) -> &[Column] {
        &self.line
    }
}
