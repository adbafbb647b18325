//! Lines that somebody has explored for both sides, outside any match.

use connect4_engine::Column;

use crate::tree::{NodeId, ROOT, Tree};

const MOST_MOVES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an analysis holds {MOST_MOVES} moves at most")]
pub struct StudyError;

/// A tree of variations, all from the empty board of one set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study(Tree<Column>);

impl Study {
    /// The study that [`Study::lines`] was taken from.
    pub fn from_lines<'l>(
        lines: impl IntoIterator<Item = &'l [Column]>,
    ) -> Result<Self, StudyError> {
        let mut study = Self(Tree::new());
        lines.into_iter().try_for_each(|line| study.add(line))?;
        Ok(study)
    }

    /// Every line to its end, from the oldest.
    pub fn lines(&self) -> Vec<Vec<Column>> {
        self.0.leaves().map(|leaf| self.moves_to(leaf)).collect()
    }

    /// Plays `column` after `ply` moves of `line`, keeps both lines, and gives the one to show.
    pub fn play(
        &mut self,
        line: &[Column],
        ply: usize,
        column: Column,
    ) -> Result<Vec<Column>, StudyError> {
        self.add(line)?;
        if line.get(ply) == Some(&column) {
            return Ok(line.to_vec());
        }
        let played = [&line[..ply.min(line.len())], &[column]].concat();
        self.add(&played)?;
        Ok(self.continued(&played))
    }

    /// `moves`, and after them the newest line that the study has from there.
    pub fn continued(&self, moves: &[Column]) -> Vec<Column> {
        match self.follow(moves) {
            (node, known) if known == moves.len() => self.moves_to(self.0.newest_leaf(node)),
            _ => moves.to_vec(),
        }
    }

    /// The lines that branch off `line`, each with the number of moves that the two share.
    pub fn variations(&self, line: &[Column]) -> Vec<(usize, Vec<Column>)> {
        let variation =
            |branch| (self.0.path(branch).len() - 1, self.moves_to(self.0.newest_leaf(branch)));
        self.0.branches(self.follow(line).0).into_iter().map(variation).collect()
    }

    /// The study without the lines that start with `moves`. What they share with others stays.
    #[must_use]
    pub fn without(&self, moves: &[Column]) -> Self {
        let mut lines = self.lines();
        for line in lines.iter_mut().filter(|line| line.starts_with(moves)) {
            line.truncate(moves.len().saturating_sub(1));
        }
        Self::from_lines(lines.iter().map(Vec::as_slice)).expect("the study has not grown")
    }

    fn add(&mut self, line: &[Column]) -> Result<(), StudyError> {
        let (node, known) = self.follow(line);
        if self.0.len() + line.len() - known > MOST_MOVES {
            return Err(StudyError);
        }
        line[known..].iter().fold(node, |node, &column| self.0.add(node, column));
        Ok(())
    }

    /// The last node of `moves` that the study has, and the number of moves up to it.
    fn follow(&self, moves: &[Column]) -> (NodeId, usize) {
        let mut found = (ROOT, 0);
        while let Some(node) = self.0.child(found.0, |column| Some(column) == moves.get(found.1)) {
            found = (node, found.1 + 1);
        }
        found
    }

    fn moves_to(&self, node: NodeId) -> Vec<Column> {
        self.0.path(node).into_iter().map(|node| *self.0.value(node)).collect()
    }
}
