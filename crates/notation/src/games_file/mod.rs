//! Games on disk: the versioned games file, and Kaggle replays.

mod error;
mod game_record;
mod header;
mod kaggle;
mod lines;
mod names;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use error::RecordError;
pub use game_record::{End, GameRecord};
pub use header::Header;
pub use names::unique_names;
pub use reader::Reader;
pub use writer::{Writer, format_games};
