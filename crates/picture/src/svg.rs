//! A picture as SVG. It has no ids and no style sheet, so a page may hold any number of them.

use crate::Picture;
use crate::scene::Scene;
use crate::shape::{Figure, Paint, Point, Segment, Shape};

const USUAL_CELL: u16 = 64;

/// A picture as `svg` elements that a page lays over each other, in order to replay the game.
pub struct Layers {
    pub board: String,
    /// One for each move.
    pub discs: Vec<String>,
    /// The last move or the winning line, and the marks.
    pub notes: String,
}

impl Picture<'_> {
    /// It is both a file and an element for a page.
    pub fn svg(&self) -> String {
        let scene = Scene::of(self);
        let [width, height] = scene.pixels(self.cell_or(USUAL_CELL));
        let attributes = format!(
            r#"xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" aria-label="{}""#,
            self.description()
        );
        root(&attributes, scene.size, scene.shapes())
    }

    /// Each layer is as wide as its container.
    pub fn svg_layers(&self) -> Layers {
        let Scene { size, board, discs, notes } = Scene::of(self);
        let layer = |shapes: &[Shape]| root(r#"aria-hidden="true""#, size, shapes.iter());
        Layers {
            board: layer(&board),
            discs: discs.iter().map(|(_, shapes)| layer(shapes)).collect(),
            notes: layer(&notes),
        }
    }
}

fn root<'s>(attributes: &str, size: Point, shapes: impl Iterator<Item = &'s Shape>) -> String {
    let elements: String = shapes.map(element).collect();
    format!(r#"<svg {attributes} viewBox="0 0 {}">{elements}</svg>"#, pair(size))
}

fn element(Shape { figure, paint, colour }: &Shape) -> String {
    let figure = match *figure {
        Figure::Circle { centre: [x, y], radius } => {
            format!(r#"circle cx="{}" cy="{}" r="{}""#, short(x), short(y), short(radius))
        }
        Figure::Path(ref segments) => {
            format!(r#"path d="{}""#, segments.iter().map(command).collect::<String>())
        }
    };
    let colour = format!("#{:06x}", colour.0);
    match *paint {
        Paint::Fill => format!(r#"<{figure} fill="{colour}"/>"#),
        Paint::Stroke { width, dashes } => format!(
            r#"<{figure} fill="none" stroke="{colour}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"{}/>"#,
            short(width),
            dashes.map_or(String::new(), |it| format!(r#" stroke-dasharray="{}""#, pair(it)))
        ),
    }
}

fn command(segment: &Segment) -> String {
    match *segment {
        Segment::Move(end) => format!("M{}", pair(end)),
        Segment::Line(end) => format!("L{}", pair(end)),
        Segment::Curve(control, end) => format!("Q{} {}", pair(control), pair(end)),
        Segment::Close => "Z".into(),
    }
}

fn pair([x, y]: Point) -> String {
    format!("{} {}", short(x), short(y))
}

fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
