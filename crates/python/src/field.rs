//! The players of a tournament or a grade, as `connect4_rs/_field.py` enters them.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread;

use connect4_arena::{ArenaError, Entrant, Factory};
use connect4_engine::Rules;
use connect4_engine::spec::{PlayerKind, PlayerSpec};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::callable::{self, Callable, MoveRequest};
use crate::errors::{invalid, of_arena, seconds};
use crate::rules::PyRules;
use crate::waiting::serving;

#[derive(FromPyObject)]
enum Contender {
    Spec(String),
    Callable { name: String, function: Py<PyAny>, is_batched: bool },
    File(PathBuf),
}

#[derive(FromPyObject)]
pub struct Field {
    contenders: Vec<Contender>,
    pub rules: PyRules,
    pub seed: u64,
    pub jobs: Option<usize>,
    move_time: f64,
}

impl Field {
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Vec<Entrant>, &AtomicBool) -> Result<T, ArenaError> + Send,
    ) -> PyResult<T> {
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&warnings);
        let factory = Factory::new()
            .with_move_time(seconds("move_time", self.move_time)?)
            .with_warnings(move |warning| push(&heard, warning.to_owned()));
        let callable = |(index, contender): (_, &Contender)| match *contender {
            Contender::Callable { ref function, is_batched, .. } => {
                Some(Callable { index, function: function.clone_ref(py), is_batched })
            }
            _ => None,
        };
        let callables: Vec<_> = self.contenders.iter().enumerate().filter_map(callable).collect();
        let enter_and_work = |turns: Sender<MoveRequest>, stop: &AtomicBool| {
            let entrant = |(index, contender): (_, &Contender)| {
                let spec = match contender {
                    Contender::Callable { name, .. } => {
                        return Ok(callable::entrant(name.clone(), index, turns.clone()));
                    }
                    Contender::Spec(spec) => spec.parse().map_err(invalid)?,
                    Contender::File(path) => PlayerSpec::of_file(path).ok_or_else(|| {
                        invalid(format!("{} is no .py or .m file", path.display()))
                    })?,
                };
                Ok(Entrant::from_spec(&spec, &factory))
            };
            let entrants = self.contenders.iter().enumerate().map(entrant);
            work(entrants.collect::<PyResult<_>>()?, stop).map_err(of_arena)
        };
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let has_batches = callables.iter().any(|callable| callable.is_batched);
        let at_once = if has_batches { self.jobs.unwrap_or_else(cores) } else { 1 };
        let result = serving(py, at_once, enter_and_work, |py, turns| {
            callables.iter().try_for_each(|callable| callable.answer(py, turns))
        })?;
        for warning in take(&warnings) {
            let category = py.get_type::<PyUserWarning>();
            py.import("warnings")?.call_method1("warn", (warning, category, 2))?;
        }
        result
    }
}

pub fn push<T>(list: &Mutex<Vec<T>>, item: T) {
    list.lock().expect("a push does not panic").push(item);
}

pub fn take<T>(list: &Mutex<Vec<T>>) -> Vec<T> {
    std::mem::take(&mut list.lock().expect("a push does not panic"))
}

/// Whether dozens of copies of a player can share a core and play as well. It refuses what is no spec.
#[pyfunction]
pub fn can_share_a_core(spec: &str, rules: PyRules) -> PyResult<bool> {
    Ok(match *spec.parse::<PlayerSpec>().map_err(invalid)?.kind() {
        PlayerKind::Random { .. } | PlayerKind::Greedy { .. } | PlayerKind::NotSoGreedy { .. } => {
            true
        }
        PlayerKind::Minimax { time, .. } => time.is_none(),
        PlayerKind::Mcts { time, simulations: limit, .. }
        | PlayerKind::Net { time, nodes: limit, .. } => {
            time.is_none() && limit.is_some_and(|limit| limit <= 100_000)
        }
        // These use a thousandth of the second that they may.
        PlayerKind::Level { number, .. } => number <= 5 && rules.0 == Rules::STANDARD,
        _ => false,
    })
}

/// Whether a file's name is that of a bot.
#[pyfunction]
pub fn is_bot_file(path: PathBuf) -> bool {
    PlayerSpec::of_file(&path).is_some()
}
