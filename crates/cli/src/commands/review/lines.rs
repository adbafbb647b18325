//! A reviewed game as lines of JSON.

use connect4_coach::{Names, Reason, Review, Story};
use connect4_engine::{Column, Score, Seat};
use serde::Serialize;

use crate::reasons::ReasonFields;

#[derive(Serialize)]
pub struct MoveLine {
    ply: usize,
    column: usize,
    verdict: Option<String>,
    score: Option<i16>,
    best_score: Option<i16>,
    best_columns: Option<Vec<usize>>,
    reason: Option<ReasonFields>,
    /// With `--think`, and for a move that was not judged in time, whose fields above are null.
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
    /// These two come only with `--think`.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_estimate: Option<f64>,
    /// Only for the games of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    /// Only for a move of the opening, which the player did not choose.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given: bool,
}

impl MoveLine {
    pub fn new(
        review: &Review,
        index: usize,
        reason: Option<&Reason>,
        game: Option<u64>,
        thinks: bool,
    ) -> Self {
        let ruling = review.judgements()[index].ruling();
        let is_proved = ruling.is_some_and(|ruling| ruling.is_proved());
        let estimated = ruling.filter(|_| thinks);
        Self {
            ply: index + 1,
            column: review.column(index).number(),
            verdict: ruling.map(|ruling| ruling.verdict.to_string()),
            score: ruling.and_then(|ruling| ruling.played.score()).map(Score::value),
            best_score: ruling.and_then(|ruling| ruling.best.score()).map(Score::value),
            best_columns: ruling
                .map(|ruling| ruling.best_columns.iter().map(Column::number).collect()),
            reason: reason.map(ReasonFields::from),
            proved: (thinks || !is_proved).then_some(is_proved),
            estimate: estimated.map(|ruling| ruling.played.estimate().expected()),
            best_estimate: estimated.map(|ruling| ruling.best.estimate().expected()),
            game,
            given: index < review.given(),
        }
    }
}

#[derive(Serialize)]
pub struct StoryLine {
    winner: Option<usize>,
    ending: String,
    decided_at: Option<usize>,
    key_moves: Vec<usize>,
    text: String,
    /// Only for the games of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
}

impl StoryLine {
    pub fn new(story: &Story, game: Option<u64>) -> Self {
        Self {
            winner: story.winner.map(Seat::number),
            ending: story.ending(),
            decided_at: story.decided_at().map(|index| index + 1),
            key_moves: story.key_moves.iter().map(|key| key.index + 1).collect(),
            text: story.text(Names::NUMBERED),
            game,
        }
    }
}
