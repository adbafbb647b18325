use std::ops::RangeInclusive;

use connect4_rules::{MoveError, Rules, Score};

/// Why the solver gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// The game has more than two players.
    #[error("the solver takes two players, not {0}")]
    TooManySeats(usize),
    /// The board does not fit 128 bits.
    #[error("the solver takes boards with columns x (rows + 1) up to 128, and {}x{} needs {}", .0.columns(), .0.rows(), .0.columns() * (.0.rows() + 1))]
    BoardTooLarge(Rules),
    /// The table cannot be this small.
    #[error("the table needs at least {needed} bytes on this board, not {asked}")]
    #[non_exhaustive]
    TooLittleMemory {
        /// The bytes asked for.
        asked: usize,
        /// The least that will do.
        needed: usize,
    },
    /// The system cannot give the table this many bytes.
    #[error("this machine cannot give the table {} MB of memory", .0 >> 20)]
    OutOfMemory(usize),
    /// The book was built for other rules.
    #[error("the book is for {book}, not for {solver}")]
    #[non_exhaustive]
    WrongBook {
        /// The book's rules.
        book: Rules,
        /// The solver's rules.
        solver: Rules,
    },
    /// The game is played by other rules than the solver was made for.
    #[error("the solver was made for {solver}, not for {game}")]
    #[non_exhaustive]
    WrongRules {
        /// The game's rules.
        game: Rules,
        /// The solver's rules.
        solver: Rules,
    },
    /// The move asked about cannot be played.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The budget ran out, or the host asked to stop. The solver keeps what it has learned.
    #[error("stopped {}", how_far(bounds))]
    #[non_exhaustive]
    Stopped {
        /// The range that the score of the position asked about is proven to lie in.
        bounds: RangeInclusive<Score>,
    },
}

/// Bounds that have met mean that the question was about the moves, and some of those were open.
fn how_far(bounds: &RangeInclusive<Score>) -> String {
    match (bounds.start(), bounds.end()) {
        (lower, upper) if lower == upper => {
            format!("before every move was judged; the position itself scores {lower}")
        }
        (lower, upper) => format!("with the score between {lower} and {upper}"),
    }
}
