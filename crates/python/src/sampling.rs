//! Random positions, for labels.

use std::collections::HashSet;

use connect4_engine::notation::format_position;
use connect4_engine::{Game, Rules, derive_seed, random_position};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::memory::check_room;
use crate::planes;
use crate::rules::{PyRules, or_standard};
use crate::waiting::interruptibly;

/// After this many walks in a row that find nothing new, the positions count as used up.
const PATIENCE: u32 = 20_000;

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

fn default_plies(rules: Rules) -> [usize; 2] {
    [rules.cells() / 5, rules.cells() * 6 / 7]
}

/// `count` unfinished positions, as text. No board comes twice, not even mirrored.
///
/// `plies` is the least and the most discs of a position: by default (8, 36) on the standard
/// board, and the same shares of another.
#[pyfunction]
#[pyo3(signature = (count, rules=None, *, plies=None, seed=0))]
pub fn sample_positions(
    py: Python<'_>,
    count: usize,
    rules: Option<PyRules>,
    plies: Option<[usize; 2]>,
    seed: u64,
) -> PyResult<Vec<String>> {
    let rules = or_standard(rules);
    let ([least, most], limit) = (plies.unwrap_or(default_plies(rules)), rules.cells() - 1);
    if least > most || most > limit {
        return Err(invalid(format!(
            "plies is (least, most) within 0 to {limit}, not ({least}, {most})"
        )));
    }
    // A position's text is held here and in Python, each with some overhead, beside its key.
    check_room(count, "positions", least + most + 128)?;
    let positions = interruptibly(py, |host| {
        let (mut walks, mut seen) = (0, HashSet::new());
        let (mut positions, mut failures) = (Vec::new(), 0);
        while positions.len() < count && failures < PATIENCE && !host.should_stop() {
            let game = random_position(rules, least..=most, derive_seed(seed, walks));
            (walks, failures) = (walks + 1, failures + 1);
            if game.ply() >= least && seen.insert(mirror_key(&game)) {
                positions.push(format_position(&game));
                failures = 0;
            }
        }
        positions
    })?;
    match positions.len() {
        found if found < count => Err(invalid(format!(
            "found only {found} distinct positions with {least} to {most} discs, not {count}"
        ))),
        _ => Ok(positions),
    }
}
