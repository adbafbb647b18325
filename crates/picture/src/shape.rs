//! What pictures are made of. Lengths are in hundredths of a cell, and `y` grows downwards.

pub type Point = [f32; 2];

/// As `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Colour(pub u32);

pub const WHITE: Colour = Colour(0xffffff);
pub const INK: Colour = Colour(0x1a2038);

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, channels @ ..] = self.0.to_be_bytes();
        channels
    }

    /// A quarter of this colour in white.
    pub fn pale(self) -> Self {
        let [red, green, blue] = self.channels().map(|channel| 255 - (255 - channel) / 4);
        Self(u32::from_be_bytes([0, red, green, blue]))
    }
}

#[derive(Clone, Copy)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// A quadratic curve: its control point, and its end.
    Curve(Point, Point),
    Close,
}

impl Segment {
    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(end) => Self::Move(change(end)),
            Self::Line(end) => Self::Line(change(end)),
            Self::Curve(control, end) => Self::Curve(change(control), change(end)),
            Self::Close => Self::Close,
        }
    }
}

pub enum Figure {
    Circle { centre: Point, radius: f32 },
    Path(Vec<Segment>),
}

/// The ends and corners of a stroke are round.
pub enum Paint {
    Fill,
    Stroke { width: f32, dashes: Option<[f32; 2]> },
}

pub struct Shape {
    pub figure: Figure,
    pub paint: Paint,
    pub colour: Colour,
}

impl Figure {
    pub fn circle(centre: Point, radius: f32) -> Self {
        Self::Circle { centre, radius }
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        Self::Path(joined(corners).chain([Segment::Close]).collect())
    }

    /// Straight lines, each from one point to another.
    pub fn lines(lines: impl IntoIterator<Item = [Point; 2]>) -> Self {
        Self::Path(lines.into_iter().flat_map(joined).collect())
    }

    /// A rectangle whose corners are rounded off over the length `bend`.
    pub fn rounded([left, top]: Point, [right, bottom]: Point, bend: f32) -> Self {
        use Segment::*;
        Self::Path(vec![
            Move([left, top + bend]),
            Curve([left, top], [left + bend, top]),
            Line([right - bend, top]),
            Curve([right, top], [right, top + bend]),
            Line([right, bottom - bend]),
            Curve([right, bottom], [right - bend, bottom]),
            Line([left + bend, bottom]),
            Curve([left, bottom], [left, bottom - bend]),
            Close,
        ])
    }

    pub fn filled(self, colour: Colour) -> Shape {
        Shape { figure: self, paint: Paint::Fill, colour }
    }

    pub fn stroked(self, colour: Colour, width: f32) -> Shape {
        Shape { figure: self, paint: Paint::Stroke { width, dashes: None }, colour }
    }

    /// `dashes` are the lengths of a dash and of a gap.
    pub fn dashed(self, colour: Colour, width: f32, dashes: [f32; 2]) -> Shape {
        Shape { figure: self, paint: Paint::Stroke { width, dashes: Some(dashes) }, colour }
    }
}

/// Takes a point of a drawing around the origin to the same drawing around `centre`.
pub fn around(centre: Point, scale: f32) -> impl Fn(Point) -> Point + Copy {
    move |[x, y]| [centre[0] + scale * x, centre[1] + scale * y]
}

fn joined(points: impl IntoIterator<Item = Point>) -> impl Iterator<Item = Segment> {
    let segment =
        |(index, point)| if index == 0 { Segment::Move(point) } else { Segment::Line(point) };
    points.into_iter().enumerate().map(segment)
}
