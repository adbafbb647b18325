use connect4_engine::{Column, MoveError};
use serde::{Deserialize, Serialize};

/// Why an action changed nothing: a code with its values, which each front end words for its people.
/// The text here is for programs and for damaged files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Refusal {
    #[error("there is no column {column}")]
    NoSuchColumn { column: usize },
    #[error("column {column} is full")]
    ColumnFull { column: usize },
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("it is another player's turn")]
    NotYourTurn,
    #[error("it is turn {turn}, not turn {named}")]
    StaleTurn { turn: u64, named: u64 },
    #[error("you can win right now")]
    MissesWin,
    #[error("there is a line to block")]
    MissesBlock,
    #[error("this game is over")]
    GameOver,
    #[error("this game is not over")]
    GameNotOver,
    #[error("the match is over")]
    MatchOver,
    #[error("a side must be chosen first")]
    SideToChoose,
    #[error("there is no side to choose now")]
    NoSideToChoose,
    #[error("the game is paused")]
    Paused,
    #[error("the board shows an earlier position or a variation")]
    LookingBack,
    #[error("there is no move of yours to undo")]
    NothingToUndo,
    #[error("there is no move to redo")]
    NothingToRedo,
    #[error("the game has no such move")]
    NoSuchNode,
    #[error("a computer takes no offers")]
    ComputerAsked,
    #[error("an offer is waiting for its answer")]
    OfferPending,
    #[error("there is no offer for you to answer")]
    NoOffer,
    #[error("you have made no offer that is open")]
    NoOwnOffer,
    #[error("this game is full: it holds {most} moves at most, variations included")]
    TreeFull { most: usize },
    #[error("only a room takes that action")]
    OnlyInRoom,
    #[error("a room does not take that action")]
    NotInRoom,
    #[error("you have no seat in this room")]
    Watching,
    #[error("the room is still waiting for players")]
    Waiting,
    #[error("the room is full")]
    RoomFull,
    #[error("the room was closed before it was full")]
    RoomClosed,
    #[error("the free seat is kept for the person who was challenged")]
    SeatKept,
    #[error("a tournament's game takes no undo, rematch, abort or claim")]
    Refereed,
    #[error("you have another seat in this room")]
    AlreadySeated,
    #[error("this room holds all the games that it may: open another")]
    RoomTooLarge,
    #[error("every player has moved, so the game can no longer be aborted")]
    TooLateToAbort,
    #[error("only a game with a clock can be claimed")]
    NoClock,
    #[error("the player to move has not been away for long enough")]
    NotAway,
}

/// The column with this number, if any board has it.
pub(crate) fn numbered_column(number: usize) -> Result<Column, Refusal> {
    Column::from_number(number).ok_or(Refusal::NoSuchColumn { column: number })
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        match error {
            MoveError::NoSuchColumn(column) => Self::NoSuchColumn { column: column.number() },
            MoveError::ColumnFull(column) => Self::ColumnFull { column: column.number() },
            _ => Self::GameOver,
        }
    }
}
