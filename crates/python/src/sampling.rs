//! What `connect4_rs/_sampling.py` draws positions with.

use connect4_engine::notation::format_position;
use connect4_engine::{Game, derive_seed, random_position};
use pyo3::prelude::*;

use crate::game::{PyGame, games_played_by};
use crate::planes;
use crate::rules::PyRules;

/// Equal for a board and its mirror image. A collision can only pass over a new position.
fn mirror_key(game: &Game) -> u64 {
    let width = game.rules().columns();
    let (own, mirrored) = planes::discs(game).fold((0, 0), |(own, mirrored), (place, seat)| {
        let key = |place| derive_seed(seat.number() as u64, place as u64);
        let column = place % width;
        (own ^ key(place), mirrored ^ key(place - column + (width - 1 - column)))
    });
    u64::min(own, mirrored)
}

/// For each position, a number that its mirror image shares. `name` is the list's, for errors.
#[pyfunction]
pub fn mirror_keys(positions: &Bound<'_, PyAny>, name: &str, rules: PyRules) -> PyResult<Vec<u64>> {
    games_played_by(positions, name, rules.0)?
        .map(|game| game.map(|game| mirror_key(&game)))
        .collect()
}

/// The text and the mirror key of each of the numbered random walks, unless it is too short.
#[pyfunction]
pub fn random_walks(
    py: Python<'_>,
    rules: PyRules,
    plies: (usize, usize),
    seed: u64,
    numbers: (u64, u64),
) -> Vec<Option<(String, u64)>> {
    let walk = |number| {
        let game = random_position(rules.0, plies.0..=plies.1, derive_seed(seed, number));
        (game.ply() >= plies.0).then(|| (format_position(&game), mirror_key(&game)))
    };
    py.detach(|| (numbers.0..numbers.1).map(walk).collect())
}

/// Whether any player could win with its next disc.
#[pyfunction]
pub fn is_urgent(game: PyRef<'_, PyGame>) -> bool {
    game.0.rules().all_seats().any(|seat| !game.0.winning_columns(seat).is_empty())
}
