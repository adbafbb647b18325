//! The coach's findings as dicts.

use connect4_coach::{Appraisal, Reason, Review, Worth};
use connect4_engine::Score;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::coaching;
use crate::game::indices;

fn score(worth: Option<Worth>) -> Option<i16> {
    worth?.score().map(Score::value)
}

fn estimate(worth: Option<Worth>) -> Option<f64> {
    Some(worth?.estimate().expected())
}

pub fn of_position<'py>(py: Python<'py>, appraisal: &Appraisal) -> PyResult<Bound<'py, PyDict>> {
    let (analysis, row) = (&appraisal.analysis, PyDict::new(py));
    let (worth, columns) = (analysis.worth(), || analysis.worths().iter().copied());
    row.set_item("proved", score(worth).is_some())?;
    row.set_item("score", score(worth))?;
    row.set_item("estimate", estimate(worth))?;
    row.set_item("columns", columns().map(score).collect::<Vec<_>>())?;
    row.set_item("estimates", columns().map(estimate).collect::<Vec<_>>())?;
    row.set_item("best_columns", indices(analysis.best_columns().iter()))?;
    row.set_item("line", indices(appraisal.line.iter().copied()))?;
    row.set_item("threats", coaching::threats(py, analysis.game())?)?;
    let reasons =
        appraisal.reasons.iter().map(|each| coaching::reason(py, each.as_ref(), analysis.game()));
    row.set_item("reasons", reasons.collect::<PyResult<Vec<_>>>()?)?;
    Ok(row)
}

pub fn of_move<'py>(
    py: Python<'py>,
    review: &Review,
    index: usize,
    reason: Option<&Reason>,
    has_estimates: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let (ruling, row) = (review.judgements()[index].ruling(), PyDict::new(py));
    let (played, best) = ruling.map(|ruling| (ruling.played, ruling.best)).unzip();
    row.set_item("ply", index + 1)?;
    row.set_item("player", review.before(index).to_move().number())?;
    row.set_item("column", review.column(index).index())?;
    row.set_item("verdict", ruling.map(|ruling| ruling.verdict.to_string()))?;
    row.set_item("score", score(played))?;
    row.set_item("best_score", score(best))?;
    row.set_item("best_columns", ruling.map(|ruling| indices(ruling.best_columns.iter())))?;
    row.set_item("given", index < review.given())?;
    row.set_item("turning_point", review.turning_point() == Some(index))?;
    row.set_item("reason", coaching::reason(py, reason, review.game())?)?;
    if has_estimates {
        row.set_item("proved", score(played).is_some())?;
        row.set_item("estimate", estimate(played))?;
        row.set_item("best_estimate", estimate(best))?;
    }
    Ok(row)
}
