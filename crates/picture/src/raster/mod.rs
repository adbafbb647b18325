//! A picture in pixels.

mod animation;
mod canvas;
mod palette;

use self::canvas::Canvas;
use crate::Picture;
use crate::scene::{CELL, MARGIN, Scene};
use crate::shape::Colour;

/// The width and the height that chat programs expect of a link's preview.
pub const CARD_SIZE: [u32; 2] = [1200, 630];
const CARD_MARGIN: u32 = 24;
const CARD_COLOUR: Colour = Colour(0xf4f1ea);
const USUAL_CELL: u16 = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    /// The whole game, move by move.
    Gif,
}

impl Format {
    /// The format of a file's `extension`, which has no dot.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

impl Picture<'_> {
    pub fn file(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Svg => (self.svg() + "\n").into_bytes(),
            Format::Png => self.png(),
            Format::Gif => self.gif(),
        }
    }

    fn png(&self) -> Vec<u8> {
        let (scene, cell) = (Scene::of(self), self.cell_or(USUAL_CELL));
        let mut canvas = Canvas::new(scene.pixels(cell), cell, [0.0; 2]);
        canvas.draw(scene.shapes());
        canvas.png()
    }

    /// A PNG of [`CARD_SIZE`], with the board in its middle.
    pub fn card(&self) -> Vec<u8> {
        let scene = Scene::of(self);
        // With cells of whole pixels, all discs of a seat are alike, which keeps the file small.
        let [across, down] =
            [0, 1].map(|axis| (CARD_SIZE[axis] - 2 * CARD_MARGIN) as f32 * CELL / scene.size[axis]);
        let cell = across.min(down) as u16;
        let corner = [0, 1].map(|axis| ((CARD_SIZE[axis] - scene.pixels(cell)[axis]) / 2) as f32);
        let mut canvas = Canvas::new(CARD_SIZE, cell, corner);
        canvas.fill(CARD_COLOUR);
        canvas.draw(scene.shapes());
        canvas.png()
    }

    /// The cells alone, row by row from the top, as bytes of red, green and blue.
    pub fn rgb(&self) -> Vec<u8> {
        let (rules, cell) = (self.game.rules(), self.cell_or(USUAL_CELL));
        let size = [rules.columns(), rules.rows()].map(|cells| cells as u32 * u32::from(cell));
        let mut canvas = Canvas::new(size, cell, [-MARGIN * f32::from(cell) / CELL; 2]);
        canvas.draw(Scene::of(self).shapes());
        canvas.colours().flatten().collect()
    }
}
