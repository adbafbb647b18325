//! Positions as text. `recognition` tells the form of one text, and `reader` the layout of a whole
//! input. Each form has a file of its own.

mod board;
mod brackets;
mod cell_order;
mod error;
mod fen;
mod format;
mod link;
mod moves;
mod object;
mod open_spiel;
mod parser;
mod position;
#[cfg(feature = "std")]
mod reader;
mod recognition;
mod remedy;
mod text;
mod write;

pub use cell_order::Order;
pub use error::ParseError;
pub use format::{Format, UnknownFormat};
pub use parser::Parser;
#[cfg(feature = "std")]
pub use reader::{Entry, Item, Note, ReadError, Reader};
pub use recognition::parse_position;
pub use remedy::Remedy;
pub use write::{draw_board, format_moves, format_position};
