//! The frames that the environments render.

use connect4_picture::Picture;
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::game::PyGame;
use crate::memory::check_room;

/// The cells of a game as `uint8[rows * cell, columns * cell, 3]`.
#[pyfunction]
pub fn pixels<'py>(
    py: Python<'py>,
    game: &PyGame,
    cell: i64,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let side = u16::try_from(cell).ok().filter(|&side| side > 0);
    let side = side.ok_or_else(|| invalid(format!("a cell cannot be {cell} pixels wide")))?;
    let rules = game.0.rules();
    let [height, width] = [rules.rows(), rules.columns()].map(|cells| cells * usize::from(side));
    // The canvas has four bytes for a pixel, and the array three.
    check_room(height.saturating_mul(width), "pixels", 4 + 3)?;
    let bytes = Picture::of(&game.0).with_cell(side).rgb();
    PyArray1::from_vec(py, bytes).reshape([height, width, 3])
}
