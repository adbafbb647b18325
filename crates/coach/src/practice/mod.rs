//! Positions to practise on: puzzles by theme, one's own mistakes, and lessons.

mod exercise;
mod lessons;
mod playouts;
mod text;
mod themed;
mod trial;

pub use self::exercise::{Goal, Task};
pub use self::lessons::{LESSONS, Lesson, Step};
pub use self::themed::{THEMES, ThemedPuzzle, Wish};
pub use self::trial::Trial;
