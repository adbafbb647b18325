//! The solver's part in the net's move. It tries the moves in the net's order, so that what it
//! proves is of use even if it does not finish.

use connect4_rules::{Budget, Column, ColumnSet, Game, Score};
use connect4_solver::{Book, Solver, SolverError, SolverOptions};

use super::allowance::Allowance;

const TABLE_BYTES: usize = 16 << 20;
const SLOWEST_WIN: Score = Score::new(1);

pub(super) enum Finding {
    /// A move with the least score that it has. Without one it draws, and another may be better.
    Best(Column, Option<Score>),
    Lost,
    Unfinished {
        not_lost: ColumnSet,
    },
}

/// The `safe` columns that the built-in book knows to win, or else those that it does not know to lose.
pub(super) fn book_columns(game: &Game, safe: ColumnSet) -> Option<ColumnSet> {
    let book = Book::built_in_for(game.rules()).filter(|book| game.ply() < book.plies())?;
    let (mut won, mut not_lost) = (ColumnSet::EMPTY, ColumnSet::EMPTY);
    for column in safe.iter() {
        match book.scores(&game.after(column).ok()?) {
            Some(scores) if *scores.end() < Score::DRAW => won.insert(column),
            Some(scores) if *scores.start() > Score::DRAW => {}
            _ => not_lost.insert(column),
        }
    }
    [won, not_lost].into_iter().find(|columns| !columns.is_empty())
}

#[derive(Default)]
pub(super) struct Handover(Option<Solver>);

impl Handover {
    /// `order` has a best move, and none that loses at once.
    pub fn ask(&mut self, game: &Game, order: &[Column], allowance: &mut Allowance<'_>) -> Finding {
        let mut not_lost: ColumnSet = order.iter().copied().collect();
        self.0.take_if(|solver| {
            (solver.rules(), solver.threads()) != (game.rules(), allowance.threads())
        });
        if self.0.is_none() {
            let options =
                SolverOptions::new().with_memory(TABLE_BYTES).with_threads(allowance.threads());
            self.0 = Solver::with_options(game.rules(), &options).ok();
        }
        let Some(solver) = &mut self.0 else { return Finding::Unfinished { not_lost } };
        let mut inquiry = Inquiry { solver, allowance, game };
        let mut draw = None;
        for &column in order {
            match inquiry.outcome(column, draw.is_some()) {
                Ok(SLOWEST_WIN) => return inquiry.fastest_win(column, order),
                Ok(Score::DRAW) => draw = draw.or(Some(column)),
                Ok(_) => not_lost.remove(column),
                Err(_) => {
                    let unfinished = Finding::Unfinished { not_lost };
                    return draw.map_or(unfinished, |column| Finding::Best(column, None));
                }
            }
        }
        draw.map_or(Finding::Lost, |column| Finding::Best(column, Some(Score::DRAW)))
    }
}

struct Inquiry<'a, 'h> {
    solver: &'a mut Solver,
    allowance: &'a mut Allowance<'h>,
    game: &'a Game,
}

impl Inquiry<'_, '_> {
    /// The sign of the move's score. With a draw in hand, a loss is not told from another draw.
    fn outcome(&mut self, column: Column, has_draw: bool) -> Result<Score, SolverError> {
        let next = self.game.after(column)?;
        if !self.put(|solver, budget| solver.reaches(&next, Score::DRAW, budget))? {
            return Ok(SLOWEST_WIN);
        }
        let loses =
            !has_draw && self.put(|solver, budget| solver.reaches(&next, SLOWEST_WIN, budget))?;
        Ok(if loses { -SLOWEST_WIN } else { Score::DRAW })
    }

    /// `winner` is known to win, and stands if there is no time to find a faster move.
    fn fastest_win(&mut self, winner: Column, order: &[Column]) -> Finding {
        let game = self.game;
        let order: Vec<_> = order.iter().copied().chain(game.legal_columns().iter()).collect();
        match self.put(|solver, budget| solver.first_best(game, &order, budget)) {
            Ok((score, Some(column))) => Finding::Best(column, Some(score)),
            _ => Finding::Best(winner, Some(SLOWEST_WIN)),
        }
    }

    fn put<T>(&mut self, question: impl FnOnce(&mut Solver, &Budget<'_>) -> T) -> T {
        let before = self.solver.nodes();
        let answer = question(self.solver, &self.allowance.until(10, 16));
        self.allowance.spend(self.solver.nodes() - before);
        answer
    }
}
