use std::io;
use std::path::PathBuf;

use crate::{CheckpointError, SolverError};

/// The latest version of the format.
pub const VERSION: u8 = 2;
/// A build keeps about a hundred bytes in memory for each position.
pub const MAX_POSITIONS: usize = 20_000_000;

/// Why a book cannot be read or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// A file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("this is not an opening book")]
    NotABook,
    /// The book was written by a later release.
    #[error("the book has format version {0}, and this program reads up to version {VERSION}")]
    Version(u8),
    /// The file has been cut short or changed.
    #[error("the book is damaged: {0}")]
    Damaged(&'static str),
    /// The book asked for would be too large.
    #[error("a book of this board can have at most {0} plies (the limits are {millions} million positions, and 128 for columns + 2 x plies)", millions = MAX_POSITIONS / 1_000_000)]
    TooDeep(usize),
    /// The file of work done so far belongs to another book.
    #[error("the unfinished build there is of another board or depth")]
    OtherBuild,
    /// Another build has the file of work done so far open.
    #[error("another build is using this file")]
    InUse,
    /// The host asked to stop. Building again continues the work.
    #[error("the build was stopped")]
    Stopped,
    /// The checkpoint at this path cannot be read, or is for other rules.
    #[error("{}: {}", .0.display(), .1)]
    Checkpoint(PathBuf, CheckpointError),
    /// The checkpoints have no proof for a position of the book's depth.
    #[error("nothing is proved yet within {0} plies")]
    NothingProved(usize),
    /// The solver cannot serve.
    #[error(transparent)]
    Solver(#[from] SolverError),
}
