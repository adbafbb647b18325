//! Pictures of a board, for every front end of `connect4`.
//!
//! A [`Picture`] is a game and its marks. It is laid out once as plain shapes, and every format
//! draws those. Numbers are shapes too, so no font is needed. This crate promises nothing.

#![allow(missing_docs, reason = "the crate promises nothing")]

mod digits;
mod discs;
mod emoji;
mod marks;
#[cfg(feature = "raster")]
mod raster;
mod scene;
mod shape;
mod svg;

use connect4_engine::Game;
use connect4_engine::notation::format_position;

pub use discs::colour_name;
pub use emoji::emoji;
pub use marks::{Mark, Place};
#[cfg(feature = "raster")]
pub use raster::{CARD_SIZE, Format};
pub use svg::Layers;

/// A position, with a ring around the last disc or a line through the winning ones.
#[derive(Clone)]
pub struct Picture<'g> {
    game: &'g Game,
    marks: Vec<(Mark, Place)>,
    has_move_order: bool,
    /// In pixels.
    cell: Option<u16>,
}

impl<'g> Picture<'g> {
    pub fn of(game: &'g Game) -> Self {
        Self { game, marks: Vec::new(), has_move_order: true, cell: None }
    }

    /// A mark that lies off the board is left out.
    pub fn with_marks(mut self, marks: impl IntoIterator<Item = (Mark, Place)>) -> Self {
        let rules = self.game.rules();
        self.marks.extend(marks.into_iter().filter(|(_, place)| place.is_on(rules)));
        self.marks.sort();
        self.marks.dedup();
        self
    }

    /// Without one, the moves are only one way to reach the board, and no disc is shown as the last.
    pub fn with_move_order(self, has_move_order: bool) -> Self {
        Self { has_move_order, ..self }
    }

    /// The side of a cell. Without this, each format has a size that suits the board.
    pub fn with_cell(self, pixels: u16) -> Self {
        Self { cell: Some(pixels.max(1)), ..self }
    }

    /// The picture in words, for somebody who cannot see it.
    pub fn description(&self) -> String {
        match (self.game.ply(), self.has_move_order) {
            (0, _) => "An empty Connect Four board".into(),
            (_, true) => format!("Connect Four after the moves {}", format_position(self.game)),
            (discs, false) => format!("A Connect Four board with {discs} discs"),
        }
    }

    /// A board of more than 13 cells a side gets smaller cells than the `usual` ones.
    fn cell_or(&self, usual: u16) -> u16 {
        let rules = self.game.rules();
        self.cell.unwrap_or(usual * 13 / rules.columns().max(rules.rows()).max(13) as u16)
    }
}
