//! Boards as machine words, which every search stands on.
//!
//! A column takes `rows + 1` bits, bottom first. The spare bit on top is never set, so a line that
//! is shifted along the word cannot run over from one column into the next:
//!
//! ```text
//!  .  .  .  .  .  .  .
//!  5 12 19 26 33 40 47
//!  4 11 18 25 32 39 46
//!  3 10 17 24 31 38 45
//!  2  9 16 23 30 37 44
//!  1  8 15 22 29 36 43
//!  0  7 14 21 28 35 42
//! ```

mod geometry;
mod lines;
mod safe_moves;
mod word;

pub use geometry::{AnySize, Geometry, Layout, Standard, UpToTen};
pub use lines::{Lines, runs};
pub use safe_moves::safe_moves;
pub use word::{Bits, Word};
