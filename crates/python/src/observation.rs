//! From an observation back to a game.

use connect4_engine::notation::{Order, ParseError, Parser};
use connect4_engine::{Game, Rules};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::invalid;

/// A game that shows `observation` to `player`, or else to the side to move.
pub fn game_of_observation(
    observation: &Bound<'_, PyAny>,
    rules: Rules,
    player: Option<usize>,
    channels_first: bool,
) -> PyResult<Game> {
    let py = observation.py();
    let (array, has_empty_mask) = unwrapped(observation)?;
    let planes = Planes::read(&array, rules, channels_first)?;
    let possible = planes.possible_observers();
    if possible.is_empty() {
        let counts = planes.counts.iter().map(usize::to_string).collect::<Vec<_>>().join(" and ");
        return Err(invalid(format!(
            "the planes have {counts} discs, which taking turns cannot give"
        )));
    }
    let seen_by = |observer: usize| {
        py.check_signals()?;
        PyResult::Ok(py.detach(|| planes.game(observer)))
    };
    if let Some(player) = player {
        return match possible.contains(&player) {
            true => seen_by(player)?.map_err(invalid),
            false => Err(invalid(format!(
                "by the numbers of discs, plane 0 is player {}'s, not player {player}'s",
                possible[0]
            ))),
        };
    }

    let mover = planes.counts.iter().sum::<usize>() % rules.seats() + 1;
    // PettingZoo shows no open column to the agent that waits.
    let expected = if has_empty_mask { mover % rules.seats() + 1 } else { mover };
    let (mut readings, mut fault) = (Vec::new(), None);
    for observer in possible {
        match seen_by(observer)? {
            Ok(game) if observer == expected && !game.is_over() => return Ok(game),
            Ok(game) => readings.push((observer, game)),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    match (&readings[..], fault) {
        ([], Some(fault)) => Err(invalid(fault)),
        ([(_, game)], _) if game.is_over() => Ok(game.clone()),
        _ => Err(doubt(&readings)),
    }
}

/// Asks whose discs plane 0 has, given the games that each answer would make.
fn doubt(readings: &[(usize, Game)]) -> PyErr {
    let cause = match readings.iter().all(|(_, game)| game.is_over()) {
        true => "the game is drawn, so nothing tells whose discs plane 0 has",
        // To accept it would hide that such a view is misread whenever the counts are equal.
        false => "plane 0 cannot have the discs of the side to move",
    };
    let choices = readings.iter().map(|(observer, _)| format!("player={observer}"));
    invalid(format!("{cause}: pass {}", choices.collect::<Vec<_>>().join(" or ")))
}

/// The planes as an array, and whether they came with a mask that has no open column.
fn unwrapped<'py>(observation: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, bool)> {
    let Ok(dict) = observation.cast::<PyDict>() else {
        return Ok((numbers(observation)?, false));
    };
    let planes = dict.get_item("observation")?;
    let planes = planes.ok_or_else(|| invalid("the dict has no key \"observation\""))?;
    let has_empty_mask = match dict.get_item("action_mask")? {
        Some(mask) => !numbers(&mask)?.call_method0("any")?.is_truthy()?,
        None => false,
    };
    Ok((numbers(&planes)?, has_empty_mask))
}

/// An array, a tensor or nested lists as an array of `float64`.
fn numbers<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = given.py();
    // PyTorch converts no tensor that has a gradient, lies on a GPU or holds bfloat16.
    let plain = match given.hasattr("detach")? {
        true => given.call_method0("detach")?.call_method0("cpu")?.call_method0("float")?,
        false => given.clone(),
    };
    let refusal = |cause| {
        let advice = match given.is_instance_of::<PyTuple>() {
            true => "; of what reset or step returns, pass only the first item",
            false => "",
        };
        let error = PyTypeError::new_err(format!("an observation is an array of numbers{advice}"));
        error.set_cause(py, cause);
        error
    };
    let array = py.import("numpy")?.call_method1("asarray", (plain,));
    let array = array.map_err(|cause| refusal(Some(cause)))?;
    if !"biuf".contains(array.getattr("dtype")?.getattr("kind")?.extract::<char>()?) {
        return Err(refusal(None));
    }
    array.call_method1("astype", ("float64",))
}

struct Planes {
    rules: Rules,
    /// For each cell, row by row from the top, the plane that has a disc there.
    cells: Vec<Option<usize>>,
    /// The discs of each plane.
    counts: Vec<usize>,
}

impl Planes {
    fn read(array: &Bound<'_, PyAny>, rules: Rules, channels_first: bool) -> PyResult<Self> {
        let array: PyReadonlyArrayDyn<'_, f64> = array.extract()?;
        if array.shape() != shape_of(rules, channels_first) {
            let found = array.getattr("shape")?;
            let [first, second, third] = shape_of(rules, channels_first);
            let advice = advice_on_shape(array.shape(), rules, channels_first);
            return Err(invalid(format!(
                "an observation has the shape ({first}, {second}, {third}) by these rules, \
                not {found}: {advice}"
            )));
        }
        let (mut cells, mut counts) = (vec![None; rules.cells()], vec![0; rules.seats()]);
        for (at, &value) in array.as_array().indexed_iter().filter(|(_, value)| **value != 0.0) {
            let [row, column, plane] =
                if channels_first { [at[1], at[2], at[0]] } else { [at[0], at[1], at[2]] };
            if value != 1.0 {
                return Err(invalid(format!("an observation has only 0 and 1, not {value}")));
            }
            if cells[row * rules.columns() + column].replace(plane).is_some() {
                return Err(invalid(format!("two planes have a disc at ({row}, {column})")));
            }
            counts[plane] += 1;
        }
        Ok(Self { rules, cells, counts })
    }

    /// The number of the player who owns `plane`, if `observer` owns plane 0.
    fn owner(&self, plane: usize, observer: usize) -> usize {
        (observer - 1 + plane) % self.rules.seats() + 1
    }

    /// The players who may own plane 0, by the numbers of discs alone.
    fn possible_observers(&self) -> Vec<usize> {
        let (seats, discs) = (self.rules.seats(), self.counts.iter().sum::<usize>());
        let fits = |&observer: &usize| {
            let turns_of = |plane| (discs + seats - self.owner(plane, observer)) / seats;
            (0..seats).map(turns_of).eq(self.counts.iter().copied())
        };
        (1..=seats).filter(fits).collect()
    }

    /// `observer` must be a possible one, or the parser would choose another first player.
    fn game(&self, observer: usize) -> Result<Game, ParseError> {
        let mark = |cell: &Option<usize>| {
            cell.map_or("null".into(), |plane| self.owner(plane, observer).to_string())
        };
        let board = self.cells.iter().map(mark).collect::<Vec<_>>().join(",");
        let parser = Parser::new(self.rules).with_order(Order::RowsDown);
        parser.parse(&format!("{{\"board\":[{board}]}}"))
    }
}

fn shape_of(rules: Rules, channels_first: bool) -> [usize; 3] {
    let (rows, columns, seats) = (rules.rows(), rules.columns(), rules.seats());
    if channels_first { [seats, rows, columns] } else { [rows, columns, seats] }
}

fn advice_on_shape(shape: &[usize], rules: Rules, channels_first: bool) -> &'static str {
    match shape {
        _ if shape == shape_of(rules, !channels_first) => match channels_first {
            true => "if its last axis has the planes, leave out channels_first",
            false => "if its first axis has the planes, pass channels_first=True",
        },
        [_, _, _] => "pass its game's rules=Rules(columns=, rows=, connect=, seats=)",
        [_, _, _, _, ..] => "of a batch, pass one at a time",
        [_] | [_, _] if shape.iter().product::<usize>() == rules.cells() => {
            "for a grid, use Game.from_grid"
        }
        _ => "if it was flattened, reshape it",
    }
}
