//! Many two-player games that are stepped together. `connect4.BatchEnv` wraps it.

use connect4_engine::{Column, Game, Outcome, Rules, Seat, derive_seed, random_position};
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::invalid;
use crate::game::{PyGame, column_at};
use crate::memory::{check_room, reserved};
use crate::planes;
use crate::rules::PyRules;

type Observed<'py> = (Bound<'py, PyArray4<i8>>, Bound<'py, PyArray2<bool>>);
type Stepped<'py> = (Observed<'py>, Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

/// What one game adds to the actions, rewards and dones of a step, rounded up.
const SMALL_ARRAYS_BYTES: usize = 32;

/// One place in the batch, where one game follows another.
struct Lane {
    game: Game,
    /// Each random choice moves it on.
    seed: u64,
    /// The first seat's observation, then the second's. They are kept up move by move, so that
    /// observing is a copy.
    views: Vec<i8>,
}

impl Lane {
    fn draw(&mut self) -> u64 {
        self.seed = derive_seed(self.seed, 0);
        self.seed
    }

    fn restart(&mut self, opening_plies: usize) {
        if opening_plies == 0 {
            self.views.fill(0);
            self.game = Game::new(self.game.rules());
        } else {
            let opening = random_position(self.game.rules(), 0..=opening_plies, self.draw());
            self.set_game(opening);
        }
    }

    fn set_game(&mut self, game: Game) {
        self.views.fill(0);
        planes::discs(&game).for_each(|(place, seat)| mark(&mut self.views, place, seat));
        self.game = game;
    }

    /// The mover's reward, if the move ends the game.
    #[inline]
    fn play(&mut self, column: Column) -> Option<f32> {
        let mover = self.game.to_move();
        let Ok(cell) = self.game.play(column) else { return Some(-1.0) };
        mark(&mut self.views, planes::place(self.game.rules(), column, cell.row()), mover);
        self.game.outcome().map(|outcome| if outcome == Outcome::Draw { 0.0 } else { 1.0 })
    }

    #[inline]
    fn view(&self) -> &[i8] {
        let length = self.views.len() / 2;
        &self.views[self.game.to_move().index() * length..][..length]
    }
}

#[inline]
fn mark(views: &mut [i8], place: usize, seat: Seat) {
    views[2 * place + seat.index()] = 1;
    views[views.len() / 2 + 2 * place + 1 - seat.index()] = 1;
}

/// What the sides to move see.
struct Observations {
    observations: Vec<i8>,
    masks: Vec<bool>,
}

impl Observations {
    fn new(size: usize, rules: Rules) -> PyResult<Self> {
        Ok(Self {
            observations: reserved(size, "observations", rules.cells() * 2)?,
            masks: reserved(size, "masks", rules.columns())?,
        })
    }

    #[inline]
    fn add(&mut self, lane: &Lane) {
        self.observations.extend_from_slice(lane.view());
        self.masks.extend(planes::mask(&lane.game));
    }

    fn into_arrays(self, py: Python<'_>, rules: Rules) -> PyResult<Observed<'_>> {
        let (size, rows, columns) =
            (self.masks.len() / rules.columns(), rules.rows(), rules.columns());
        Ok((
            PyArray1::from_vec(py, self.observations).reshape([size, rows, columns, 2])?,
            PyArray1::from_vec(py, self.masks).reshape([size, columns])?,
        ))
    }
}

#[pyclass(module = "connect4._native")]
pub struct Batch {
    rules: Rules,
    opening_plies: usize,
    lanes: Vec<Lane>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(size: usize, rules: PyRules, opening_plies: usize) -> PyResult<Self> {
        let rules = rules.0;
        if opening_plies >= rules.cells() {
            let most = rules.cells() - 1;
            return Err(invalid(format!("opening_plies is at most {most}, not {opening_plies}")));
        }
        // Each game has its views, and a row in the arrays of both the last step and the next.
        let arrays = 2 * (rules.cells() * 2 + rules.columns() + SMALL_ARRAYS_BYTES);
        check_room(size, "games", size_of::<Lane>() + rules.cells() * 4 + arrays)?;
        let mut lanes = Vec::new();
        lanes.resize_with(size, || Lane {
            game: Game::new(rules),
            seed: 0,
            views: vec![0; rules.cells() * 4],
        });
        Ok(Self { rules, opening_plies, lanes })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> PyResult<Observed<'py>> {
        let mut seen = Observations::new(self.lanes.len(), self.rules)?;
        py.detach(|| {
            for (lane, index) in self.lanes.iter_mut().zip(0..) {
                if let Some(seed) = seed {
                    lane.seed = derive_seed(seed, index);
                }
                lane.restart(self.opening_plies);
                seen.add(lane);
            }
        });
        seen.into_arrays(py, self.rules)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Stepped<'py>> {
        let size = self.lanes.len();
        let mut columns = reserved(size, "actions", 1)?;
        for (index, &action) in actions.as_slice()?.iter().enumerate() {
            let column = column_at(self.rules, action);
            columns.push(column.map_err(|cause| invalid(format!("actions[{index}]: {cause}")))?);
        }
        let mut seen = Observations::new(size, self.rules)?;
        let (mut rewards, mut dones) = (reserved(size, "rewards", 1)?, reserved(size, "dones", 1)?);
        rewards.resize(size, 0.0);
        dones.resize(size, false);
        py.detach(|| {
            for (index, (lane, column)) in self.lanes.iter_mut().zip(columns).enumerate() {
                if let Some(reward) = lane.play(column) {
                    (rewards[index], dones[index]) = (reward, true);
                    lane.restart(self.opening_plies);
                }
                seen.add(lane);
            }
        });
        let observed = seen.into_arrays(py, self.rules)?;
        Ok((observed, PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, dones)))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let action = |lane: &mut Lane| {
            let legal = lane.game.legal_columns();
            let column = legal.iter().nth((lane.draw() % legal.len() as u64) as usize);
            column.expect("a game that ends is restarted").index() as i64
        };
        let mut actions = reserved(self.lanes.len(), "actions", 1)?;
        actions.extend(self.lanes.iter_mut().map(action));
        Ok(PyArray1::from_vec(py, actions))
    }

    fn games<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyGame>>> {
        check_room(self.lanes.len(), "copies of games", size_of::<PyGame>())?;
        self.lanes.iter().map(|lane| Bound::new(py, PyGame(lane.game.clone()))).collect()
    }

    /// The seed of one game's next random choice, and the columns played in it.
    fn save<'py>(&self, py: Python<'py>, index: usize) -> PyResult<(u64, Bound<'py, PyBytes>)> {
        let lane = self.lanes.get(index).ok_or_else(|| invalid("there is no such game"))?;
        let moves: Vec<u8> = lane.game.moves().iter().map(|column| column.index() as u8).collect();
        Ok((lane.seed, PyBytes::new(py, &moves)))
    }

    /// Puts one game back as `save` gave it.
    fn restore(&mut self, index: usize, seed: u64, moves: &[u8]) -> PyResult<()> {
        let lane = self.lanes.get_mut(index).ok_or_else(|| invalid("there is no such game"))?;
        let mut game = Game::new(self.rules);
        for &column in moves {
            game.play(column_at(self.rules, column.into()).map_err(invalid)?).map_err(invalid)?;
        }
        if game.is_over() {
            return Err(invalid("a batch cannot hold a finished game"));
        }
        lane.seed = seed;
        lane.set_game(game);
        Ok(())
    }
}
