//! Python callables as players.
//!
//! The arena plays on threads of its own, but a callable runs on the thread that started the run:
//! there Ctrl-C reaches it, it need not be thread-safe, and thread-local settings hold.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{mem, thread};

use connect4_arena::Entrant;
use connect4_engine::{
    Budget, Column, Decision, Game, Player, PlayerError, PlayerErrorKind, derive_seed,
};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;

use crate::game::{PyGame, legal_column};

type Answer = Result<Column, PlayerError>;

pyo3::create_exception!(
    connect4_rs,
    IllegalAnswer,
    PyValueError,
    "A player's answer names no open column. It forfeits as an illegal move, and not as a crash."
);

/// A request for a move.
pub struct MoveRequest {
    callable: usize,
    game: Game,
    /// The seed of the player's game.
    seed: u64,
    is_first_turn: bool,
    reply: Sender<Answer>,
}

impl MoveRequest {
    /// An `Exception` is the player's forfeit. Any other, such as Ctrl-C's, ends the run.
    fn settle(&self, py: Python<'_>, result: PyResult<Bound<'_, PyAny>>) -> PyResult<()> {
        let answer = match result {
            Ok(value) => legal_column(&self.game, &value).map_err(|error| {
                let cause = format!("it returned {value:?}: {}", error.value(py));
                PlayerError::new(PlayerErrorKind::Illegal, cause)
            }),
            Err(error) if error.is_instance_of::<IllegalAnswer>(py) => {
                Err(PlayerError::new(PlayerErrorKind::Illegal, error.value(py).to_string()))
            }
            Err(error) if error.is_instance_of::<PyException>(py) => {
                Err(PlayerError::new(PlayerErrorKind::Crash, account(py, error)?))
            }
            Err(error) => return Err(error),
        };
        let _ = self.reply.send(answer);
        Ok(())
    }
}

pub struct Callable {
    /// Its place among the entrants.
    pub index: usize,
    pub function: Py<PyAny>,
    /// Whether it takes lists of games and of seeds, and gives a list of columns.
    pub is_batched: bool,
}

impl Callable {
    /// Answers those of `requests` that are for it.
    pub fn answer(&self, py: Python<'_>, requests: &[MoveRequest]) -> PyResult<()> {
        let own: Vec<_> = requests.iter().filter(|own| own.callable == self.index).collect();
        if self.is_batched && own.len() > 1 {
            match self.call_for_all(py, &own) {
                Ok(columns) => {
                    return own
                        .iter()
                        .zip(columns)
                        .try_for_each(|(own, it)| own.settle(py, Ok(it)));
                }
                // Asked one by one, it forfeits only the games in which it fails.
                Err(error) if error.is_instance_of::<PyException>(py) => {}
                Err(error) => return Err(error),
            }
        }
        own.iter().try_for_each(|request| request.settle(py, self.call(py, request)))
    }

    fn call<'py>(&self, py: Python<'py>, request: &MoveRequest) -> PyResult<Bound<'py, PyAny>> {
        let function = self.function.bind(py);
        if self.is_batched {
            return self.call_for_all(py, &[request]).map(|mut columns| columns.swap_remove(0));
        }
        if request.is_first_turn
            && let Some(new_game) = function.getattr_opt("new_game")?
        {
            new_game.call1((request.seed,))?;
        }
        function.call1((PyGame(request.game.clone()),))
    }

    fn call_for_all<'py>(
        &self,
        py: Python<'py>,
        requests: &[&MoveRequest],
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let question = |own: &&MoveRequest| {
            (PyGame(own.game.clone()), derive_seed(own.seed, own.game.ply() as u64))
        };
        let arguments: (Vec<_>, Vec<_>) = requests.iter().map(question).unzip();
        let columns = self.function.bind(py).call1(arguments)?;
        (0..requests.len()).map(|index| columns.get_item(index)).collect()
    }
}

/// The exception in one line, and then its traceback.
fn account(py: Python<'_>, error: PyErr) -> PyResult<String> {
    let summary = error.to_string();
    let lines =
        py.import("traceback")?.call_method1("format_exception", (error.into_value(py),))?;
    let text: String = lines.try_iter()?.flatten().map(|line| line.to_string()).collect();
    Ok(format!("{}\n{}", summary.lines().next().unwrap_or_default(), text.trim_end()))
}

/// The entrant whose turns go to the callable with this index.
pub fn entrant(name: String, callable: usize, turns: Sender<MoveRequest>) -> Entrant {
    Entrant::new(name, move |_| {
        Ok(Box::new(CallablePlayer {
            callable,
            turns: turns.clone(),
            seed: 0,
            is_first_turn: false,
        }))
    })
}

struct CallablePlayer {
    callable: usize,
    turns: Sender<MoveRequest>,
    seed: u64,
    is_first_turn: bool,
}

impl Player for CallablePlayer {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        let (reply, answer) = mpsc::channel();
        let (callable, seed, game) = (self.callable, self.seed, game.clone());
        let is_first_turn = mem::take(&mut self.is_first_turn);
        let _ = self.turns.send(MoveRequest { callable, game, seed, is_first_turn, reply });
        let Ok(answer) = answer.recv() else {
            // The run is ending. Until the referee knows, a failure would count as a forfeit.
            while !budget.host().should_stop() {
                thread::sleep(Duration::from_millis(1));
            }
            return Err(PlayerErrorKind::NoMove.into());
        };
        answer.map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        (self.seed, self.is_first_turn) = (seed, true);
    }
}
