//! Shapes into pixels.

use tiny_skia::{
    Color, FillRule, IntRect, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash,
    Transform,
};

use crate::scene::CELL;
use crate::shape::{Colour, Figure, Paint, Point, Segment, Shape};

#[derive(Clone)]
pub struct Canvas {
    pixmap: Pixmap,
    to_pixels: Transform,
    /// The part of the whole picture that this holds, in pixels.
    pub area: IntRect,
}

impl Canvas {
    /// A transparent canvas, on which a scene's top left corner is at the pixel `[left, top]`.
    pub fn new([width, height]: [u32; 2], cell: u16, [left, top]: Point) -> Self {
        let scale = f32::from(cell) / CELL;
        let area = IntRect::from_xywh(0, 0, width, height);
        let (pixmap, area) = Pixmap::new(width, height).zip(area).expect("a picture has an area");
        Self { pixmap, to_pixels: Transform::from_row(scale, 0.0, 0.0, scale, left, top), area }
    }

    /// A copy of the cell around `centre`.
    pub fn cell(&self, [x, y]: Point) -> Self {
        let cell = tiny_skia::Rect::from_xywh(x - CELL / 2.0, y - CELL / 2.0, CELL, CELL);
        let area = cell.and_then(|cell| cell.transform(self.to_pixels)?.round_out());
        let copy =
            area.and_then(|area| self.pixmap.clone_rect(area).zip(area.intersect(&self.area)));
        let (pixmap, area) = copy.expect("the cell is on the board");
        let to_pixels = self.to_pixels.post_translate(-area.x() as f32, -area.y() as f32);
        Self { pixmap, to_pixels, area }
    }

    pub fn fill(&mut self, colour: Colour) {
        self.pixmap.fill(opaque(colour));
    }

    pub fn draw<'s>(&mut self, shapes: impl IntoIterator<Item = &'s Shape>) {
        for Shape { figure, paint, colour } in shapes {
            let Some(path) = path_of(figure) else { continue };
            let mut ink = tiny_skia::Paint::default();
            ink.set_color(opaque(*colour));
            match *paint {
                Paint::Fill => {
                    self.pixmap.fill_path(&path, &ink, FillRule::Winding, self.to_pixels, None);
                }
                Paint::Stroke { width, dashes } => {
                    let stroke = Stroke {
                        width,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        dash: dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0)),
                        ..Stroke::default()
                    };
                    self.pixmap.stroke_path(&path, &ink, &stroke, self.to_pixels, None);
                }
            }
        }
    }

    /// Row by row. What is transparent comes out black.
    pub fn colours(&self) -> impl Iterator<Item = [u8; 3]> {
        self.pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
    }

    pub fn png(&self) -> Vec<u8> {
        self.pixmap.encode_png().expect("it is written to memory")
    }
}

fn opaque(colour: Colour) -> Color {
    let [red, green, blue] = colour.channels();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

/// A figure without any extent has none.
fn path_of(figure: &Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match figure {
        &Figure::Circle { centre: [x, y], radius } => path.push_circle(x, y, radius),
        Figure::Path(segments) => segments.iter().for_each(|segment| match *segment {
            Segment::Move([x, y]) => path.move_to(x, y),
            Segment::Line([x, y]) => path.line_to(x, y),
            Segment::Curve([via_x, via_y], [x, y]) => path.quad_to(via_x, via_y, x, y),
            Segment::Close => path.close(),
        }),
    }
    path.finish()
}
