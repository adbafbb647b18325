//! The coach's findings, as the package returns them.

use connect4_coach::{Appraisal, Names, Reason, Review, Story, Worth};
use connect4_engine::{Rules, Score, Seat};

use super::position::{indices, place};
use crate::wire;

wire! {
    /// What a position is worth to the side to move.
    pub struct Analysis {
        proved: bool,
        /// Null unless it is proved.
        score: Option<i16>,
        /// The expected result, from -1 to 1.
        estimate: Option<f64>,
        /// For each column, its score if that is proved.
        scores: Vec<Option<i16>>,
        /// For each column, its expected result; null where it cannot be played.
        estimates: Vec<Option<f64>>,
        best_columns: Vec<usize>,
        /// The play that is expected from here.
        line: Vec<usize>,
        /// For each column, why it is a bad move.
        reasons: Vec<Option<WireReason>>,
    }

    /// A move, with the verdict on it.
    pub struct ReviewedMove {
        /// It counts from 1.
        ply: usize,
        player: usize,
        column: usize,
        /// Null where there was neither a proof nor an estimate.
        #[cfg_attr(test, ts(type = r#""best" | "inaccuracy" | "mistake" | "blunder" | null"#))]
        verdict: Option<String>,
        proved: bool,
        score: Option<i16>,
        best_score: Option<i16>,
        estimate: Option<f64>,
        best_estimate: Option<f64>,
        best_columns: Vec<usize>,
        /// Whether it belongs to the opening that was given.
        given: bool,
        turning_point: bool,
        reason: Option<WireReason>,
    }

    /// Why a move is bad.
    #[cfg_attr(test, ts(rename = "Reason"))]
    pub struct WireReason {
        kind: String,
        line: Vec<usize>,
        /// Each is a row and a column of the game's grid.
        cells: Vec<[usize; 2]>,
        /// For people, so its columns count from 1.
        text: String,
    }

    /// How a game was won, and its key moves. Moves are named by their ply.
    #[cfg_attr(test, ts(rename = "Story"))]
    pub struct WireStory {
        winner: Option<usize>,
        ending: String,
        decided_at: Option<usize>,
        key_moves: Vec<usize>,
        text: String,
    }
}

fn score(worth: Option<Worth>) -> Option<i16> {
    worth?.score().map(Score::value)
}

fn estimate(worth: Option<Worth>) -> Option<f64> {
    Some(worth?.estimate().expected())
}

impl Analysis {
    pub fn of(Appraisal { analysis, line, reasons, .. }: &Appraisal) -> Self {
        let (worth, rules) = (analysis.worth(), analysis.game().rules());
        Self {
            proved: score(worth).is_some(),
            score: score(worth),
            estimate: estimate(worth),
            scores: analysis.worths().iter().copied().map(score).collect(),
            estimates: analysis.worths().iter().copied().map(estimate).collect(),
            best_columns: indices(analysis.best_columns().iter()),
            line: indices(line.iter().copied()),
            reasons: reasons.iter().map(|it| Some(WireReason::of(it.as_ref()?, rules))).collect(),
        }
    }
}

impl ReviewedMove {
    pub fn of(review: &Review, index: usize, reason: Option<&Reason>) -> Self {
        let ruling = review.judgements()[index].ruling();
        let (played, best) = ruling.map(|ruling| (ruling.played, ruling.best)).unzip();
        Self {
            ply: index + 1,
            player: review.before(index).to_move().number(),
            column: review.column(index).index(),
            verdict: ruling.map(|ruling| ruling.verdict.to_string()),
            proved: ruling.is_some_and(|ruling| ruling.is_proved()),
            score: score(played),
            best_score: score(best),
            estimate: estimate(played),
            best_estimate: estimate(best),
            best_columns: indices(ruling.iter().flat_map(|ruling| ruling.best_columns.iter())),
            given: index < review.given(),
            turning_point: review.turning_point() == Some(index),
            reason: reason.map(|reason| WireReason::of(reason, review.game().rules())),
        }
    }
}

impl WireReason {
    fn of(reason: &Reason, rules: Rules) -> Self {
        Self {
            kind: reason.kind.word().into(),
            line: indices(reason.line.iter().copied()),
            cells: reason.cells.iter().map(|cell| place(rules, cell.row, cell.column)).collect(),
            text: reason.text(Names::NUMBERED),
        }
    }
}

impl WireStory {
    pub fn of(story: &Story) -> Self {
        Self {
            winner: story.winner.map(Seat::number),
            ending: story.ending(),
            decided_at: story.decided_at().map(|index| index + 1),
            key_moves: story.key_moves.iter().map(|key| key.index + 1).collect(),
            text: story.text(Names::NUMBERED),
        }
    }
}
