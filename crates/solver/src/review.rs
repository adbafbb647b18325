use std::fmt;

use connect4_rules::{Bounds, Budget, Column, ColumnSet, Game, Score};

use super::meter::Meter;
use super::{Solver, SolverError};
use crate::solver::stopped_at;

/// How a move compares with perfect play, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// No move is better.
    Best,
    /// The outcome is the same, but the win is slower or the loss quicker.
    Inaccuracy,
    /// A win became a draw, or a draw a loss.
    Mistake,
    /// A win became a loss.
    Blunder,
}

impl Verdict {
    /// The verdict on a move worth `score`, where the best was worth `best`.
    pub fn of(score: Score, best: Score) -> Self {
        match best.value().signum() - score.value().signum() {
            _ if score >= best => Self::Best,
            0 => Self::Inaccuracy,
            1 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// One move judged against perfect play. Scores are from the mover's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveReview {
    ply: usize,
    column: Column,
    score: Score,
    best_score: Score,
    best_columns: ColumnSet,
}

impl MoveReview {
    /// The move's number in the game, counted from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The column played.
    pub fn column(&self) -> Column {
        self.column
    }

    /// How the move compares with the best.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.score, self.best_score)
    }

    /// What the move is worth.
    pub fn score(&self) -> Score {
        self.score
    }

    /// What the best move is worth.
    pub fn best_score(&self) -> Score {
        self.best_score
    }

    /// Every column that is worth the best score.
    pub fn best_columns(&self) -> ColumnSet {
        self.best_columns
    }
}

impl Solver {
    /// Judges playing `column` in `game`.
    ///
    /// A whole game is reviewed quickest from its last move back, since each answer helps the next.
    pub fn review_move(
        &mut self,
        game: &Game,
        column: Column,
        budget: &Budget<'_>,
    ) -> Result<MoveReview, SolverError> {
        game.landing(column)?;
        let meter = &mut Meter::new(budget);
        let (best_score, best_columns) = self.score_and_best(game, meter)?;
        let score = if best_columns.contains(column) {
            best_score
        } else {
            let worse = Bounds { upper: i32::from(best_score.value()) - 1, ..Bounds::ANY };
            self.bound_move(game, column, worse, meter)?
                .within(worse)
                .ok_or(stopped_at(best_score))?
        };
        Ok(MoveReview { ply: game.ply() + 1, column, score, best_score, best_columns })
    }
}
