//! The trees of `connect4_rs.Search`, which calls the network between `gather` and `absorb`.

use connect4_engine::Rules;
use connect4_learning::{Finding, Settings};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::game::unfinished_games_of;
use crate::memory::check_room;
use crate::planes::{Observed, into_arrays};
use crate::rules::PyRules;

type Table<'py, T> = Bound<'py, PyArray2<T>>;

#[pyclass(module = "connect4_rs._native")]
pub struct Forest {
    rules: Rules,
    settings: Settings,
    trees: Box<dyn connect4_learning::Forest>,
    /// The most games for which there was room.
    most_games: usize,
}

#[pymethods]
impl Forest {
    #[new]
    fn new(
        rules: PyRules,
        simulations: u32,
        exploration: f32,
        minimax: bool,
        cache_size: usize,
    ) -> PyResult<Self> {
        let (rules, settings) =
            (rules.0, Settings { simulations, exploration, minimax, cache_size });
        check_room(cache_size, "cached positions", 28 + 4 * rules.columns())?;
        Ok(Self {
            rules,
            settings,
            trees: connect4_learning::forest(rules, settings),
            most_games: 0,
        })
    }

    fn start(
        &mut self,
        games: &Bound<'_, PyAny>,
        reuse: bool,
        noise: PyReadonlyArray2<'_, f32>,
        noise_share: f32,
    ) -> PyResult<()> {
        let (py, games) = (games.py(), unfinished_games_of(games, "games", self.rules)?);
        if games.len() > self.most_games {
            // While a tree is reused, it lies beside its copy.
            check_room(games.len(), "search trees", 2 * self.settings.tree_bytes(self.rules))?;
            self.most_games = games.len();
        }
        let noise = noise.as_slice()?.to_vec();
        py.detach(|| self.trees.start(&games, reuse, noise, noise_share));
        Ok(())
    }

    /// The next batch for the network, or None when the search is over.
    fn gather<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Observed<'py>>> {
        while let Some(seen) = py.detach(|| self.trees.gather()) {
            if !seen.masks.is_empty() {
                return into_arrays(py, seen, self.rules).map(Some);
            }
            py.check_signals()?;
        }
        Ok(None)
    }

    fn absorb(
        &mut self,
        priors: PyReadonlyArray2<'_, f32>,
        values: PyReadonlyArray1<'_, f32>,
    ) -> PyResult<()> {
        let answer = self.trees.absorb(priors.as_slice()?, values.as_slice()?);
        answer.map_err(|error| invalid(format!("evaluate: {error}")))
    }

    /// The visits, the value and the proof of each column of each game.
    fn findings<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Table<'py, i64>, Table<'py, f32>, Table<'py, i16>)> {
        let (findings, columns) = (self.trees.findings(), self.rules.columns());
        Ok((
            table(py, &findings, columns, |own| own.visits.into())?,
            table(py, &findings, columns, |own| own.value)?,
            table(py, &findings, columns, |own| own.proof)?,
        ))
    }

    fn clear(&mut self) {
        self.trees.clear();
    }
}

fn table<'py, T: Element>(
    py: Python<'py>,
    findings: &[Finding],
    columns: usize,
    part: fn(&Finding) -> T,
) -> PyResult<Table<'py, T>> {
    PyArray1::from_iter(py, findings.iter().map(part)).reshape([findings.len() / columns, columns])
}
