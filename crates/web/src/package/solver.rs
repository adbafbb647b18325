//! The calls of the class `Solver`.

use std::time::Duration;

use connect4_coach::{Appraisal, Pace, Review, Story};
use connect4_engine::notation::Parser;
use connect4_engine::record::End;
use connect4_engine::solver::{Solver, SolverError, SolverOptions};
use connect4_engine::{Budget, Game, Host, Score};

use super::findings::{Analysis, ReviewedMove, WireStory};
use super::position::{Position, indices, rules_of};
use super::{Call, Code, Fault, Kept, made};
use crate::position::WireRules;
use crate::wire;

wire! {
    pub struct SolverSettings {
        rules: WireRules,
        /// In bytes.
        memory: Option<u64>,
        book: bool,
    }

    /// A question whose answer is proved, or else times out.
    #[cfg_attr(test, ts(optional_fields))]
    pub struct Question {
        position: Position,
        weak: Option<bool>,
        timeout_ms: Option<f64>,
    }

    /// A question that is answered with estimates where there is no time for a proof.
    #[cfg_attr(test, ts(optional_fields))]
    pub struct Study {
        position: Position,
        opening: usize,
        think_ms: Option<f64>,
    }

    pub struct AskScore(Question);
    pub struct AskScores(Question);
    pub struct AskBestColumns(Question);
    pub struct AskBestLine(Question);
    pub struct AskAnalysis(Study);
    pub struct AskReview(Study);
    pub struct AskStory(Study);
}

const THINKING_TIME: Duration = Duration::from_secs(1);

fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0).ceil() as u64)
}

impl SolverSettings {
    fn options(&self) -> Result<SolverOptions, Fault> {
        let mut options = SolverOptions::new();
        if let Some(bytes) = self.memory {
            let too_much = format!("WebAssembly cannot give the table {} MB", bytes >> 20);
            options =
                options.with_memory(bytes.try_into().or(Err(Code::Memory.because(too_much)))?);
        }
        Ok(if self.book { options } else { options.without_book() })
    }
}

impl Question {
    fn is_weak(&self) -> bool {
        self.weak == Some(true)
    }

    fn ask<T>(
        &self,
        kept: &mut Kept,
        host: &dyn Host,
        question: impl FnOnce(&mut Solver, &Game, &Budget<'_>) -> Result<T, SolverError>,
    ) -> Result<T, Fault> {
        let solver = made(&mut kept.solver)?;
        let game = self.position.game(Parser::new(solver.rules()))?;
        let limit = self.timeout_ms.map(duration).into_iter();
        Ok(question(solver, &game, &limit.fold(Budget::new().with_host(host), Budget::with_time))?)
    }
}

impl Study {
    /// The review, before any of its moves is judged.
    fn unjudged(&self, solver: &Solver) -> Result<(Review, Pace), Fault> {
        let parser = Parser::new(solver.rules());
        let game = self.position.game(parser)?;
        if !self.position.has_move_order(parser) {
            let cause =
                "a board does not tell the order of its moves: give the moves, or use scores";
            return Err(Code::Position.because(cause));
        }
        let (opening, moves) = (self.opening, game.ply());
        if opening > moves {
            let cause = format!("opening is from 0 to {moves}, the game's length, not {opening}");
            return Err(Code::Argument.because(cause));
        }
        let pace = self.think_ms.map(duration).map_or(Pace::Interactive, Pace::Think);
        Ok((Review::new(&game, opening), pace))
    }
}

impl Call for SolverSettings {
    type Answer = ();

    fn answer(self, kept: &mut Kept, _: &dyn Host) -> Result<(), Fault> {
        if kept.solver.is_none() {
            kept.solver = Some(Solver::with_options(rules_of(self.rules)?, &self.options()?)?);
        }
        Ok(())
    }
}

impl Call for AskScore {
    type Answer = i16;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<i16, Fault> {
        let solve = if self.0.is_weak() { Solver::solve_weak } else { Solver::solve };
        self.0.ask(kept, host, solve).map(Score::value)
    }
}

impl Call for AskScores {
    type Answer = Vec<Option<i16>>;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<Self::Answer, Fault> {
        let solve =
            if self.0.is_weak() { Solver::score_columns_weak } else { Solver::score_columns };
        Ok(self.0.ask(kept, host, solve)?.into_iter().map(|it| it.map(Score::value)).collect())
    }
}

impl Call for AskBestColumns {
    type Answer = Vec<usize>;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<Vec<usize>, Fault> {
        Ok(indices(self.0.ask(kept, host, Solver::best_columns)?.1.iter()))
    }
}

impl Call for AskBestLine {
    type Answer = Vec<usize>;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<Vec<usize>, Fault> {
        self.0.ask(kept, host, Solver::best_line).map(indices)
    }
}

impl Call for AskAnalysis {
    type Answer = Analysis;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<Analysis, Fault> {
        let solver = made(&mut kept.solver)?;
        connect4_net::check_rules(solver.rules()).map_err(Code::Rules.fault())?;
        let game = self.0.position.game(Parser::new(solver.rules()))?;
        let time = self.0.think_ms.map_or(THINKING_TIME, duration);
        Ok(Analysis::of(&Appraisal::within(&game, solver, time, host)?))
    }
}

impl Call for AskReview {
    type Answer = Vec<ReviewedMove>;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<Self::Answer, Fault> {
        let solver = made(&mut kept.solver)?;
        let (review, pace) = self.0.unjudged(solver)?;
        let mut review = review.with_given_moves_scored();
        review.finish(solver, pace, host, |_| ())?;
        let reasons = review.reasons(Some(solver), &pace.reason_budget(host))?;
        let row =
            |(index, reason): (_, &Option<_>)| ReviewedMove::of(&review, index, reason.as_ref());
        Ok(reasons.iter().enumerate().map(row).collect())
    }
}

impl Call for AskStory {
    type Answer = WireStory;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<WireStory, Fault> {
        let solver = made(&mut kept.solver)?;
        let (mut review, pace) = self.0.unjudged(solver)?;
        review.finish(solver, pace, host, |_| ())?;
        let mut story = Story::of(&review, End::Unfinished, None);
        story.deepen(solver, &pace.reason_budget(host))?;
        Ok(WireStory::of(&story))
    }
}
