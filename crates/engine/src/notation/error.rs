use alloc::string::String;

use super::{Format, Remedy};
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
            Cause::RunTogether { has_zero: true, .. } => Some(Remedy::ZeroBasedDigits),
            Cause::RunTogether { .. } => Some(Remedy::Format(Format::Digits)),
            Cause::Unreachable | Cause::FenMover => Some(Remedy::First),
            Cause::NoSuchField(_) => Some(Remedy::Field),
            #[cfg(feature = "std")]
            Cause::WhichField(_) => Some(Remedy::Field),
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
    #[error("there is no column {digits}: from 10 columns on, moves need commas between them")]
    RunTogether { digits: String, has_zero: bool },
    #[error("move {number} is numbered {found}")]
    Misnumbered { number: usize, found: usize },
    #[error("move {0} has no number, as the moves before it have")]
    Unnumbered(usize),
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
    #[error("{source_name} has {name}={stated}, but the rules have {ours}")]
    OtherRules {
        source_name: &'static str,
        name: &'static str,
        stated: usize,
        ours: usize,
        remedy: Remedy,
    },

    #[error("OpenSpiel's [Game] is not followed by a [State]")]
    NoState,
    #[error("the game is {0:?}, and not Connect Four")]
    OtherGame(String),
    #[error("the object's braces or quotes do not close at its end")]
    BadObject,
    #[error("the object holds no \"board\", \"position\" or \"moves\"")]
    ObjectShape,
    #[error("there is no field {0:?}")]
    NoSuchField(String),
    #[error("the name is longer than the limit of {0} bytes")]
    NameTooLong(usize),
    #[error("a FEN has {} rows of {} cells, with / between them", .0.rows(), .0.columns())]
    Fen(Rules),
    #[error("the FEN's side to move does not follow from its discs, with r moving first")]
    FenMover,
    #[error("a board has {expected} cells by these rules, not {found}")]
    CellCount { expected: usize, found: usize },
    #[error("the board has more kinds of cell than discs and an empty one, such as {0:?}")]
    UnknownDisc(String),
    #[error("{0:?} is to have moved first, but the board has no such disc")]
    NoSuchDisc(String),
    #[error("the text is too long for a board")]
    TooLarge,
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
    #[error("{0}")]
    WhichField(String),
    #[cfg(feature = "std")]
    #[error("the row has nothing in column {0} (the empty board is written \"start\")")]
    EmptyCell(String),
    #[cfg(feature = "std")]
    #[error("the row has {found} cells, but the table {expected}: quote a list of moves")]
    RowTooLong { expected: usize, found: usize },
    #[cfg(feature = "std")]
    #[error("the line does not start with a position (the empty board is written \"start\")")]
    NoPosition,
}
