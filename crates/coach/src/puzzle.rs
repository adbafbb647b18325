//! Playing a puzzle out. One rule picks the defence, for the solution and for the play alike.

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, ColumnSet, Game, Score};

use crate::most_central;

/// What came of a move in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Whether no move wins sooner.
    pub is_right: bool,
    pub score: Score,
    /// The defence against a right move that does not end the game.
    pub reply: Option<Column>,
}

pub fn attempt(
    solver: &mut Solver,
    game: &Game,
    column: Column,
    budget: &Budget<'_>,
) -> Result<Attempt, SolverError> {
    let review = solver.review_move(game, column, budget)?;
    let is_right = review.verdict() == Verdict::Best;
    let reply = if is_right { best_move(solver, &game.after(column)?, budget)? } else { None };
    Ok(Attempt { is_right, score: review.score(), reply })
}

/// Perfect play to the end of the game, with the defence that [`attempt`] plays.
pub fn solution(
    solver: &mut Solver,
    game: &Game,
    budget: &Budget<'_>,
) -> Result<Vec<Column>, SolverError> {
    let mut line = game.clone();
    while let Some(column) = best_move(solver, &line, budget)? {
        line.play(column)?;
    }
    Ok(line.moves()[game.ply()..].to_vec())
}

/// A side that is lost either way still blocks what can be blocked, as a person would.
pub(crate) fn best_move(
    solver: &mut Solver,
    game: &Game,
    budget: &Budget<'_>,
) -> Result<Option<Column>, SolverError> {
    if game.is_over() {
        return Ok(None);
    }
    let (_, best) = solver.best_columns(game, budget)?;
    let threats = game.winning_columns(game.rules().seat_after(game.to_move()));
    let blocks: ColumnSet = best.iter().filter(|&column| threats.contains(column)).collect();
    Ok(most_central(game, blocks).or_else(|| most_central(game, best)))
}
