//! What `tournament`, `report` and `grade` share.

mod export;
mod stage_bars;

use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};

use anyhow::Result;
use connect4_arena::ArenaError;
use connect4_engine::record::RecordError;
use connect4_engine::spec::PlayerSpec;

pub use self::export::Export;
pub use self::stage_bars::StageBars;
use crate::exit;
use crate::options::PlayerOptions;

/// `spec` with the common options applied, unless it names a person.
pub fn computer(spec: &PlayerSpec, options: &PlayerOptions) -> Result<PlayerSpec> {
    if spec.is_person() {
        let name = spec.name();
        return Err(exit::usage(format!(
            "{name} is a person: name a computer player, such as mcts"
        )));
    }
    options.complete(spec.clone())
}

/// Gives an error of the arena its exit status, and advice where a flag would help.
pub fn explain(error: ArenaError) -> anyhow::Error {
    match error {
        ArenaError::Settings(_) => exit::usage(error),
        ArenaError::Interrupted => exit::interrupted(),
        ArenaError::File { cause: RecordError::Exists, .. } => {
            anyhow::anyhow!("{error}; add --resume to continue its run, or choose another name")
        }
        ArenaError::File { cause: RecordError::Io(ref cause), .. }
            if matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge) =>
        {
            anyhow::anyhow!("{error}; make room, and the same command with --resume plays the rest")
        }
        _ => error.into(),
    }
}
