//! Many two-player games that are stepped together. `connect4_rs.BatchEnv` wraps it.

use connect4_engine::{Game, Rules, derive_seed, random_position};
use connect4_learning::Lanes;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::invalid;
use crate::game::{PyGame, column_at, unfinished_games_of};
use crate::memory::{check_room, reserved};
use crate::planes::{Observed, into_arrays, room_for};
use crate::rules::PyRules;

type Stepped<'py> = (Observed<'py>, Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

/// What one game adds to the actions, rewards and dones of a step, rounded up.
const SMALL_ARRAYS_BYTES: usize = 32;

#[pyclass(module = "connect4_rs._native")]
pub struct Batch {
    rules: Rules,
    opening_plies: usize,
    lanes: Box<dyn Lanes>,
    /// One for each lane. Each random choice moves it on.
    seeds: Vec<u64>,
}

impl Batch {
    fn draw(&mut self, lane: usize) -> u64 {
        self.seeds[lane] = derive_seed(self.seeds[lane], 0);
        self.seeds[lane]
    }

    fn restart(&mut self, lane: usize) {
        if self.opening_plies == 0 {
            return self.lanes.set(lane, &[]);
        }
        let opening = random_position(self.rules, 0..=self.opening_plies, self.draw(lane));
        self.lanes.set(lane, opening.moves());
    }

    fn lane(&self, index: usize) -> PyResult<usize> {
        (index < self.seeds.len()).then_some(index).ok_or_else(|| invalid("there is no such game"))
    }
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
        // Each game has its lane, and a row in the arrays of both the last step and the next.
        let arrays = 2 * (rules.cells() * 2 + rules.columns() + SMALL_ARRAYS_BYTES);
        check_room(size, "games", connect4_learning::lane_bytes(rules) + arrays)?;
        Ok(Self {
            rules,
            opening_plies,
            lanes: connect4_learning::lanes(rules, size),
            seeds: vec![0; size],
        })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> PyResult<Observed<'py>> {
        let mut seen = room_for(self.seeds.len(), self.rules)?;
        py.detach(|| {
            for lane in 0..self.seeds.len() {
                if let Some(seed) = seed {
                    self.seeds[lane] = derive_seed(seed, lane as u64);
                }
                self.restart(lane);
            }
            self.lanes.observe(&mut seen);
        });
        into_arrays(py, seen, self.rules)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Stepped<'py>> {
        let size = self.seeds.len();
        let mut columns = reserved(size, "actions", 1)?;
        for (index, &action) in actions.as_slice()?.iter().take(size).enumerate() {
            let column = column_at(self.rules, action);
            columns.push(column.map_err(|cause| invalid(format!("actions[{index}]: {cause}")))?);
        }
        let mut seen = room_for(size, self.rules)?;
        let (mut rewards, mut dones) = (reserved(size, "rewards", 1)?, reserved(size, "dones", 1)?);
        rewards.resize(size, 0.0);
        dones.resize(size, false);
        py.detach(|| {
            self.lanes
                .step(&columns, &mut |lane, reward| (rewards[lane], dones[lane]) = (reward, true));
            if self.opening_plies > 0 {
                (0..size).filter(|&lane| dones[lane]).for_each(|lane| self.restart(lane));
            }
            self.lanes.observe(&mut seen);
        });
        let observed = into_arrays(py, seen, self.rules)?;
        Ok((observed, PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, dones)))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let mut actions = reserved(self.seeds.len(), "actions", 1)?;
        actions.extend((0..self.seeds.len()).map(|lane| {
            let legal = self.lanes.open_columns(lane);
            let column = legal.iter().nth((self.draw(lane) % legal.len() as u64) as usize);
            column.expect("a game that ends is restarted").index() as i64
        }));
        Ok(PyArray1::from_vec(py, actions))
    }

    fn games<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyGame>>> {
        check_room(self.seeds.len(), "copies of games", size_of::<PyGame>())?;
        let game = |lane| Game::from_moves(self.rules, self.lanes.moves(lane).iter().copied());
        (0..self.seeds.len())
            .map(|lane| Bound::new(py, PyGame(game(lane).map_err(invalid)?)))
            .collect()
    }

    /// Changes no game unless all can be set.
    fn set_games<'py>(
        &mut self,
        games: &Bound<'py, PyAny>,
        indices: Vec<usize>,
    ) -> PyResult<Observed<'py>> {
        let (py, games) = (games.py(), unfinished_games_of(games, "games", self.rules)?);
        if games.len() != indices.len() {
            let (games, places) = (games.len(), indices.len());
            return Err(invalid(format!(
                "there are {games} games for {places} places: indices has one place for each game"
            )));
        }
        indices.iter().try_for_each(|&index| self.lane(index).map(drop))?;
        let mut seen = room_for(self.seeds.len(), self.rules)?;
        indices.iter().zip(&games).for_each(|(&lane, moves)| self.lanes.set(lane, moves));
        self.lanes.observe(&mut seen);
        into_arrays(py, seen, self.rules)
    }

    /// The seed of one game's next random choice, and the columns played in it.
    fn save<'py>(&self, py: Python<'py>, index: usize) -> PyResult<(u64, Bound<'py, PyBytes>)> {
        let moves = self.lanes.moves(self.lane(index)?);
        let moves: Vec<u8> = moves.iter().map(|column| column.index() as u8).collect();
        Ok((self.seeds[index], PyBytes::new(py, &moves)))
    }

    /// Puts one game back as `save` gave it.
    fn restore(&mut self, index: usize, seed: u64, moves: &[u8]) -> PyResult<()> {
        let (lane, mut game) = (self.lane(index)?, Game::new(self.rules));
        for &column in moves {
            game.play(column_at(self.rules, column.into()).map_err(invalid)?).map_err(invalid)?;
        }
        if game.is_over() {
            return Err(invalid("a batch cannot hold a finished game"));
        }
        self.seeds[lane] = seed;
        self.lanes.set(lane, game.moves());
        Ok(())
    }
}
