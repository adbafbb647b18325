use std::io;

/// Why games cannot be read or written. The message leaves the file's name to the caller.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is in neither format.
    #[error("this is neither a connect4 games file nor a Kaggle replay of Connect Four")]
    UnknownFormat,
    /// The file has a format version that this program does not know.
    #[error("the file has format version {0}, and this program reads version 1")]
    Version(u64),
    /// A line of a games file is damaged, or contradicts itself.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// Counted from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// A Kaggle replay is damaged.
    #[error("the Kaggle replay cannot be read: {0}")]
    Replay(String),
    /// A new file was asked for, and one is there.
    #[error("the file exists, and is never overwritten")]
    Exists,
    /// Another program is writing to the file.
    #[error("another run is writing to the file")]
    InUse,
    /// The file can be read, but not continued.
    #[error("games can be added only to a games file in UTF-8")]
    NotAppendable,
    /// The game does not belong in the file.
    #[error("the game's rules or its number of players differ from the file's")]
    Mismatch,
}
