//! `connect4._native`: the engine and the arena as Python sees them.
//!
//! In Python, a column that is an integer counts from 0, and one in text from 1.

mod arena;
mod batch;
mod callable;
mod coaching;
mod errors;
mod game;
mod memory;
mod planes;
mod player;
mod rules;
mod sampling;
mod solver;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arena::{read_results, run_grading, run_tournament},
        batch::Batch,
        game::PyGame,
        player::PyPlayer,
        rules::PyRules,
        sampling::sample_positions,
        solver::{PySolver, restore_solver},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("NO_SCORE", crate::solver::NO_SCORE)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
