use alloc::string::String;

use super::Remedy;
use crate::{MoveError, Rules};

/// Why a text is not a position. It prints the cause, as in "move 7: column 1 is full".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(pub(super) Cause);

impl ParseError {
    /// The setting under which the text may be a position.
    pub fn remedy(&self) -> Option<Remedy> {
        match self.0 {
            Cause::ColumnZero => Some(Remedy::ZeroBased),
            Cause::OtherRules { remedy, .. } => Some(remedy),
            Cause::BoardSize { drawn: (columns, rows), .. } => Some(Remedy::Size { columns, rows }),
            Cause::NoSuchSeat { seat, .. } => Some(Remedy::Seats(seat)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("move {number}: {error}")]
    Move { number: usize, error: MoveError },
    #[error("move {number}: there is no column {name}{hint}")]
    NoSuchColumn { number: usize, name: String, hint: &'static str },
    #[error("there is no column 0")]
    ColumnZero,
    #[error("move {number}: the disc lands on {letter}{lands}, not on {letter}{named}")]
    WrongSquare { number: usize, letter: char, lands: usize, named: String },
    #[error("move {number}: expected {expected}, not {found:?}")]
    Unexpected { number: usize, expected: &'static str, found: char },
    #[error("move {0} is missing")]
    MissingMove(usize),
    #[error("the closing {0:?} is missing")]
    Unclosed(char),
    #[error("this is a rounded number, not a move list: have the spreadsheet store it as text")]
    Rounded,

    #[error("a link names its position with ?pos=")]
    NotALink,
    #[error("there is no column 0: a link counts columns from 1")]
    LinkColumnZero,
    #[error("the link has {name}={linked}, but the rules have {ours}")]
    OtherRules { name: &'static str, linked: usize, ours: usize, remedy: Remedy },

    #[error("bad JSON: {0}")]
    Json(String),
    #[error("the JSON holds no list of cells, and no \"board\", \"position\" or \"moves\"")]
    JsonShape,
    #[error("a FEN has {} rows of {} cells, with / between them", .0.rows(), .0.columns())]
    Fen(Rules),
    #[error("the FEN's side to move does not follow from its discs, with r moving first")]
    FenMover,
    #[error("{form} has {expected} cells by these rules, not {found}")]
    CellCount { form: &'static str, expected: usize, found: usize },
    #[error("{0} is neither a disc nor an empty cell")]
    UnknownDisc(String),
    #[error("the board uses both {0:?} and {1:?} for one player")]
    MixedDiscs(char, char),
    #[error("row {row} from the top has {found} cells, not {expected}")]
    RowWidth { row: usize, expected: usize, found: usize },
    #[error(
        "the board is drawn with {} columns and {} rows, but the rules have {} and {}",
        drawn.0, drawn.1, ours.0, ours.1
    )]
    BoardSize { drawn: (usize, usize), ours: (usize, usize) },
    #[error("the board has a disc of player {seat}, but the game has {seats} players")]
    NoSuchSeat { seat: usize, seats: usize },
    #[error("the disc in column {column}, row {row} from the bottom, floats above an empty cell")]
    Floating { column: usize, row: usize },
    #[error("the players have {0} discs, which taking turns cannot give")]
    DiscCounts(String),
    #[error("play went on after a win")]
    PlayAfterWin,
    #[error("no order of moves reaches this board")]
    Unreachable,
    #[error("no order of moves that reaches this board was found quickly: give its moves instead")]
    OrderNotFound,

    #[cfg(feature = "std")]
    #[error("the line is longer than the limit of 1 MiB")]
    LineTooLong,
    #[cfg(feature = "std")]
    #[error("the row has nothing in column {0:?} (the empty board is written \"start\")")]
    EmptyCell(String),
    #[cfg(feature = "std")]
    #[error("the row has {found} cells, but the header {expected}: quote a list of moves")]
    RowTooLong { expected: usize, found: usize },
    #[cfg(feature = "std")]
    #[error("the line does not start with a position (the empty board is written \"start\")")]
    NoPosition,
}
