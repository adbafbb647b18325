//! Python callables as players.
//!
//! The arena plays on threads of its own, but a callable runs on the thread that started the run:
//! there Ctrl-C reaches it, it need not be thread-safe, and thread-local settings hold.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use connect4_arena::Entrant;
use connect4_engine::{Budget, Column, Decision, Game, Player, PlayerError, PlayerErrorKind};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::game::{PyGame, legal_column};

type Answer = Result<Column, PlayerError>;

/// A request for a move.
pub struct MoveRequest {
    callable: usize,
    game: Game,
    /// Set at the player's first turn of a game.
    seed: Option<u64>,
    reply: Sender<Answer>,
}

impl MoveRequest {
    /// An `Exception` is the player's forfeit. Any other, such as Ctrl-C's, ends the run.
    pub fn take(self, py: Python<'_>, callables: &[Py<PyAny>]) -> PyResult<()> {
        let answer = match self.call(callables[self.callable].bind(py)) {
            Ok(value) => legal_column(&self.game, &value).map_err(|error| {
                let cause = format!("it returned {value:?}: {}", error.value(py));
                PlayerError::new(PlayerErrorKind::Illegal, cause)
            }),
            Err(error) if error.is_instance_of::<PyException>(py) => {
                Err(PlayerError::new(PlayerErrorKind::Crash, account(py, error)?))
            }
            Err(error) => return Err(error),
        };
        let _ = self.reply.send(answer);
        Ok(())
    }

    fn call<'py>(&self, callable: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(seed) = self.seed
            && let Some(new_game) = callable.getattr_opt("new_game")?
        {
            new_game.call1((seed,))?;
        }
        callable.call1((PyGame(self.game.clone()),))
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
        Ok(Box::new(CallablePlayer { callable, turns: turns.clone(), seed: None }))
    })
}

struct CallablePlayer {
    callable: usize,
    turns: Sender<MoveRequest>,
    seed: Option<u64>,
}

impl Player for CallablePlayer {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        let (reply, answer) = mpsc::channel();
        let (callable, seed) = (self.callable, self.seed.take());
        let _ = self.turns.send(MoveRequest { callable, game: game.clone(), seed, reply });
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
        self.seed = Some(seed);
    }
}
