use std::time::Duration;

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Column, ColumnSet, Game, Host, Score};

use crate::{after, in_time};

/// What each column leads to, as far as that is proved. It grows a column at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    game: Game,
    scores: Vec<Option<Score>>,
}

impl Analysis {
    pub fn new(game: &Game) -> Self {
        Self::resumed(game, &[])
    }

    /// Goes on from the scores of an earlier analysis of `game`.
    pub fn resumed(game: &Game, scores: &[Option<Score>]) -> Self {
        let known = |column: Column| {
            scores.get(column.index()).copied()?.filter(|_| game.landing(column).is_ok())
        };
        Self { game: game.clone(), scores: game.rules().all_columns().map(known).collect() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For each column, its score for the side that plays it.
    pub fn scores(&self) -> &[Option<Score>] {
        &self.scores
    }

    /// The open columns that have no score yet, from the centre.
    pub fn unsolved(&self) -> Vec<Column> {
        let is_open = |&column: &Column| self.game.landing(column).is_ok();
        let columns = self.game.rules().columns_from_centre().filter(is_open);
        columns.filter(|column| self.scores[column.index()].is_none()).collect()
    }

    /// Spends up to `time` on one column.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        column: Column,
        time: Duration,
        host: &dyn Host,
    ) -> Result<(), SolverError> {
        let budget = Budget::new().with_time(time).with_host(host);
        let score = in_time(solver.solve(&after(&self.game, column)?, &budget))?;
        self.scores[column.index()] = score.map(|score| -score);
        Ok(())
    }

    /// The columns to play, with their score, once nothing unsolved could have a better outcome.
    /// While some columns are unsolved, one of them may still win sooner.
    pub fn best(&self) -> Option<(Score, ColumnSet)> {
        let top = *self.scores.iter().flatten().max()?;
        let columns = self.game.rules().all_columns();
        let best = columns.filter(|column| self.scores[column.index()] == Some(top));
        (top > Score::DRAW || self.unsolved().is_empty()).then(|| (top, best.collect()))
    }
}
