mod batches;
mod rows;

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use connect4_coach::{Appraisal, Pace, Review, Story, Wish};
use connect4_engine::notation::Parser;
use connect4_engine::record::End;
use connect4_engine::solver::{Book, Solver, SolverError, SolverOptions};
use connect4_engine::{Budget, Game, Host, Rules, Score};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use crate::coaching;
use crate::errors::{invalid, of_solver, seconds};
use crate::game::{game_of, has_move_order, indices};
use crate::rules::{PyRules, or_standard};
use crate::waiting::interruptibly;

/// Stands in arrays for a column that cannot be played. It is below every score.
pub const NO_SCORE: i16 = -128;
const MOST_THREADS: usize = 1024;
const PICKLE_VERSION: u32 = 1;

/// Finds the exact value of two-player positions. It remembers what it has proved, so keep one.
///
/// A score is for the side to move: 0 is a draw, and a win scores higher the sooner it comes.
/// `threads` work on one hard position. `book` is a book file in place of the built-in book.
#[pyclass(name = "Solver", module = "connect4_rs", frozen)]
pub struct PySolver {
    rules: Rules,
    main: Mutex<Solver>,
    /// Never searches, so it needs no lock, which a forked process could inherit closed.
    spare: Solver,
    memory_mb: usize,
    threads: usize,
    book: Option<Book>,
}

/// Makes a solver from its pickle, whose `state` starts with the version of its format.
#[pyfunction]
pub fn restore_solver(state: &Bound<'_, PyAny>) -> PyResult<PySolver> {
    let version: u32 = state.get_item(0)?.extract()?;
    if version != PICKLE_VERSION {
        return Err(invalid(format!(
            "the pickle has format version {version}, and this package reads {PICKLE_VERSION}"
        )));
    }
    let (_, rules, memory_mb, threads, book): (u32, PyRules, _, _, Option<Vec<u8>>) =
        state.extract()?;
    let book = book.map(Book::from_bytes).transpose().map_err(invalid)?;
    PySolver::with_settings(state.py(), rules.0, memory_mb, threads, book)
}

impl PySolver {
    fn with_settings(
        py: Python<'_>,
        rules: Rules,
        memory_mb: usize,
        threads: usize,
        book: Option<Book>,
    ) -> PyResult<Self> {
        let options = SolverOptions::new()
            .with_memory(memory_mb.saturating_mul(1 << 20))
            .with_threads(thread_count("threads", threads)?);
        let options = book.iter().cloned().fold(options, SolverOptions::with_book);
        let solver = py.detach(|| Solver::with_options(rules, &options)).map_err(of_solver)?;
        Ok(Self { rules, spare: solver.fork(), main: Mutex::new(solver), memory_mb, threads, book })
    }

    fn ask<T: Send>(
        &self,
        position: &Bound<'_, PyAny>,
        timeout: Option<f64>,
        question: impl FnOnce(&mut Solver, &Game, &Budget<'_>) -> Result<T, SolverError> + Send,
    ) -> PyResult<T> {
        let game = game_of(position, Parser::new(self.rules))?;
        let time = timeout.map(|timeout| seconds("timeout", timeout)).transpose()?;
        self.search(position.py(), |solver, host| {
            let budget = Budget::new().with_host(host);
            question(solver, &game, &time.map_or(budget, |time| budget.with_time(time)))
        })
    }

    fn thinking_time(&self, think: f64) -> PyResult<Duration> {
        connect4_net::check_rules(self.rules).map_err(invalid)?;
        seconds("think", think)
    }

    /// The review that a caller asks for, before any of its moves is judged.
    fn unjudged(
        &self,
        position: &Bound<'_, PyAny>,
        opening: i64,
        think: Option<f64>,
    ) -> PyResult<(Review, Pace)> {
        let parser = Parser::new(self.rules);
        let game = game_of(position, parser)?;
        if !has_move_order(position, parser)? {
            return Err(invalid(
                "a board does not tell the order of its moves: give the moves, or use score_columns",
            ));
        }
        let moves = game.ply();
        let given = usize::try_from(opening).ok().filter(|&given| given <= moves);
        let given = given.ok_or_else(|| {
            invalid(format!("opening is from 0 to {moves}, the game's length, not {opening}"))
        })?;
        let time = think.map(|think| self.thinking_time(think)).transpose()?;
        Ok((Review::new(&game, given), time.map_or(Pace::Exact(None), Pace::Think)))
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver, &dyn Host) -> Result<T, SolverError> + Send,
    ) -> PyResult<T> {
        let answer = interruptibly(py, |host| match self.main.try_lock() {
            Ok(mut solver) => work(&mut solver, host),
            Err(_) => work(&mut self.spare.fork(), host),
        });
        answer?.map_err(of_solver)
    }
}

fn thread_count(name: &str, count: usize) -> PyResult<usize> {
    match count {
        1..=MOST_THREADS => Ok(count),
        _ => Err(invalid(format!("{name} is from 1 to {MOST_THREADS}, not {count}"))),
    }
}

fn solve(weak: bool) -> fn(&mut Solver, &Game, &Budget<'_>) -> Result<Score, SolverError> {
    if weak { Solver::solve_weak } else { Solver::solve }
}

type ColumnScores = Result<Vec<Option<Score>>, SolverError>;

fn solve_columns(weak: bool) -> fn(&mut Solver, &Game, &Budget<'_>) -> ColumnScores {
    if weak { Solver::score_columns_weak } else { Solver::score_columns }
}

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (rules=None, *, memory_mb=64, threads=1, book=None))]
    fn new(
        py: Python<'_>,
        rules: Option<PyRules>,
        memory_mb: usize,
        threads: usize,
        book: Option<PathBuf>,
    ) -> PyResult<Self> {
        let open = |path: PathBuf| {
            py.detach(|| Book::open(&path))
                .map_err(|error| invalid(format!("{}: {error}", path.display())))
        };
        Self::with_settings(py, or_standard(rules), memory_mb, threads, book.map(open).transpose()?)
    }

    /// A pickle holds the settings and the book itself, since another machine may lack its file.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let book = self.book.as_ref().map(|book| PyBytes::new(py, book.as_bytes()));
        let state = (PICKLE_VERSION, PyRules(self.rules), self.memory_mb, self.threads, book);
        (py.import("connect4_rs._native")?.getattr("restore_solver")?, (state,)).into_pyobject(py)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.rules)
    }

    /// The score for the side to move; with `weak`, only its sign.
    #[pyo3(signature = (position, *, weak=false, timeout=None))]
    fn score(
        &self,
        position: &Bound<'_, PyAny>,
        weak: bool,
        timeout: Option<f64>,
    ) -> PyResult<i16> {
        self.ask(position, timeout, solve(weak)).map(Score::value)
    }

    /// The score of playing each column; None where it cannot be played.
    #[pyo3(signature = (position, *, weak=false, timeout=None))]
    fn score_columns(
        &self,
        position: &Bound<'_, PyAny>,
        weak: bool,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Option<i16>>> {
        let scores = self.ask(position, timeout, solve_columns(weak))?;
        Ok(scores.into_iter().map(|score| score.map(Score::value)).collect())
    }

    /// Whether the score is at least `score`. This is quicker than finding the score.
    #[pyo3(signature = (position, score, *, timeout=None))]
    fn reaches(
        &self,
        position: &Bound<'_, PyAny>,
        score: i16,
        timeout: Option<f64>,
    ) -> PyResult<bool> {
        self.ask(position, timeout, |solver, game, budget| {
            solver.reaches(game, Score::new(score), budget)
        })
    }

    /// Every column with the best score. This is quicker than scoring each.
    #[pyo3(signature = (position, *, timeout=None))]
    fn best_columns(
        &self,
        position: &Bound<'_, PyAny>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<usize>> {
        Ok(indices(self.ask(position, timeout, Solver::best_columns)?.1.iter()))
    }

    /// Perfect play by both sides to the end of the game.
    #[pyo3(signature = (position, *, timeout=None))]
    fn best_line(&self, position: &Bound<'_, PyAny>, timeout: Option<f64>) -> PyResult<Vec<usize>> {
        self.ask(position, timeout, Solver::best_line).map(indices)
    }

    /// A dict of what each column is worth: proved as far as `think` seconds allow, else estimated.
    ///
    /// An estimate is the expected result for the side to move, from -1 to 1.
    #[pyo3(signature = (position, *, think=1.0))]
    fn analyze<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        think: f64,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (game, time) =
            (game_of(position, Parser::new(self.rules))?, self.thinking_time(think)?);
        let appraisal = self
            .search(position.py(), |solver, host| Appraisal::within(&game, solver, time, host))?;
        rows::of_position(position.py(), &appraisal)
    }

    /// A dict for each move of a game, with the verdict of perfect play on it.
    ///
    /// The first `opening` moves were given: they are scored, but none is the turning point.
    /// With `think`, a move that is not proved in that many seconds is judged by estimates.
    #[pyo3(signature = (position, *, opening=0, think=None))]
    fn review<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        opening: i64,
        think: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (review, pace) = self.unjudged(position, opening, think)?;
        let mut review = review.with_given_moves_scored();
        let reasons = self.search(position.py(), |solver, host| {
            review.finish(solver, pace, host, |_| ())?;
            review.reasons(Some(solver), &pace.reason_budget(host))
        })?;
        let row = |(index, reason): (usize, &Option<_>)| {
            rows::of_move(position.py(), &review, index, reason.as_ref(), think.is_some())
        };
        reasons.iter().enumerate().map(row).collect()
    }

    /// A dict that tells how a game was won, its key moves, and what went well.
    #[pyo3(signature = (position, *, opening=0, think=None))]
    fn story<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        opening: i64,
        think: Option<f64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (mut review, pace) = self.unjudged(position, opening, think)?;
        let story = self.search(position.py(), |solver, host| {
            review.finish(solver, pace, host, |_| ())?;
            let mut story = Story::of(&review, End::Unfinished, None);
            story.deepen(solver, &pace.reason_budget(host)).map(|()| story)
        })?;
        coaching::story(position.py(), &story)
    }

    /// Dicts of different puzzles, each with one right move. A small board may have too few.
    ///
    /// With `defend`, the theme has to be prevented.
    #[pyo3(signature = (count, *, theme=None, defend=false, seed=0))]
    fn puzzles<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        theme: Option<&str>,
        defend: bool,
        seed: u64,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let wish = Wish::new(theme, defend).map_err(invalid)?;
        let puzzles: Vec<_> =
            self.search(py, |solver, host| wish.puzzles(solver, seed, host).take(count).collect())?;
        puzzles.iter().map(|puzzle| coaching::puzzle(py, puzzle)).collect()
    }

    /// int16[positions], solved on `jobs` threads, by default one for each core.
    ///
    /// `progress` is called now and then with the number of positions that are done.
    #[pyo3(signature = (positions, *, weak=false, jobs=None, progress=None))]
    fn score_batch<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        weak: bool,
        jobs: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let scores = self.ask_many(positions, jobs, progress, solve(weak))?;
        Ok(PyArray1::from_iter(positions.py(), scores.into_iter().map(Score::value)))
    }

    /// int16[positions, columns], with NO_SCORE where a column cannot be played.
    #[pyo3(signature = (positions, *, weak=false, jobs=None, progress=None))]
    fn score_columns_batch<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        weak: bool,
        jobs: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray2<i16>>> {
        let rows = self.ask_many(positions, jobs, progress, solve_columns(weak))?;
        let shape = [rows.len(), self.rules.columns()];
        let scores = rows.into_iter().flatten().map(|score| score.map_or(NO_SCORE, Score::value));
        PyArray1::from_iter(positions.py(), scores).reshape(shape)
    }
}
