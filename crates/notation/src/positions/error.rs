use alloc::string::String;

use connect4_rules::{MoveError, Rules};

use super::{Format, Remedy};

/// Why a text is not a position. It prints the cause, as in "move 7: column 1 is full".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(pub(super) Cause);

impl ParseError {
    /// The setting under which the text may be a position.
    pub fn remedy(&self) -> Option<Remedy> {
        use Cause::*;
        Some(match self.0 {
            ColumnZero | CountsFromZero => Remedy::ZeroBased,
            OtherRules { remedy, .. } => remedy,
            BoardSize { drawn: (columns, rows), .. } => Remedy::Size { columns, rows },
            NoSuchSeat { seat, .. } => Remedy::Seats(seat),
            RunTogether { has_zero: true, .. } => Remedy::ZeroBasedDigits,
            RunTogether { .. } => Remedy::Format(Format::Digits),
            Unreachable | FenMover | WhoBegan(..) | WrongMover(_) => Remedy::First,
            WhichOrder | RowsOrColumns => Remedy::Order,
            NoSuchField(_) | WhichField(_) | NoField | WhichCells | MayBeCount(_) => Remedy::Field,
            MovesOrLabel(_) | TwoPositions => Remedy::MovesOrLabel,
            LastMayBeLabel => Remedy::Format(Format::Moves),
            BoardOrMoves => Remedy::BoardOrMoves,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
// The last group belongs to the reader.
#[cfg_attr(not(feature = "std"), allow(dead_code))]
pub(super) enum Cause {
    #[error("move {number}: {error}")]
    Move { number: usize, error: MoveError },
    #[error("move {number}: there is no column {name}{hint}")]
    NoSuchColumn { number: usize, name: String, hint: &'static str },
    #[error("there is no column {digits}: from 10 columns on, moves need commas between them")]
    RunTogether { digits: String, has_zero: bool },
    #[error("the moves do not match their numbers: one is lost, or one too many")]
    Misnumbered,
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
    #[error("the position has {name}={stated}, but the rules have {ours}")]
    OtherRules { name: &'static str, stated: usize, ours: usize, remedy: Remedy },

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

    #[error("the players have as many discs each, so either {0:?} or {1:?} may be to move")]
    WhoBegan(String, String),
    #[error("{0:?} is said to be to move, but has more discs")]
    WrongMover(String),
    #[error("the discs do not tell the order of three players or more: draw them as 1, 2, 3")]
    WhichTurns,
    #[error("more than one kind of cell could be the empty one: draw it as a dot")]
    WhichEmpty,
    #[error("the cells make different boards in different orders")]
    WhichOrder,
    #[error("the lines may be the columns of this board, or the rows of one of another size")]
    RowsOrColumns,
    #[error("{0} may be moves, or the number of moves")]
    MayBeCount(String),
    #[error("the text is not Unicode: save it as UTF-8")]
    NotUnicode,

    #[error("the line is longer than the limit of 1 MiB")]
    LineTooLong,
    #[error("the brackets do not close, or not within the limit of 1 MiB")]
    OpenBrackets,
    #[error("the line does not start with a position (the empty board is written \"start\")")]
    NoPosition,
    #[error("{0:?} may be a label, more moves or the position itself")]
    MovesOrLabel(String),
    #[error("the lines have more than one thing that could be the position")]
    TwoPositions,
    #[error("other lines end in a label, so the last number may be a move or a label")]
    LastMayBeLabel,
    #[error("the lines may be one board, or a position each")]
    BoardOrMoves,
    #[error("other lines have a column 0, so this one may count from 0 too")]
    CountsFromZero,
    #[error("most lines are no moves, so this one may be something else too, such as a bitboard")]
    NotMoves,
    #[error("the input has positions of several lines, and this is not one of them")]
    OtherForm,
    #[error("column {0} may hold the positions, or something else")]
    WhichField(String),
    #[error("no column clearly holds whole positions; bitboards and single moves are none")]
    NoField,
    #[error("the line has more cells than the board, and either end may be a label")]
    WhichCells,
    #[error("the row has nothing in column {0} (the empty board is written \"start\")")]
    EmptyCell(String),
    #[error("the row has {found} cells, but the table {expected}: quote a list of moves")]
    RowTooLong { expected: usize, found: usize },
    #[error("the row's quotes do not close")]
    OpenQuotes,
}

impl Cause {
    /// Whether the text is a possible board, but does not tell whose turn it is or which way is up.
    pub fn is_doubt(&self) -> bool {
        use Cause::*;
        matches!(self, WhoBegan(..) | WrongMover(_) | WhichTurns | WhichOrder)
    }
}
