//! Solved positions, and grades on them. `connect4_rs/_grades.py` keeps the one and shapes the other.

use connect4_arena::inner::{Exam, Questions};
use connect4_arena::{Grade, Grading};
use connect4_engine::notation::format_position;
use connect4_engine::{PlayerError, PlayerErrorKind};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::errors::{invalid, of_arena};
use crate::field::Field;
use crate::game::{column_at, unfinished_games_of};
use crate::planes::{Observed, into_arrays, observe, room_for};
use crate::rules::PyRules;
use crate::waiting::interruptibly;

#[pyclass(name = "Exam", module = "connect4_rs._native", frozen)]
pub struct PyExam(Exam);

/// One player's grade, before the baselines are put beside it.
#[pyclass(module = "connect4_rs._native", frozen)]
pub struct Marks(Grade);

#[pymethods]
impl PyExam {
    /// `positions` is a list, or a count of `position_set`.
    #[new]
    fn new(
        positions: &Bound<'_, PyAny>,
        rules: PyRules,
        position_set: &str,
        seed: u64,
        jobs: Option<usize>,
    ) -> PyResult<Self> {
        let questions = match positions.extract() {
            Ok(count) => Questions::Drawn(position_set.parse().map_err(invalid)?, count),
            Err(_) => Questions::Own(unfinished_games_of(positions, "positions", rules.0)?),
        };
        let exam = interruptibly(positions.py(), |host| {
            Exam::new(rules.0, &questions, seed, jobs, host, &mut |_| {})
        });
        exam?.map(Self).map_err(of_arena)
    }

    /// Each position as text, with its score and its phase.
    fn positions(&self) -> Vec<(String, i16, &'static str)> {
        let rows = self.0.positions();
        rows.map(|(game, score, phase)| (format_position(&game), score.value(), phase)).collect()
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let mut seen = room_for(self.0.positions().len(), self.0.rules())?;
        self.0.positions().for_each(|(game, ..)| observe(&game, &mut seen));
        into_arrays(py, seen, self.0.rules())
    }

    /// Marks a column for each position.
    fn mark(
        &self,
        player: &str,
        columns: PyReadonlyArray1<'_, i64>,
        misses: usize,
    ) -> PyResult<Marks> {
        let answer = |(index, &number): (usize, &i64)| {
            let cause = match column_at(self.0.rules(), number) {
                Ok(column) if self.0.is_legal(index, column) => return Ok(column),
                Ok(_) => format!("column {number} is full"),
                Err(cause) => cause,
            };
            Err(PlayerError::new(
                PlayerErrorKind::Illegal,
                format!("it returned {number}: {cause}"),
            ))
        };
        let answers: Vec<_> = columns.as_slice()?.iter().enumerate().map(answer).collect();
        Ok(Marks(columns.py().detach(|| self.0.mark(player, &answers, misses))))
    }

    /// Asks the first of `field` about one position at a time.
    fn ask(&self, py: Python<'_>, field: Field, misses: usize) -> PyResult<Marks> {
        let grade = field.run(py, |mut entrants, stop| {
            let grading = Grading::new(self.0.rules(), entrants.swap_remove(0));
            let grading = grading.with_misses(misses).with_seed(field.seed);
            field.jobs.into_iter().fold(grading, Grading::with_jobs).sit(&self.0, stop)
        });
        grade.map(Marks)
    }
}

#[pymethods]
impl Marks {
    /// The grade as JSON and as text.
    fn report(&self, baselines: Vec<Bound<'_, Self>>) -> (String, String) {
        let grade =
            self.0.clone().beside(baselines.iter().map(|own| own.get().0.clone()).collect());
        (grade.to_json(), grade.to_string())
    }
}
