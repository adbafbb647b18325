//! Numbers as strokes of a pen, which look the same on every system.

use crate::shape::Segment::{self, Close, Curve, Line, Move};
use crate::shape::{Colour, Figure, Point, Shape, around};

const HEIGHT: f32 = 16.0;
const ADVANCE: f32 = 14.5;
const PEN: f32 = 2.9;

/// Each is drawn around the origin.
#[rustfmt::skip]
const DIGITS: [&[Segment]; 10] = [
    &[Move([0., -8.]), Curve([5., -8.], [5., 0.]), Curve([5., 8.], [0., 8.]),
      Curve([-5., 8.], [-5., 0.]), Curve([-5., -8.], [0., -8.]), Close],
    &[Move([-3., -5.]), Line([1., -8.]), Line([1., 8.])],
    &[Move([-4.5, -4.5]), Curve([-4., -8.], [0., -8.]), Curve([4.5, -8.], [4.5, -4.]),
      Curve([4.5, -1.5], [1., 2.]), Line([-4.5, 8.]), Line([5., 8.])],
    &[Move([-4.5, -5.5]), Curve([-3.5, -8.], [0., -8.]), Curve([4.5, -8.], [4.5, -4.]),
      Curve([4.5, -0.5], [-1., -0.5]), Curve([5., -0.5], [5., 4.]), Curve([5., 8.], [0., 8.]),
      Curve([-4., 8.], [-5., 5.])],
    &[Move([3., 8.]), Line([3., -8.]), Line([-5.5, 4.]), Line([5.5, 4.])],
    &[Move([4., -8.]), Line([-3.5, -8.]), Line([-4., -1.]), Curve([-2., -2.], [0., -2.]),
      Curve([5., -2.], [5., 3.]), Curve([5., 8.], [0., 8.]), Curve([-3.5, 8.], [-4.5, 5.5])],
    &[Move([3., -8.]), Curve([-5., -8.], [-5., 3.]), Curve([-5., 8.], [0., 8.]),
      Curve([5., 8.], [5., 3.]), Curve([5., -1.5], [0., -1.5]), Curve([-4., -1.5], [-5., 2.])],
    &[Move([-5., -8.]), Line([5., -8.]), Line([-2., 8.])],
    &[Move([0., -0.5]), Curve([-4.5, -0.5], [-4.5, -4.]), Curve([-4.5, -8.], [0., -8.]),
      Curve([4.5, -8.], [4.5, -4.]), Curve([4.5, -0.5], [0., -0.5]), Curve([-5., -0.5], [-5., 4.]),
      Curve([-5., 8.], [0., 8.]), Curve([5., 8.], [5., 4.]), Curve([5., -0.5], [0., -0.5])],
    &[Move([-3., 8.]), Curve([5., 8.], [5., -3.]), Curve([5., -8.], [0., -8.]),
      Curve([-5., -8.], [-5., -3.]), Curve([-5., 1.5], [0., 1.5]), Curve([4., 1.5], [5., -2.])],
];

/// A number of more than two digits shrinks to the width of two.
pub fn number(value: usize, centre: Point, height: f32, colour: Colour) -> Shape {
    let text = value.to_string();
    let length = text.len() as f32;
    let scale = height / HEIGHT * (2.0 / length).min(1.0);
    let strokes = text.bytes().enumerate().flat_map(|(index, digit)| {
        let shift = (index as f32 - (length - 1.0) / 2.0) * ADVANCE * scale;
        let placed = around([centre[0] + shift, centre[1]], scale);
        DIGITS[usize::from(digit - b'0')].iter().map(move |segment| segment.map(placed))
    });
    Figure::Path(strokes.collect()).stroked(colour, PEN * scale)
}
