use connect4_coach::Reason;
use connect4_engine::notation::{Parser, draw_board, format_position};
use connect4_engine::{Column, Game, MoveError, Outcome, Rules, Seat};
use connect4_picture::Picture;
use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyString};

use crate::errors::{at_index, invalid, of_parser};
use crate::observation::game_of_observation;
use crate::rules::{PyRules, or_standard};
use crate::{coaching, key, planes};

/// The pixels of a cell in a notebook.
const NOTEBOOK_CELL: u16 = 40;

/// A game from its first move.
///
/// `position` is text in any notation, such as "4453", where columns count from 1; or a list of
/// columns that count from 0; or a two-dimensional array, as from `grid`; or another game, which
/// is copied. `first` names the disc of a board that moved first, and `field` the key of a JSON
/// object that has the position.
#[pyclass(name = "Game", module = "connect4_rs", eq)]
#[derive(Clone, PartialEq)]
pub struct PyGame(pub Game);

/// The game that any kind of position stands for. A `Game` keeps its own rules.
pub fn game_of(position: &Bound<'_, PyAny>, parser: Parser) -> PyResult<Game> {
    if let Ok(game) = position.cast::<PyGame>() {
        return Ok(game.try_borrow()?.0.clone());
    }
    if let Ok(text) = position.cast::<PyString>() {
        return game_of_text(text.to_str()?, parser);
    }
    if is_grid(position)? {
        return game_of_grid(position, parser);
    }
    let moves = position.try_iter().ok().filter(|_| !position.is_instance_of::<PyBytes>());
    let Some(moves) = moves else {
        let found = position.get_type().name()?;
        let mut message =
            format!("a position is a str, a Game, a grid or a list of columns, not {found}");
        if position.extract::<f64>().is_ok() {
            message += "; a number loses digits, so read moves as text, with dtype=str in pandas, \
                and drop the missing ones";
        }
        return Err(PyTypeError::new_err(message));
    };
    let mut game = Game::new(parser.rules());
    for (index, column) in moves.enumerate() {
        play(&mut game, &column?).map_err(|error| {
            let error = at_index(position.py(), "moves", index, error);
            match position.len() {
                Ok(length) if length == parser.rules().cells() => invalid(format!(
                    "{}; for a flat board, use Game.from_grid",
                    error.value(position.py())
                )),
                _ => error,
            }
        })?;
    }
    Ok(game)
}

fn game_of_text(text: &str, parser: Parser) -> PyResult<Game> {
    parser.parse(text).map_err(|error| of_parser(&error))
}

/// False for a board in text or in an array, since its game is just one of those that reach it.
pub fn has_move_order(position: &Bound<'_, PyAny>, parser: Parser) -> PyResult<bool> {
    match position.cast::<PyString>() {
        Ok(text) => Ok(parser.parse_entry(text.to_str()?).has_move_order()),
        Err(_) => Ok(!is_grid(position)?),
    }
}

fn is_grid(position: &Bound<'_, PyAny>) -> PyResult<bool> {
    let dimensions = position.getattr_opt("ndim")?;
    dimensions.map_or(Ok(false), |dimensions| Ok(dimensions.extract::<usize>()? > 1))
}

fn game_of_grid(grid: &Bound<'_, PyAny>, parser: Parser) -> PyResult<Game> {
    let py = grid.py();
    let cells = py.import("numpy")?.call_method1("asarray", (grid,))?;
    if cells.getattr("ndim")?.extract::<usize>()? > 2 {
        let shape = cells.getattr("shape")?;
        return Err(invalid(format!(
            "a grid has rows and columns, as from Game.grid, not the shape {shape}; \
            for an observation, use Game.from_observation"
        )));
    }
    let board = py.import("json")?.call_method1("dumps", (cells.call_method0("tolist")?,))?;
    game_of_text(&format!("{{\"board\":{board}}}"), parser)
}

/// A parser for which the disc `first`, given as text or as a number, moved first.
fn parser_of(rules: Option<PyRules>, first: Option<&Bound<'_, PyAny>>) -> PyResult<Parser> {
    let parser = Parser::new(or_standard(rules));
    let Some(first) = first else { return Ok(parser) };
    parser.with_first(first.str()?.to_str()?).map_err(invalid)
}

/// The games of a list of positions.
pub fn games_of(
    list: &Bound<'_, PyAny>,
    name: &str,
    rules: Rules,
) -> PyResult<impl Iterator<Item = PyResult<Game>>> {
    if list.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(format!("{name} is a list of positions, not one str")));
    }
    // Going over either gives the names of its columns, and "a" and "b" are positions.
    if list.is_instance_of::<PyDict>() || list.hasattr("columns")? {
        return Err(PyTypeError::new_err(format!(
            "{name} is one column of a table, not all of it"
        )));
    }
    let game = move |(index, position): (_, PyResult<_>)| {
        list.py().check_signals()?;
        game_of(&position?, Parser::new(rules))
            .map_err(|error| at_index(list.py(), name, index, error))
    };
    Ok(list.try_iter()?.enumerate().map(game))
}

/// As [`games_of`], but it refuses a `Game` that has other rules.
pub fn games_played_by(
    list: &Bound<'_, PyAny>,
    name: &str,
    rules: Rules,
) -> PyResult<impl Iterator<Item = PyResult<Game>>> {
    let check = move |(index, game): (usize, PyResult<Game>)| match game? {
        game if game.rules() == rules => Ok(game),
        game => {
            Err(invalid(format!("{name}[{index}] is played by {}, not by {rules}", game.rules())))
        }
    };
    Ok(games_of(list, name, rules)?.enumerate().map(check))
}

/// The moves of each of a list of positions, in all of which a move can be made by `rules`.
pub fn unfinished_games_of(
    list: &Bound<'_, PyAny>,
    name: &str,
    rules: Rules,
) -> PyResult<Vec<Box<[Column]>>> {
    let moves = |(index, game): (usize, PyResult<Game>)| match game? {
        game if game.is_over() => Err(invalid(format!("{name}[{index}]: the game is over"))),
        game => Ok(game.moves().into()),
    };
    games_played_by(list, name, rules)?.enumerate().map(moves).collect()
}

/// The column that an integer of any type names, if it can be played.
pub fn legal_column(game: &Game, index: &Bound<'_, PyAny>) -> PyResult<Column> {
    if index.is_instance_of::<PyBool>() {
        return Err(PyTypeError::new_err("a column is an integer, not a bool"));
    }
    let index: i64 = index.extract()?;
    let column = column_at(game.rules(), index).map_err(invalid)?;
    match game.landing(column) {
        Ok(_) => Ok(column),
        // The engine's message counts columns from 1.
        Err(MoveError::ColumnFull(_)) => Err(invalid(format!("column {index} is full"))),
        Err(error) => Err(invalid(error)),
    }
}

#[inline]
pub fn column_at(rules: Rules, index: i64) -> Result<Column, String> {
    let columns = rules.columns();
    let index_on_board = usize::try_from(index).ok().filter(|&index| index < columns);
    index_on_board
        .and_then(Column::from_index)
        .ok_or_else(|| format!("there is no column {index}: they count from 0 to {}", columns - 1))
}

fn player_of(rules: Rules, number: i64) -> PyResult<usize> {
    let seats = rules.seats();
    let player = usize::try_from(number).ok().filter(|player| (1..=seats).contains(player));
    player.ok_or_else(|| invalid(format!("the players count from 1 to {seats}, not {number}")))
}

pub fn indices(columns: impl IntoIterator<Item = Column>) -> Vec<usize> {
    columns.into_iter().map(Column::index).collect()
}

fn play(game: &mut Game, index: &Bound<'_, PyAny>) -> PyResult<()> {
    game.play(legal_column(game, index)?).map(drop).map_err(invalid)
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (position=None, rules=None, *, zero_based=false, first=None, field=None))]
    fn new(
        position: Option<&Bound<'_, PyAny>>,
        rules: Option<PyRules>,
        zero_based: bool,
        first: Option<&Bound<'_, PyAny>>,
        field: Option<&str>,
    ) -> PyResult<Self> {
        let parser = parser_of(rules, first)?.with_zero_based(zero_based);
        let parser = field.map_or(Ok(parser), |field| parser.with_field(field)).map_err(invalid)?;
        let Some(position) = position else { return Ok(Self(Game::new(parser.rules()))) };
        let game = game_of(position, parser)?;
        match rules {
            Some(PyRules(rules)) if rules != game.rules() => {
                Err(invalid(format!("the game is played by {}, not by {rules}", game.rules())))
            }
            _ => Ok(Self(game)),
        }
    }

    /// A game that reaches `grid`: rows from the top, nested or flat, with 0 for an empty cell.
    #[staticmethod]
    #[pyo3(signature = (grid, rules=None, *, first=None))]
    fn from_grid(
        grid: &Bound<'_, PyAny>,
        rules: Option<PyRules>,
        first: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        game_of_grid(grid, parser_of(rules, first)?).map(Self)
    }

    /// A game that gives `observation`: an array, a tensor, nested lists or PettingZoo's dict.
    ///
    /// Plane 0 has the discs of `player`, by default the one to move. With `channels_first`, the
    /// shape is [seats, rows, columns]. The moves are one of the orders that reach the board.
    #[staticmethod]
    #[pyo3(signature = (observation, rules=None, *, player=None, channels_first=false))]
    fn from_observation(
        observation: &Bound<'_, PyAny>,
        rules: Option<PyRules>,
        player: Option<i64>,
        channels_first: bool,
    ) -> PyResult<Self> {
        let rules = or_standard(rules);
        let player = player.map(|player| player_of(rules, player)).transpose()?;
        game_of_observation(observation, rules, player, channels_first).map(Self)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.rules())
    }

    /// The moves as text, with columns from 1; "start" if there are none.
    #[getter]
    fn position(&self) -> String {
        format_position(&self.0)
    }

    /// The columns played so far.
    #[getter]
    fn moves(&self) -> Vec<usize> {
        indices(self.0.moves().iter().copied())
    }

    /// The number of moves so far.
    #[getter]
    fn ply(&self) -> usize {
        self.0.ply()
    }

    /// The player whose turn it is, counted from 1 as in `grid`.
    #[getter]
    fn to_move(&self) -> usize {
        self.0.to_move().number()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The player who made a line, counted from 1.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.outcome().and_then(Outcome::winner).map(Seat::number)
    }

    /// The columns that can be played: none once the game is over.
    #[getter]
    fn legal_columns(&self) -> Vec<usize> {
        indices(self.0.legal_columns().iter())
    }

    /// The (row, column) in `grid` of each disc of a winning line.
    #[getter]
    fn winning_cells(&self) -> Vec<(usize, usize)> {
        let top = self.0.rules().rows() - 1;
        self.0.winning_cells().map(|cell| (top - cell.row(), cell.column().index())).collect()
    }

    /// A new int8[rows, columns], top row first: 0 for an empty cell, else the player's number.
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let rules = self.0.rules();
        let mut cells = vec![0; rules.cells()];
        planes::discs(&self.0).for_each(|(place, seat)| cells[place] = seat.number() as i8);
        PyArray1::from_vec(py, cells).reshape([rules.rows(), rules.columns()])
    }

    /// A new int8[rows, columns, seats] with a plane for each player's discs. Plane 0 is that of
    /// `player`, by default the one to move, and the others follow in the order of play.
    #[pyo3(signature = (player=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let (rules, seats) = (self.0.rules(), self.0.rules().seats());
        let player = player.map_or(Ok(self.to_move()), |player| player_of(rules, player))?;
        let mut cells = vec![0; rules.cells() * seats];
        for (place, seat) in planes::discs(&self.0) {
            cells[place * seats + (seats + seat.number() - player) % seats] = 1;
        }
        PyArray1::from_vec(py, cells).reshape([rules.rows(), rules.columns(), seats])
    }

    /// A new bool[columns], true for each column that can be played.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, planes::mask(&self.0))
    }

    /// An integer that is equal exactly for equal boards, whatever the order of their moves.
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let bytes = PyBytes::new(py, &key::of(&self.0));
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }

    /// A new game with every move reflected, left to right.
    fn mirrored(&self) -> PyResult<Self> {
        let rules = self.0.rules();
        let reflect = |column: &Column| Column::from_index(rules.columns() - column.number());
        Game::from_moves(rules, self.0.moves().iter().filter_map(reflect))
            .map(Self)
            .map_err(invalid)
    }

    /// Drops the mover's disc in `column`, counted from 0.
    fn play(&mut self, column: &Bound<'_, PyAny>) -> PyResult<()> {
        play(&mut self.0, column)
    }

    /// Takes back the last move, and gives its column.
    fn undo(&mut self) -> PyResult<usize> {
        let cell = self.0.undo().ok_or_else(|| invalid("there is no move to take back"))?;
        Ok(cell.column().index())
    }

    /// A dict for each empty cell that would complete a line, in a game of two.
    fn threats<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        coaching::threats(py, &self.0)
    }

    /// A dict that says why playing `column` is bad, if there is a short reason. It needs no solver.
    fn reason<'py>(&self, column: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let reason = Reason::of(&self.0, legal_column(&self.0, column)?, None);
        coaching::reason(column.py(), reason.as_ref(), &self.0)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __getnewargs__(&self) -> (Vec<usize>, PyRules) {
        (self.moves(), self.rules())
    }

    fn __str__(&self) -> String {
        draw_board(&self.0)
    }

    fn __repr__(&self) -> String {
        match self.0.rules() {
            Rules::STANDARD => format!("Game('{}')", self.position()),
            _ => format!("Game('{}', {})", self.position(), self.rules().__repr__()),
        }
    }

    fn _repr_svg_(&self) -> String {
        Picture::of(&self.0).with_cell(NOTEBOOK_CELL).svg()
    }
}
