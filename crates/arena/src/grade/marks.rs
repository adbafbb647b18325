//! Marks a player's answers.

use connect4_engine::notation::format_position;
use connect4_engine::solver::Verdict;
use connect4_engine::{Column, Game, PlayerError, Rules};
use serde::Serialize;

use super::Exam;
use super::errors::{self, ErrorCount, Fault};
use super::exam::PositionSet;
use super::problems::{PHASES, Problem};
use crate::rating::Z_95;

/// A legal column, or the failure to give one.
pub(super) type Answer = Result<Column, PlayerError>;

/// A player's grade. It prints as the report that people read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grade {
    pub(super) player: String,
    #[serde(flatten)]
    pub(super) overall: Accuracy,
    pub(super) forfeits: u64,
    /// The forfeits that were an answer, but no open column.
    pub(super) illegal: u64,
    /// `default`, `early`, `values` or `own`.
    pub(super) set: &'static str,
    /// The seed of the positions.
    pub(super) seed: u64,
    #[serde(skip)]
    pub(super) rules: Rules,
    /// For each third of the game that has positions.
    pub(super) phases: Vec<PhaseAccuracy>,
    /// Without the positions where every move keeps the outcome.
    pub(super) choice_matters: Accuracy,
    pub(super) errors: Vec<ErrorCount>,
    /// The worst first: forfeits, then the moves that lose the most score.
    pub(super) worst_misses: Vec<Miss>,
    pub(super) baselines: Vec<Grade>,
}

/// Shares of moves, from 0 to 1. Each error reaches the farther end of a 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Accuracy {
    pub(super) positions: u64,
    pub(super) kept_outcome: f64,
    pub(super) perfect: f64,
    pub(super) kept_outcome_error: f64,
    pub(super) perfect_error: f64,
}

/// The accuracy in one third of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct PhaseAccuracy {
    /// `opening`, `middle` or `end`.
    pub(super) phase: &'static str,
    #[serde(flatten)]
    pub(super) accuracy: Accuracy,
}

/// A position in which the player threw away a win or a draw, or gave no legal move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Miss {
    /// The position, as moves.
    pub(super) position: String,
    /// The column played, counted from 1.
    pub(super) column: Option<usize>,
    /// The score of that column.
    pub(super) score: Option<i16>,
    /// The best score.
    pub(super) best_score: i16,
    /// The columns that have it, counted from 1.
    pub(super) best_columns: Vec<usize>,
    /// Why there was no move, and in further lines the end of the player's log.
    pub(super) cause: Option<String>,
    #[serde(skip)]
    pub(super) game: Box<Game>,
}

impl Grade {
    pub(super) fn new(player: &str, exam: &Exam, answers: &[Answer], misses: usize) -> Self {
        let all = || exam.problems.iter().zip(answers);
        let phases = PHASES.into_iter().enumerate().filter_map(|(index, phase)| {
            let accuracy = accuracy(all().filter(|(problem, _)| problem.phase == index));
            (accuracy.positions > 0).then_some(PhaseAccuracy { phase, accuracy })
        });
        let mut missed: Vec<_> = all().filter(|&answered| !keeps_outcome(answered)).collect();
        let errors = errors::count(&missed, answers.len());
        missed.sort_by_cached_key(|&(problem, answer)| {
            let score = answer.as_ref().ok().and_then(|&column| problem.score(column));
            score.map(|score| score.value() - problem.best_score().value())
        });
        Self {
            player: player.to_owned(),
            overall: accuracy(all()),
            forfeits: answers.iter().filter(|answer| answer.is_err()).count() as u64,
            illegal: errors
                .iter()
                .find(|own| own.fault == Fault::Illegal)
                .map_or(0, |own| own.count),
            set: exam.set.map_or("own", PositionSet::word),
            seed: exam.seed,
            rules: exam.rules,
            phases: phases.collect(),
            choice_matters: accuracy(all().filter(|(problem, _)| problem.choice_matters())),
            errors,
            worst_misses: missed.into_iter().take(misses).map(miss).collect(),
            baselines: Vec::new(),
        }
    }

    /// Shows these grades, which are on the same positions, beside this one.
    #[must_use]
    pub fn beside(self, baselines: Vec<Self>) -> Self {
        Self { baselines, ..self }
    }

    /// The player's name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The number of positions.
    pub fn positions(&self) -> u64 {
        self.overall.positions
    }

    /// The share of moves that keep a win a win, and a draw a draw.
    pub fn kept_outcome(&self) -> f64 {
        self.overall.kept_outcome
    }

    /// The share of moves with the best score: the fastest win, or the draw.
    pub fn perfect(&self) -> f64 {
        self.overall.perfect
    }

    /// The positions in which the player gave no legal move in time. They count as misses.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The grades of other players on the same positions.
    pub fn baselines(&self) -> &[Self] {
        &self.baselines
    }

    /// The whole grade, with its errors, phases and worst misses, as `connect4 grade --json` prints it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a grade is plain data")
    }
}

pub(super) type Answered<'a> = (&'a Problem, &'a Answer);

fn verdict((problem, answer): Answered) -> Option<Verdict> {
    Some(Verdict::of(problem.score(*answer.as_ref().ok()?)?, problem.best_score()))
}

fn keeps_outcome(answered: Answered) -> bool {
    matches!(verdict(answered), Some(Verdict::Best | Verdict::Inaccuracy))
}

fn accuracy<'a>(answers: impl Iterator<Item = Answered<'a>>) -> Accuracy {
    let (mut positions, mut kept, mut perfect) = (0, 0, 0);
    for answered in answers {
        positions += 1;
        kept += u64::from(keeps_outcome(answered));
        perfect += u64::from(verdict(answered) == Some(Verdict::Best));
    }
    let (kept_outcome, kept_outcome_error) = share(kept, positions);
    let (perfect, perfect_error) = share(perfect, positions);
    Accuracy { positions, kept_outcome, perfect, kept_outcome_error, perfect_error }
}

/// A share and its error. Wilson's interval does not shrink to nothing at 0% and 100%.
fn share(hits: u64, trials: u64) -> (f64, f64) {
    let trials = trials.max(1) as f64;
    let (share, pull) = (hits as f64 / trials, Z_95 * Z_95 / trials);
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let half_width = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    (share, (centre - share).abs() + half_width)
}

fn miss((problem, answer): Answered) -> Miss {
    let (game, best) = (problem.game(), problem.best_score());
    let column = answer.as_ref().ok().copied();
    Miss {
        position: format_position(&game),
        column: column.map(Column::number),
        score: column.and_then(|column| problem.score(column)).map(|score| score.value()),
        best_score: best.value(),
        best_columns: problem.best_columns().map(Column::number).collect(),
        cause: answer.as_ref().err().map(PlayerError::to_string),
        game: Box::new(game),
    }
}

#[test]
fn errors_reach_the_ends_of_wilsons_interval() {
    // The interval is 0.7225 to 1 for 10 of 10, and 0.4038 to 0.5962 for 50 of 100.
    assert!((share(10, 10).1 - 0.2775).abs() < 1e-4);
    assert!((share(50, 100).1 - 0.0962).abs() < 1e-4);
}
