use std::time::Duration;

use connect4_engine::players::Mcts;
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, Game, Host, Player, PlayerError, Score};

use crate::{Analysis, most_central};

// Together they keep a hint under a second.
const SOLVING_TIME: Duration = Duration::from_millis(450);
const COLUMNS_TIME: Duration = Duration::from_millis(250);
const GUESSING_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub column: Column,
    /// What the move is proved to be worth. Without it the hint is a guess.
    pub score: Option<Score>,
}

impl Hint {
    /// The best move if that can be proved, else a proved win, else a guess that is no proved loss.
    pub(crate) fn find(
        solver: Option<Solver>,
        mut analysis: Analysis,
        host: &dyn Host,
    ) -> Result<Self, PlayerError> {
        let game = analysis.game().clone();
        let budget = Budget::new().with_host(host);
        let best = analysis.best().or_else(|| {
            let mut solver = solver?;
            solver.best_columns(&game, &budget.with_time(SOLVING_TIME)).ok().or_else(|| {
                // A quick win is often proved long before the slower columns are ruled out.
                let unsolved = analysis.unsolved();
                for &column in &unsolved {
                    let time = COLUMNS_TIME / unsolved.len() as u32;
                    analysis.solve(&mut solver, column, time, host).ok()?;
                }
                analysis.best()
            })
        });
        if let Some((score, columns)) = best
            && let Some(column) = most_central(&game, columns)
        {
            return Ok(Self { column, score: Some(score) });
        }
        let guess = Mcts::new().choose(&game, &budget.with_time(GUESSING_TIME))?;
        Ok(Self { column: first_not_lost(&analysis, guess.ranking(), &game), score: None })
    }
}

fn first_not_lost(analysis: &Analysis, ranking: &[Column], game: &Game) -> Column {
    let is_lost = |column: &Column| {
        analysis.scores()[column.index()].is_some_and(|score| score < Score::DRAW)
    };
    let mut columns = ranking.iter().copied().chain(game.legal_columns().iter());
    columns.find(|column| !is_lost(column)).unwrap_or(ranking[0])
}
