use rusqlite::ErrorCode;

use super::file::{DATABASE, VERSION};

pub type Stored<T> = Result<T, StoreError>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the server's disk is full")]
    Full,
    #[error("another server is using this folder")]
    InUse,
    #[error("it holds no server's rooms, which `serve` keeps in {DATABASE}")]
    NoRooms,
    #[error(
        "{DATABASE} is empty or missing, as after a failed restore; put a backup in its place, or \
         delete {DATABASE}* to start without rooms"
    )]
    Empty,
    #[error("{DATABASE} is another program's database")]
    Foreign,
    #[error("a stored room or tournament is damaged: {0}")]
    Damaged(String),
    #[error("the rooms were stored in version {0}, and this program reads up to version {VERSION}")]
    Version(u32),
    #[error("the rooms' database failed: {0}")]
    Other(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

impl StoreError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
