use std::time::Duration;

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, ColumnSet, Game, Host, Score};
use connect4_net::Estimate;

use crate::timer::Timer;
use crate::{Reason, Ruling, Worth, in_time, is_for_the_net};

/// What each column leads to: proved as far as that goes, and else estimated. It grows in steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    game: Game,
    worths: Vec<Option<Worth>>,
    /// What is sure of the position itself. A book may know that before it knows every column.
    own: Option<Worth>,
    /// Every column that keeps its own score, if that was asked for and found.
    keepers: Option<ColumnSet>,
}

impl Analysis {
    pub fn new(game: &Game) -> Self {
        Self::resumed(game, &[])
    }

    /// Goes on from the findings of an earlier analysis of `game`.
    pub fn resumed(game: &Game, worths: &[Option<Worth>]) -> Self {
        let known = |column: Column| {
            worths.get(column.index()).copied()?.filter(|_| game.landing(column).is_ok())
        };
        let worths = game.rules().all_columns().map(known).collect();
        Self { game: game.clone(), worths, own: None, keepers: None }
    }

    /// Proves everything, or fails at the limits of `budget`, which is asked for before each search.
    pub fn exact<'h>(
        game: &Game,
        solver: &mut Solver,
        budget: impl Fn() -> Budget<'h>,
    ) -> Result<Self, SolverError> {
        let score = solver.solve(game, &budget())?;
        let scores = solver.score_columns(game, &budget())?;
        let best =
            game.legal_columns().iter().filter(|c| scores[c.index()] == Some(score)).collect();
        let worths = scores.into_iter().map(|score| score.map(Worth::Proved)).collect();
        Ok(Self {
            game: game.clone(),
            worths,
            own: Some(Worth::Proved(score)),
            keepers: Some(best),
        })
    }

    /// Proves what it can within `time`, and estimates the rest.
    pub fn within(
        game: &Game,
        solver: &mut Solver,
        time: Duration,
        host: &dyn Host,
    ) -> Result<Self, SolverError> {
        let (mut analysis, timer) = (Self::new(game), Timer::start(time, host));
        let solving = timer.until(if is_for_the_net(game, time) { 10 } else { 70 });
        analysis.prove(solver, solving.until(70))?;
        analysis.solve_each(solver, analysis.unsolved(), solving)?;
        analysis.estimate(timer.until(90).left(), solver.threads(), host);
        analysis.measure_sure_columns(solver, timer)?;
        Ok(analysis)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For each column, what it is worth to the side that plays it.
    pub fn worths(&self) -> &[Option<Worth>] {
        &self.worths
    }

    fn score(&self, column: Column) -> Option<Score> {
        self.worths[column.index()]?.score()
    }

    /// The open columns that have no score yet, from the centre.
    pub fn unsolved(&self) -> Vec<Column> {
        let is_open = |&column: &Column| self.game.landing(column).is_ok();
        let columns = self.game.rules().columns_from_centre().filter(is_open);
        columns.filter(|&column| self.score(column).is_none()).collect()
    }

    /// Spends up to `time` on one column, and far less where the solver has little hope.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        column: Column,
        time: Duration,
        host: &dyn Host,
    ) -> Result<(), SolverError> {
        self.game.landing(column)?;
        let is_sure = self.worths[column.index()].is_some_and(Worth::is_sure);
        let time = if is_for_the_net(&self.game, time) && !is_sure { time / 10 } else { time };
        self.solve_each(solver, vec![column], Timer::start(time, host))
    }

    /// Has the net spend `time` on the columns that have no score, if it knows the rules.
    pub fn estimate(&mut self, time: Duration, threads: usize, host: &dyn Host) {
        let is_open = |&column: &Column| !self.worths[column.index()].is_some_and(Worth::is_sure);
        let open: ColumnSet = self.game.legal_columns().iter().filter(is_open).collect();
        if open.is_empty() {
            return;
        }
        let budget = Budget::new().with_time(time).with_host(host);
        let most = self.own.map_or(Estimate::WIN, Worth::estimate);
        for (column, estimate) in
            connect4_net::estimate_columns(&self.game, open, &budget, threads).unwrap_or_default()
        {
            self.worths[column.index()] = Some(Worth::Estimated(estimate.min(most)));
        }
    }

    /// The position's score and every column that keeps it, once that is certain.
    pub fn proof(&self) -> Option<(Score, ColumnSet)> {
        self.found().or_else(|| self.best().filter(|_| self.unsolved().is_empty()))
    }

    fn found(&self) -> Option<(Score, ColumnSet)> {
        self.own?.score().zip(self.keepers)
    }

    /// The columns to play, with their score, once nothing unsolved could have a better outcome.
    /// While some columns are unsolved, one of them may still win sooner.
    pub fn best(&self) -> Option<(Score, ColumnSet)> {
        let columns = self.game.legal_columns();
        let top = columns.iter().filter_map(|column| self.score(column)).max()?;
        let best = columns.iter().filter(|&column| self.score(column) == Some(top)).collect();
        let is_own = self.own == Some(Worth::Proved(top));
        let is_settled = is_own || top > Score::DRAW || self.unsolved().is_empty();
        is_settled.then_some((top, best))
    }

    /// The column to play: a proved best one, else the most promising once each has an estimate.
    pub fn favourite(&self) -> Option<(Column, Worth)> {
        let columns = self.best().map_or(self.game.legal_columns(), |(_, columns)| columns);
        let columns = self.game.rules().columns_from_centre().filter(|&c| columns.contains(c));
        let all: Option<Vec<_>> = columns.map(|c| Some((c, self.worths[c.index()]?))).collect();
        // A loss that the solver cannot measure is further off than one that it can.
        let rank = |worth: Worth| (worth.estimate(), worth.score().unwrap_or(Score::DRAW));
        all?.into_iter().rev().max_by_key(|&(_, worth)| rank(worth))
    }

    /// The proved best columns, or else the favourite.
    pub fn best_columns(&self) -> ColumnSet {
        let favourite = || self.favourite().map(|(column, _)| column).into_iter().collect();
        self.best().map_or_else(favourite, |(_, columns)| columns)
    }

    /// What the position is worth to the side to move.
    pub fn worth(&self) -> Option<Worth> {
        let estimate = || Some(Worth::Estimated(self.favourite()?.1.estimate()));
        self.proof().map(|(score, _)| Worth::Proved(score)).or(self.own).or_else(estimate)
    }

    /// For each column, the reason that a review would give for playing it. The deep ones
    /// share `budget`, which is asked for before each.
    pub fn reasons<'h>(
        &self,
        solver: &mut Solver,
        budget: impl Fn() -> Budget<'h>,
    ) -> Result<Vec<Option<Reason>>, SolverError> {
        let reason = |column| {
            let mut reason = Reason::of(&self.game, column, self.ruling(column));
            let deepened = reason.as_mut().map(|it| it.deepen_with_line(solver, &budget()));
            deepened.transpose().map(|_| reason)
        };
        self.game.rules().all_columns().map(reason).collect()
    }

    fn ruling(&self, column: Column) -> Option<Ruling> {
        if let Some((score, (best, best_columns))) = self.score(column).zip(self.proof()) {
            let (verdict, played) = (Verdict::of(score, best), Worth::Proved(score));
            return Some(Ruling { verdict, played, best: Worth::Proved(best), best_columns });
        }
        let estimate = |each: Column| Some((each, self.worths[each.index()]?.estimate()));
        let estimates: Option<Vec<_>> = self.game.legal_columns().iter().map(estimate).collect();
        Ruling::estimated(&self.game, column, &estimates?)
    }

    /// Looks for the position's own score, which is quicker than finding each column's.
    pub(crate) fn prove(
        &mut self,
        solver: &mut Solver,
        timer: Timer<'_>,
    ) -> Result<(), SolverError> {
        if self.keepers.is_none()
            && let Some((score, best)) = in_time(solver.best_columns(&self.game, &timer.budget()))?
        {
            (self.own, self.keepers) = (Some(Worth::Proved(score)), Some(best));
        }
        let Some((score, best)) = self.found() else { return Ok(()) };
        for column in self.unsolved() {
            if best.contains(column) {
                self.worths[column.index()] = Some(Worth::Proved(score));
            } else if score <= Score::DRAW {
                self.worths[column.index()] = Some(Worth::Estimated(Estimate::LOSS));
            }
        }
        Ok(())
    }

    pub(crate) fn solve_each(
        &mut self,
        solver: &mut Solver,
        columns: Vec<Column>,
        timer: Timer<'_>,
    ) -> Result<(), SolverError> {
        for (done, &column) in columns.iter().enumerate() {
            let budget = timer.budget().with_time(timer.left() / (columns.len() - done) as u32);
            if let Some(reply) = Worth::proved(solver, &self.game.after(column)?, &budget)? {
                self.worths[column.index()] = Some(-reply);
            }
        }
        if self.own.and_then(Worth::score).is_none() {
            self.own = Worth::at_hand(solver, &self.game).or(self.own);
        }
        Ok(())
    }

    /// Where the net has found a forced win or loss, the solver can often tell how far off it is.
    /// A move that all but wins gets a try as well.
    pub(crate) fn measure_sure_columns(
        &mut self,
        solver: &mut Solver,
        timer: Timer<'_>,
    ) -> Result<(), SolverError> {
        match self.favourite() {
            Some((_, worth)) if worth.is_sure() => {
                self.prove(solver, Timer::start(timer.left() / 2, timer.host))?;
            }
            Some((column, worth)) if worth.estimate().percent() >= 99 => {
                self.solve_each(solver, vec![column], timer)?;
            }
            _ => {}
        }
        let mut columns = self.unsolved();
        columns.retain(|column| self.worths[column.index()].is_some_and(Worth::is_sure));
        self.solve_each(solver, columns, timer)
    }
}
