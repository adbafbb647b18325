//! Boards in the layout of NumPy arrays: row by row, from the top.

use connect4_engine::{Game, Rules, Seat};
use connect4_learning::{Observations, place};
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods};
use pyo3::prelude::*;

use crate::game::PyGame;
use crate::memory::reserved;
use crate::rules::PyRules;

/// The observations and the masks of many games of two.
pub type Observed<'py> = (Bound<'py, PyArray4<i8>>, Bound<'py, PyArray2<bool>>);

/// Each disc's place, and its owner.
pub fn discs(game: &Game) -> impl Iterator<Item = (usize, Seat)> {
    let (rules, board) = (game.rules(), game.board());
    rules.all_columns().flat_map(move |column| {
        (0..board.height(column)).filter_map(move |row| {
            Some((place(rules, column.index(), row), board.disc(column, row)?))
        })
    })
}

/// For each column, whether it can be played.
#[inline]
pub fn mask(game: &Game) -> impl Iterator<Item = bool> + use<> {
    let legal = game.legal_columns();
    game.rules().all_columns().map(move |column| legal.contains(column))
}

pub fn room_for(games: usize, rules: Rules) -> PyResult<Observations> {
    Ok(Observations {
        planes: reserved(games, "observations", rules.cells() * 2)?,
        masks: reserved(games, "masks", rules.columns())?,
    })
}

/// Adds what the side to move sees in a game of two.
pub fn observe(game: &Game, seen: &mut Observations) {
    let start = seen.planes.len();
    seen.planes.resize(start + game.rules().cells() * 2, 0);
    for (place, seat) in discs(game) {
        seen.planes[start + 2 * place + usize::from(seat != game.to_move())] = 1;
    }
    seen.masks.extend(mask(game));
}

pub fn into_arrays(py: Python<'_>, seen: Observations, rules: Rules) -> PyResult<Observed<'_>> {
    let (size, rows, columns) = (seen.masks.len() / rules.columns(), rules.rows(), rules.columns());
    Ok((
        PyArray1::from_vec(py, seen.planes).reshape([size, rows, columns, 2])?,
        PyArray1::from_vec(py, seen.masks).reshape([size, columns])?,
    ))
}

/// The arrays of games that are all played by `rules`.
#[pyfunction]
pub fn observe_games<'py>(
    py: Python<'py>,
    games: Vec<PyRef<'py, PyGame>>,
    rules: PyRules,
) -> PyResult<Observed<'py>> {
    let mut seen = room_for(games.len(), rules.0)?;
    games.iter().for_each(|game| observe(&game.0, &mut seen));
    into_arrays(py, seen, rules.0)
}
