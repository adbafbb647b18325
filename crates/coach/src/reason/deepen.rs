//! What the solver adds to a deep reason.

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, ColumnSet, Outlook};

use super::Reason;
use super::showing::MOST_STEPS;
use crate::deep::{self, Feature, Slip};
use crate::puzzle::{best_move, solution};
use crate::tactics::{self, Finish};
use crate::trial_grid::TrialGrid;
use crate::{Kind, in_time};

impl Reason {
    /// Looks for what explains a proved deep reason, as far as the budget allows. One that stays
    /// deep gets its best reply.
    pub fn deepen(&mut self, solver: &mut Solver, budget: &Budget<'_>) -> Result<(), SolverError> {
        match self.missed_trap().or_else(|| self.by_feature(solver, budget)) {
            Some(explained) => *self = explained,
            None => self.find_reply(solver, budget)?,
        }
        Ok(())
    }

    /// The same, and a reason that stays deep gets its line of perfect play, however long.
    pub fn deepen_with_line(
        &mut self,
        solver: &mut Solver,
        budget: &Budget<'_>,
    ) -> Result<(), SolverError> {
        self.deepen(solver, budget)?;
        if let Some(reply) = self.reply.filter(|_| self.line.is_empty()) {
            let game = self.before.after(self.column)?.after(reply)?;
            let rest = in_time(solver.best_line(&game, budget))?;
            self.take_line(rest.map(|rest| [vec![reply], rest].concat()))?;
        }
        Ok(())
    }

    /// The best reply to the move, with the rest of the game if that is short enough to show.
    pub(crate) fn find_reply(
        &mut self,
        solver: &mut Solver,
        budget: &Budget<'_>,
    ) -> Result<(), SolverError> {
        let Some((played, _)) = self.outlooks().filter(|_| self.kind == Kind::Deep) else {
            return Ok(());
        };
        let after = self.before.after(self.column)?;
        let length = match played {
            Outlook::Win(moves) => 2 * moves.saturating_sub(1),
            Outlook::Loss(moves) => (2 * moves).saturating_sub(1),
            Outlook::Draw => after.rules().cells() - after.ply(),
        };
        self.reply = in_time(best_move(solver, &after, budget))?.flatten();
        if length <= MOST_STEPS {
            self.take_line(in_time(solution(solver, &after, budget))?)?;
        }
        Ok(())
    }

    fn take_line(&mut self, line: Option<Vec<Column>>) -> Result<(), SolverError> {
        self.line = line.unwrap_or_default();
        let mut game = self.before.after(self.column)?;
        self.line.iter().try_for_each(|&column| game.play(column).map(drop))?;
        self.finish = Finish::of_game(&game);
        if let Some(finish) = &self.finish {
            (self.cells, self.owner) = (finish.cells.clone(), finish.winner);
        }
        Ok(())
    }

    fn slip(&self) -> Option<Slip<'_>> {
        let ruling =
            self.ruling.filter(|it| self.kind == Kind::Deep && it.verdict >= Verdict::Mistake)?;
        let (played, best) = (ruling.played.score()?, ruling.best.score()?);
        let Self { ref before, column, better, .. } = *self;
        (!better.is_empty()).then_some(Slip { before, column, played, better, best })
    }

    fn missed_trap(&self) -> Option<Self> {
        let Slip { before, best, .. } = self.slip()?;
        let Outlook::Win(moves) = best.outlook(before) else { return None };
        let mut grid = TrialGrid::of_live(before)?;
        let mut firsts = grid.open_columns();
        firsts.retain(|&each| self.better.contains(each));
        let tactic = tactics::any_win(&mut grid, &firsts)
            .or_else(|| tactics::proved_win(&mut grid, moves))?;
        let better = ColumnSet::from_iter([tactic.line[0]]);
        Some(self.with(Kind::MissedTrap, tactic, better))
    }

    fn by_feature(&self, solver: &mut Solver, budget: &Budget<'_>) -> Option<Self> {
        let Feature { kind, owner, cells, line, moves } =
            deep::find(&self.slip()?, solver, budget)?;
        Some(Self { kind, owner, cells, line, moves, ..self.clone() })
    }
}
