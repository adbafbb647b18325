//! Boards: drawn, printed as arrays, or listed cell by cell.
//!
//! `drawing` finds the grid in a text and `marks` names its cells. `cells` says which way is up
//! and which cell is empty, and `starter` who moved first. `discs` checks the result, and `move_order`
//! finds a game that reaches it.

mod caption;
pub(super) mod cells;
mod discs;
pub(super) mod drawing;
pub(super) mod marks;
mod move_order;
mod starter;

pub(super) use caption::Caption;
