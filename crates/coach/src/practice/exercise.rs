//! Judging a move that is tried in a lesson, a puzzle or a review.

use std::time::Duration;

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, Game, Host, Outlook};

use super::Trial;
use crate::puzzle::best_move;
use crate::trial_grid::TrialGrid;
use crate::{Kind, Pace, Reason, Review, Ruling, in_time, tactics};

const REPLY_TIME: Duration = Duration::from_secs(2);
/// A defence that loses within this many moves is no defence, if another lasts longer.
const SOON: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win by threats, or else as quickly as can be.
    Win,
    /// Win, however long it takes.
    Outlast,
    /// Find one move that has nothing wrong with it.
    Defend,
}

/// What is asked for in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub theme: Kind,
    pub goal: Goal,
}

impl Task {
    /// What would put right the move that has this reason.
    pub fn correcting(reason: &Reason) -> Self {
        match reason.kind {
            Kind::MissedWin => Self { theme: Kind::MissedWin, goal: Goal::Win },
            Kind::MissedAttack => Self { theme: reason.attack(), goal: Goal::Win },
            theme if theme.is_short() => Self { theme, goal: Goal::Defend },
            _ => Self { theme: Kind::Deep, goal: Goal::Defend },
        }
    }

    /// Without a solver, only short reasons count against a move.
    pub fn judge(
        self,
        mut solver: Option<&mut Solver>,
        game: &Game,
        column: Column,
        host: &dyn Host,
    ) -> Result<Trial, SolverError> {
        let mut trial = self.weigh(solver.as_deref_mut(), game, column, host)?;
        if !trial.is_right {
            trial.refute(solver, &Pace::Interactive.reason_budget(host))?;
        }
        Ok(trial)
    }

    fn weigh(
        self,
        mut solver: Option<&mut Solver>,
        game: &Game,
        column: Column,
        host: &dyn Host,
    ) -> Result<Trial, SolverError> {
        let next = game.after(column)?;
        let review = Review::of_move(solver.as_deref_mut(), game, column, host)?;
        let (ruling, reason) =
            (review.judgements()[game.ply()].ruling(), review.reason(game.ply()));
        let has_fault = reason.is_some();
        let reason = reason.unwrap_or_else(|| Reason::deep(game, column, ruling));
        let loses_soon = matches!(
            reason.outlooks(),
            Some((played @ Outlook::Loss(..=SOON), best)) if played != best
        );
        let is_right = match self.goal {
            Goal::Win => !has_fault && is_direct(game, column, ruling),
            Goal::Outlast => !has_fault,
            // Whoever was asked to stop a fork has done so, whatever perfect play prefers.
            Goal::Defend if self.theme.loses_at_once() => reason.kind == Kind::Deep,
            Goal::Defend if self.theme.is_forcing() => reason.kind == Kind::Deep && !loses_soon,
            Goal::Defend => !has_fault && !loses_soon,
        };
        let reply = match is_right && self.goal != Goal::Defend {
            true => defence(solver, &next, host)?,
            false => None,
        };
        Ok(Trial { is_right, reply, has_fault, reason, consequence: None, after: next })
    }

    /// The first right move and, if the goal is to win, the rest of the win.
    pub fn solution(
        self,
        mut solver: Option<&mut Solver>,
        game: &Game,
        host: &dyn Host,
    ) -> Result<Vec<Column>, SolverError> {
        let mut line = game.clone();
        while let Some(mut grid) = TrialGrid::of_live(&line) {
            let mut right = None;
            for column in likeliest_first(&mut grid) {
                let trial = self.weigh(solver.as_deref_mut(), &line, column, host)?;
                if trial.is_right && !trial.has_fault {
                    right = Some((column, trial.reply));
                    break;
                }
            }
            let Some((column, reply)) = right else { break };
            line.play(column)?;
            let Some(reply) = reply else { break };
            line.play(reply)?;
        }
        Ok(line.moves()[game.ply()..].to_vec())
    }
}

fn is_direct(game: &Game, column: Column, ruling: Option<Ruling>) -> bool {
    let Some(mut grid) = TrialGrid::of_live(game) else { return false };
    grid.wins(grid.mover()).contains(column)
        || tactics::forcing_win(&mut grid, &[column]).is_some()
        || ruling.is_some_and(|ruling| ruling.verdict == Verdict::Best)
}

/// The moves that start a short win come first, since those are the ones to show.
fn likeliest_first(grid: &mut TrialGrid) -> Vec<Column> {
    let mut columns = grid.open_columns();
    let win = grid.wins(grid.mover()).first();
    let first = win.or_else(|| Some(tactics::any_win(grid, &columns)?.line[0]));
    columns.sort_by_key(|&column| Some(column) != first);
    columns
}

fn defence(
    solver: Option<&mut Solver>,
    game: &Game,
    host: &dyn Host,
) -> Result<Option<Column>, SolverError> {
    let Some(grid) = TrialGrid::of_live(game) else { return Ok(None) };
    let budget = Budget::new().with_time(REPLY_TIME).with_host(host);
    let best = solver.map(|solver| in_time(best_move(solver, game, &budget))).transpose()?;
    let plain = || [grid.safe_columns(), grid.open_columns()].concat().first().copied();
    Ok(best.flatten().flatten().or_else(plain))
}
