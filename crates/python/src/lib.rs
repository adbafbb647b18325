//! `connect4_rs._native`: the engine and the arena as Python sees them.
//!
//! In Python, a column that is an integer counts from 0, and one in text from 1.

mod arena;
mod batch;
mod callable;
mod coaching;
mod errors;
mod field;
mod game;
mod grading;
mod key;
mod memory;
mod observation;
mod pixels;
mod planes;
mod player;
mod reply;
mod rules;
mod sampling;
mod search;
mod solver;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arena::{read_results, run_tournament},
        batch::Batch,
        callable::IllegalAnswer,
        field::{can_share_a_core, is_bot_file},
        game::PyGame,
        grading::{Marks, PyExam},
        memory::check_room,
        pixels::pixels,
        planes::observe_games,
        player::PyPlayer,
        rules::PyRules,
        sampling::{is_urgent, mirror_keys, random_walks},
        search::Forest,
        solver::{PySolver, restore_solver},
    };

    /// The number of the column that a reply in prose plays, as it is written.
    #[pyfunction]
    fn read_reply(reply: &str) -> Option<i64> {
        crate::reply::column_number(reply)
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("NO_SCORE", crate::solver::NO_SCORE)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
