use std::time::Duration;

use connect4_engine::players::Mcts;
use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Column, Game, Host, Player, PlayerError, Score};

use crate::timer::Timer;
use crate::{Analysis, Worth, is_for_the_net};

/// It keeps a hint under a second.
const TIME: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub column: Column,
    /// Without it the hint is a mere guess, by rules that the net does not know.
    pub worth: Option<Worth>,
}

impl Hint {
    /// The best move if that can be proved, else a proved win, else the likeliest that is no proved
    /// loss.
    pub(crate) fn find(
        solver: Option<Solver>,
        mut analysis: Analysis,
        host: &dyn Host,
    ) -> Result<Self, PlayerError> {
        let timer = Timer::start(TIME, host);
        if let Some(mut solver) = solver.filter(|_| analysis.favourite().is_none()) {
            // The solver was made for this game's rules, and a failure would only leave a guess.
            let _ = search(&mut analysis, &mut solver, timer);
        }
        if let Some((column, worth)) = analysis.favourite() {
            return Ok(Self { column, worth: Some(worth) });
        }
        let game = analysis.game();
        let guess = Mcts::new().choose(game, &timer.budget().with_time(TIME / 5))?;
        Ok(Self { column: first_not_lost(&analysis, guess.ranking(), game), worth: None })
    }
}

fn search(
    analysis: &mut Analysis,
    solver: &mut Solver,
    timer: Timer<'_>,
) -> Result<(), SolverError> {
    let solving = timer.until(if is_for_the_net(analysis.game(), TIME) { 15 } else { 75 });
    analysis.prove(solver, solving.until(65))?;
    if analysis.best().is_none() {
        // A quick win is often proved long before the slower columns are ruled out.
        analysis.solve_each(solver, analysis.unsolved(), solving)?;
    }
    if analysis.best().is_none() {
        analysis.estimate(timer.until(90).left(), 1, timer.host);
        analysis.measure_sure_columns(solver, timer)?;
    }
    Ok(())
}

fn first_not_lost(analysis: &Analysis, ranking: &[Column], game: &Game) -> Column {
    let is_lost = |column: &Column| {
        let score = analysis.worths()[column.index()].and_then(Worth::score);
        score.is_some_and(|score| score < Score::DRAW)
    };
    let mut columns = ranking.iter().copied().chain(game.legal_columns().iter());
    columns.find(|column| !is_lost(column)).unwrap_or(ranking[0])
}
