//! Each seat's disc. It has an emblem as well as a colour, and the first four are the page's.

use connect4_engine::{Rules, Seat};

use crate::shape::{Colour, Figure, Point, Shape, around};

pub const RADIUS: f32 = 41.0;

pub struct Look {
    name: &'static str,
    pub colour: Colour,
    /// For the emblem, and for whatever else has to stand out from the disc.
    pub contrast: Colour,
    emblem: Emblem,
}

enum Emblem {
    Ring,
    Polygon(&'static [Point]),
}

#[rustfmt::skip]
const LOOKS: [Look; Rules::MAX_SEATS] = {
    const fn look(name: &'static str, colour: u32, contrast: u32, emblem: Emblem) -> Look {
        Look { name, colour: Colour(colour), contrast: Colour(contrast), emblem }
    }
    use Emblem::*;
    let star = &[[0., -23.], [6., -9.], [22., -7.], [11., 4.], [14., 19.],
                 [0., 11.], [-14., 19.], [-11., 4.], [-22., -7.], [-6., -9.]];
    let cross = &[[-6., -20.], [6., -20.], [6., -6.], [20., -6.], [20., 6.], [6., 6.],
                  [6., 20.], [-6., 20.], [-6., 6.], [-20., 6.], [-20., -6.], [-6., -6.]];
    [
        look("Red", 0xea3634, 0x7d0e16, Ring),
        look("Yellow", 0xffcb21, 0xa86d00, Polygon(star)),
        look("Green", 0x2dc47c, 0x0b6b3e, Polygon(&[[0., -22.], [20., 13.], [-20., 13.]])),
        look("Purple", 0xc062ec, 0x651a92, Polygon(&[[0., -21.], [21., 0.], [0., 21.], [-21., 0.]])),
        look("Orange", 0xff8c2e, 0x8f4000, Polygon(&[[-15., -15.], [15., -15.], [15., 15.], [-15., 15.]])),
        look("Blue", 0x5fd0f5, 0x0c5f85, Polygon(cross)),
        look("Brown", 0xb07d52, 0x4f2f14, Polygon(&[[-21., -7.], [21., -7.], [21., 7.], [-21., 7.]])),
        look("Black", 0x272932, 0x8c91a3, Polygon(&[[-7., -21.], [7., -21.], [7., 21.], [-7., 21.]])),
        look("Pink", 0xffa8cf, 0xa82863, Polygon(&[[-16., -18.], [16., -18.], [-16., 18.], [16., 18.]])),
    ]
};

/// Such as `Red`.
pub fn colour_name(seat: Seat) -> &'static str {
    Look::of(seat).name
}

impl Look {
    pub fn of(seat: Seat) -> &'static Self {
        &LOOKS[seat.index()]
    }

    /// A disc in its hole has the `scale` 1.
    pub fn disc(&self, centre: Point, scale: f32) -> [Shape; 2] {
        [Figure::circle(centre, RADIUS * scale).filled(self.colour), self.emblem(centre, scale)]
    }

    pub fn emblem(&self, centre: Point, scale: f32) -> Shape {
        match self.emblem {
            Emblem::Ring => {
                Figure::circle(centre, 15.0 * scale).stroked(self.contrast, 8.0 * scale)
            }
            Emblem::Polygon(corners) => {
                let corners = corners.iter().copied().map(around(centre, scale));
                Figure::polygon(corners).filled(self.contrast)
            }
        }
    }
}
