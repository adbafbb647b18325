use std::fmt::Display;
use std::path::Path;

use connect4_arena::ArenaError;

/// Why a class cannot be marked. What a student hands in is never such an error.
#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    /// The options make no sense.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    #[error("interrupted")]
    Interrupted,
}

impl ClassError {
    pub(crate) fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::Failed(format!("{}: {cause}", path.display()))
    }
}

impl From<ArenaError> for ClassError {
    fn from(error: ArenaError) -> Self {
        match error {
            ArenaError::Interrupted => Self::Interrupted,
            ArenaError::Settings(cause) => Self::Usage(cause),
            _ => Self::Failed(error.to_string()),
        }
    }
}
