use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{mem, process};

use connect4_arena::Factory;
use connect4_engine::notation::Parser;
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, MoveError, Player, Rules};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{invalid, of_arena};
use crate::game::game_of;
use crate::rules::{PyRules, or_standard};
use crate::waiting::interruptibly;

/// A built-in player or an outside bot, named by a spec such as "mcts:sims=1000" or "level:3".
///
/// Call it with a position to get its column. Without a seed, it picks one at random.
#[pyclass(name = "Player", module = "connect4_rs", frozen)]
pub struct PyPlayer {
    spec: PlayerSpec,
    rules: Rules,
    seed: Option<u64>,
    /// Locked only for moments in which the GIL is held, so no fork finds it locked.
    current: Mutex<Instance>,
}

/// The player as one process has it.
#[derive(Clone)]
struct Instance {
    process: u32,
    /// The seed that the caller gave last, if any.
    seed: Option<u64>,
    player: Arc<Mutex<Box<dyn Player + Send>>>,
}

impl Instance {
    fn start(py: Python<'_>, spec: &PlayerSpec, rules: Rules, seed: Option<u64>) -> PyResult<Self> {
        let mut player = py.detach(|| Factory::new().build(spec, rules)).map_err(of_arena)?;
        player.new_game(seed.map_or_else(|| random_seed(py), Ok)?);
        Ok(Self { process: process::id(), seed, player: Arc::new(Mutex::new(player)) })
    }

    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    fn with_player<T>(&self, act: impl FnOnce(&mut dyn Player) -> T) -> PyResult<T> {
        let busy = |_| PyRuntimeError::new_err("the player is busy: give each thread its own");
        Ok(act(self.player.try_lock().map_err(busy)?.as_mut()))
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // Dropping an outside bot would end the program that the parent process still talks to.
        if self.is_inherited() {
            mem::forget(Arc::clone(&self.player));
        }
    }
}

/// A generator kept in this module would give forked processes the same seeds.
fn random_seed(py: Python<'_>) -> PyResult<u64> {
    py.import("secrets")?.call_method1("randbits", (64,))?.extract()
}

impl PyPlayer {
    fn current(&self, _gil: Python<'_>) -> MutexGuard<'_, Instance> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// This process's own player. After a fork, the pipes of an outside bot are the parent's, and
    /// a move that another thread was making never ends, so such a player is started again.
    fn instance(&self, py: Python<'_>) -> PyResult<Instance> {
        let mut instance = self.current(py).clone();
        if instance.is_inherited() {
            if self.spec.is_outside() || instance.player.try_lock().is_err() {
                instance = Instance::start(py, &self.spec, self.rules, instance.seed)?;
            } else if instance.seed.is_none() {
                let seed = random_seed(py)?;
                instance.with_player(|player| player.new_game(seed))?;
            }
            instance.process = process::id();
            *self.current(py) = instance.clone();
        }
        Ok(instance)
    }
}

#[pymethods]
impl PyPlayer {
    #[new]
    #[pyo3(signature = (spec, rules=None, *, seed=None))]
    fn new(
        py: Python<'_>,
        spec: &str,
        rules: Option<PyRules>,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let (spec, rules) = (spec.parse().map_err(invalid)?, or_standard(rules));
        let current = Mutex::new(Instance::start(py, &spec, rules, seed)?);
        Ok(Self { spec, rules, seed, current })
    }

    /// The spec's label, or else the spec.
    #[getter]
    fn name(&self) -> &str {
        self.spec.name()
    }

    /// Starts a new game, whose random choices all follow from `seed`.
    fn new_game(&self, py: Python<'_>, seed: u64) -> PyResult<()> {
        let instance = self.instance(py)?;
        py.detach(|| instance.with_player(|player| player.new_game(seed)))?;
        self.current(py).seed = Some(seed);
        Ok(())
    }

    fn __call__(&self, position: &Bound<'_, PyAny>) -> PyResult<usize> {
        let game = game_of(position, Parser::new(self.rules))?;
        if game.rules() != self.rules {
            let (own, other) = (self.rules, game.rules());
            return Err(invalid(format!("the player was made for {own}, not for {other}")));
        }
        if game.is_over() {
            return Err(invalid(MoveError::GameOver(game.ply())));
        }
        let instance = self.instance(position.py())?;
        let decision = interruptibly(position.py(), |host| {
            instance.with_player(|player| player.choose(&game, &Budget::new().with_host(host)))
        })??;
        decision
            .and_then(|decision| Ok(game.landing(decision.column())?.column().index()))
            .map_err(|error| PyRuntimeError::new_err(format!("{}: {error}", self.name())))
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((String, PyRules), Bound<'py, PyDict>)> {
        let keywords = PyDict::new(py);
        keywords.set_item("seed", self.seed)?;
        Ok(((self.spec.to_string(), PyRules(self.rules)), keywords))
    }

    fn __repr__(&self) -> String {
        format!("Player({:?})", self.spec.to_string())
    }
}
