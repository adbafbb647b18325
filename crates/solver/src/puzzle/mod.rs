//! Makes puzzles: positions in which the side to move wins, with one first move only.

mod candidates;
#[cfg(test)]
mod tests;

use core::time::Duration;

use connect4_rules::{Budget, Column, Game, Outlook, Rng, Score};

use crate::{Solver, SolverError};

/// The games that are searched for a puzzle before giving up.
const MAX_GAMES: usize = 20_000;

/// A position with exactly one winning move: after any other, the opponent can draw or win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    game: Game,
    solution: Column,
    win_in: usize,
}

/// Why there is no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The position has this many winning moves, and not one.
    #[error("a puzzle has one winning move, and this position has {0}")]
    WinningMoves(usize),
    /// No puzzle of this length turned up, as on a board that is too small for one.
    #[error("found no puzzle with a win in {0} on this board")]
    NotFound(usize),
    /// The budget ran out, or the host asked to stop.
    #[error("stopped before a puzzle was found")]
    Stopped,
    /// The solver cannot answer.
    #[error(transparent)]
    Solver(SolverError),
}

impl From<SolverError> for PuzzleError {
    fn from(error: SolverError) -> Self {
        match error {
            SolverError::Stopped { .. } => Self::Stopped,
            _ => Self::Solver(error),
        }
    }
}

impl Puzzle {
    /// Makes a puzzle on the solver's board that takes `win_in` of the winner's moves.
    ///
    /// It comes from a plausible game, and its solution is never a forced block. The same `seed`
    /// gives the same puzzle within one version of this crate.
    pub fn generate(
        solver: &mut Solver,
        win_in: usize,
        seed: u64,
        budget: &Budget<'_>,
    ) -> Result<Self, PuzzleError> {
        let mut inquiry = Inquiry::new(solver, budget);
        let mut rng = Rng::new(seed);
        for _ in 0..MAX_GAMES {
            // The solver looks at the budget only when it is asked, which it may never be.
            if budget.host().should_stop() || inquiry.remaining().time() == Some(Duration::ZERO) {
                return Err(PuzzleError::Stopped);
            }
            for game in candidates::of_one_game(inquiry.solver.rules(), &mut rng) {
                if !inquiry.wins_within(&game, win_in)? {
                    continue;
                }
                if inquiry.wins_within(&game, win_in - 1)? {
                    continue;
                }
                if let [solution] = inquiry.winning_moves(&game, 2)?[..] {
                    return Ok(Self { game, solution, win_in });
                }
            }
        }
        Err(PuzzleError::NotFound(win_in))
    }

    /// The puzzle that `game` poses, if it poses one.
    pub fn from_game(
        solver: &mut Solver,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<Self, PuzzleError> {
        let mut inquiry = Inquiry::new(solver, budget);
        let winning = inquiry.winning_moves(game, usize::MAX)?;
        let score = inquiry.solver.solve(game, &inquiry.remaining())?;
        match (&winning[..], score.outlook(game)) {
            (&[solution], Outlook::Win(win_in)) => {
                Ok(Self { game: game.clone(), solution, win_in })
            }
            _ => Err(PuzzleError::WinningMoves(winning.len())),
        }
    }

    /// The position to solve.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The only winning move.
    pub fn solution(&self) -> Column {
        self.solution
    }

    /// The winner's moves against the best defence, the first included.
    pub fn win_in(&self) -> usize {
        self.win_in
    }
}

/// Many questions to a solver, out of one budget.
struct Inquiry<'s, 'h> {
    solver: &'s mut Solver,
    budget: Budget<'h>,
    start_time: Duration,
    start_nodes: u64,
}

impl<'s, 'h> Inquiry<'s, 'h> {
    fn new(solver: &'s mut Solver, budget: &Budget<'h>) -> Self {
        Self {
            start_time: budget.host().now(),
            start_nodes: solver.nodes(),
            solver,
            budget: *budget,
        }
    }

    fn remaining(&self) -> Budget<'h> {
        let mut budget = self.budget;
        if let Some(time) = budget.time() {
            let spent = budget.host().now().saturating_sub(self.start_time);
            budget = budget.with_time(time.saturating_sub(spent));
        }
        if let Some(nodes) = budget.nodes() {
            budget =
                budget.with_nodes(nodes.saturating_sub(self.solver.nodes() - self.start_nodes));
        }
        budget
    }

    fn wins_within(&mut self, game: &Game, moves: usize) -> Result<bool, SolverError> {
        let moves_left = (game.rules().cells() - game.ply()).div_ceil(2);
        if !(1..=moves_left).contains(&moves) {
            return Ok(false);
        }
        self.solver.reaches(game, Score::new((moves_left + 1 - moves) as i16), &self.remaining())
    }

    /// The moves that win, however slowly; the search ends once it has `enough`.
    fn winning_moves(&mut self, game: &Game, enough: usize) -> Result<Vec<Column>, SolverError> {
        let mut winning = Vec::new();
        for (column, after) in candidates::successors(game) {
            if winning.len() < enough
                && !self.solver.reaches(&after, Score::DRAW, &self.remaining())?
            {
                winning.push(column);
            }
        }
        Ok(winning)
    }
}
