use core::fmt;

use crate::board::DIRECTIONS;
use crate::{Board, Cell, Column, ColumnSet, Rules, Seat};

const MAX_MOVES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This seat made a line.
    Win(Seat),
    /// The board is full, and nobody made a line.
    Draw,
}

impl Outcome {
    /// The seat that won, if any did.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw => None,
        }
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The column lies beyond the board.
    #[error("there is no column {0}")]
    NoSuchColumn(Column),
    /// The column has no empty cell.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// The game ended after this many moves.
    #[error("the game ended at move {0}")]
    GameOver(usize),
}

/// A game from its first move: the rules, the board and the moves that led to it.
///
/// ```
/// use connect4_engine::{Column, Game, Outcome, Rules, Seat};
///
/// let mut game = Game::new(Rules::STANDARD);
/// for number in [1, 2, 1, 2, 1, 2, 1] {
///     game.play(Column::from_number(number).unwrap())?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Seat::FIRST)));
/// assert_eq!(game.winning_cells().count(), 4);
/// game.undo();
/// assert!(!game.is_over());
/// # Ok::<(), connect4_engine::MoveError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    board: Board,
    moves: [Column; MAX_MOVES],
    ply: u16,
    open: ColumnSet,
    to_move: Seat,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game on the empty board.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            board: Board::new(rules.columns(), rules.rows()),
            moves: [Column::at(0); MAX_MOVES],
            ply: 0,
            open: rules.all_columns().collect(),
            to_move: Seat::FIRST,
            outcome: None,
        }
    }

    /// The game after `moves`.
    pub fn from_moves(
        rules: Rules,
        moves: impl IntoIterator<Item = Column>,
    ) -> Result<Self, MoveError> {
        let mut game = Self::new(rules);
        for column in moves {
            game.play(column)?;
        }
        Ok(game)
    }

    /// The rules that the game is played by.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The discs.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far.
    #[inline]
    pub fn moves(&self) -> &[Column] {
        &self.moves[..self.ply()]
    }

    /// The number of moves so far.
    #[inline]
    pub const fn ply(&self) -> usize {
        self.ply as usize
    }

    /// The seat whose turn it is, or would be had the game not ended.
    #[inline]
    pub const fn to_move(&self) -> Seat {
        self.to_move
    }

    /// How the game ended, if it has.
    #[inline]
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the game has ended.
    #[inline]
    pub const fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// The columns that can be played: none once the game has ended.
    #[inline]
    pub const fn legal_columns(&self) -> ColumnSet {
        if self.is_over() { ColumnSet::EMPTY } else { self.open }
    }

    /// The cell where a move in `column` would land, or why it cannot be played.
    #[inline]
    pub const fn landing(&self, column: Column) -> Result<Cell, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver(self.ply()));
        }
        match self.board.landing(column) {
            Some(cell) => Ok(cell),
            None if column.index() < self.rules.columns() => Err(MoveError::ColumnFull(column)),
            None => Err(MoveError::NoSuchColumn(column)),
        }
    }

    /// Drops the mover's disc in `column`, and says where it landed.
    #[inline]
    pub fn play(&mut self, column: Column) -> Result<Cell, MoveError> {
        let cell = self.landing(column)?;
        let mover = self.to_move;
        if self.completes_line(cell, mover) {
            self.outcome = Some(Outcome::Win(mover));
        } else if self.ply() + 1 == self.rules.cells() {
            self.outcome = Some(Outcome::Draw);
        }
        self.board.place(cell, mover);
        if cell.row() + 1 == self.rules.rows() {
            self.open.remove(column);
        }
        self.moves[self.ply()] = column;
        self.ply += 1;
        self.to_move = self.rules.seat_after(mover);
        Ok(cell)
    }

    /// A copy of the game with a move in `column` played.
    pub fn after(&self, column: Column) -> Result<Self, MoveError> {
        let mut game = self.clone();
        game.play(column)?;
        Ok(game)
    }

    /// Takes back the last move, and says which cell it leaves empty.
    #[inline]
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.last_cell()?;
        self.to_move = self.board.disc(cell.column(), cell.row())?;
        self.board.lift(cell);
        self.open.insert(cell.column());
        self.ply -= 1;
        self.outcome = None;
        Some(cell)
    }

    /// Where the last move landed.
    #[inline]
    pub fn last_cell(&self) -> Option<Cell> {
        self.moves().last().map(|&column| self.board.top(column))
    }

    /// Each disc of every winning line, once; none unless the game is won.
    pub fn winning_cells(&self) -> impl Iterator<Item = Cell> {
        let win = self.outcome.and_then(Outcome::winner).zip(self.last_cell());
        win.into_iter().flat_map(move |(winner, last)| {
            let others = DIRECTIONS.into_iter().flat_map(move |direction| {
                let (behind, ahead) = self.board.runs(last, direction, winner);
                let wins = behind + 1 + ahead >= self.rules.connect();
                (-(behind as isize)..=ahead as isize)
                    .filter(move |&steps| wins && steps != 0)
                    .filter_map(move |steps| self.board.offset(last, direction, steps))
            });
            core::iter::once(last).chain(others)
        })
    }

    /// The legal columns in which a disc of `seat`'s, dropped now, would win.
    pub fn winning_columns(&self, seat: Seat) -> ColumnSet {
        let wins =
            |column| self.board.landing(column).is_some_and(|cell| self.completes_line(cell, seat));
        self.legal_columns().iter().filter(|&column| wins(column)).collect()
    }

    #[inline]
    fn completes_line(&self, cell: Cell, seat: Seat) -> bool {
        self.board.completes_line(cell, seat, self.rules.connect())
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Rules::STANDARD)
    }
}

/// Games are equal when their rules and moves are. Compare [`Game::board`] to ignore the order.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.moves() == other.moves()
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} after ", self.rules)?;
        f.debug_list().entries(self.moves().iter().map(|column| column.number())).finish()?;
        self.board.fmt(f)
    }
}
