//! The coach's reasons, threats, stories and puzzles as dicts.

use connect4_coach::{Goal, Names, Reason, Square, Story, ThemedPuzzle};
use connect4_engine::notation::format_position;
use connect4_engine::{Game, Seat};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::game::indices;

type Row<'py> = PyResult<Bound<'py, PyDict>>;

/// Its (row, column) in `Game.grid`.
fn cell(square: Square, game: &Game) -> (usize, usize) {
    (game.rules().rows() - 1 - square.row, square.column.index())
}

pub fn reason<'py>(
    py: Python<'py>,
    reason: Option<&Reason>,
    game: &Game,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let Some(reason) = reason else { return Ok(None) };
    let row = PyDict::new(py);
    row.set_item("kind", reason.kind.word())?;
    row.set_item("line", indices(reason.line.iter().copied()))?;
    row.set_item("cells", reason.cells.iter().map(|&each| cell(each, game)).collect::<Vec<_>>())?;
    row.set_item("text", reason.text(Names::NUMBERED))?;
    Ok(Some(row))
}

pub fn threats<'py>(py: Python<'py>, game: &Game) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let row = |threat: connect4_coach::Threat| {
        let row = PyDict::new(py);
        row.set_item("player", threat.seat.number())?;
        row.set_item("cell", cell(threat.square, game))?;
        row.set_item("playable", threat.is_playable)?;
        Ok(row)
    };
    connect4_coach::threats(game).into_iter().map(row).collect()
}

pub fn story<'py>(py: Python<'py>, story: &Story) -> Row<'py> {
    let row = PyDict::new(py);
    row.set_item("winner", story.winner.map(Seat::number))?;
    row.set_item("ending", story.ending())?;
    row.set_item("decided_at", story.decided_at().map(|index| index + 1))?;
    row.set_item("key_moves", story.key_moves.iter().map(|key| key.index + 1).collect::<Vec<_>>())?;
    row.set_item("text", story.text(Names::NUMBERED))?;
    Ok(row)
}

pub fn puzzle<'py>(py: Python<'py>, puzzle: &ThemedPuzzle) -> Row<'py> {
    let row = PyDict::new(py);
    row.set_item("position", format_position(&puzzle.game))?;
    row.set_item("column", puzzle.column().index())?;
    row.set_item("theme", puzzle.task.theme.word())?;
    row.set_item("goal", if puzzle.task.goal == Goal::Defend { "defend" } else { "win" })?;
    row.set_item("line", indices(puzzle.line.iter().copied()))?;
    Ok(row)
}
