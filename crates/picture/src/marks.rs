//! What can be pointed out on a board.

use connect4_engine::{Cell, Rules, Seat};

use crate::digits::number;
use crate::discs::{Look, RADIUS};
use crate::shape::{Colour, Figure, INK, Point, Shape, WHITE, around};

const GOOD: Colour = Colour(0x0c7040);
const RING_RADIUS: f32 = 35.0;
/// Eight of these go around a ring.
const DASH: [f32; 2] = [13.0, 14.5];

/// A cell, whether or not a disc could land there yet. Both count from 1, and rows from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub column: usize,
    pub row: usize,
}

impl Place {
    pub(crate) fn is_on(self, rules: Rules) -> bool {
        (1..=rules.columns()).contains(&self.column) && (1..=rules.rows()).contains(&self.row)
    }
}

impl From<[usize; 2]> for Place {
    fn from([column, row]: [usize; 2]) -> Self {
        Self { column, row }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column().number(), row: cell.row() + 1 }
    }
}

/// Marks are drawn in this order, and several may share a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A frame around a cell of this seat's line, which may hold a disc.
    Outline(Seat),
    /// A dashed ring where this seat would win, or somebody would.
    Win(Option<Seat>),
    /// A move to come, with its number.
    Step(Seat, usize),
    /// A crossed-out disc for a bad move.
    Played(Seat),
    /// A tick for a good move.
    Best,
}

impl Mark {
    pub(crate) fn fills_the_hole(self) -> bool {
        !matches!(self, Self::Outline(_))
    }

    /// `others` are the rest of the cell's marks that fill its hole. Each gives way to the next.
    pub(crate) fn shapes(self, centre: Point, others: &[Self]) -> Vec<Shape> {
        let at = around(centre, 1.0);
        let ring = || Figure::circle(centre, RING_RADIUS);
        let hole = |colour: Colour| Figure::circle(centre, RADIUS).filled(colour);
        match self {
            Self::Outline(seat) => {
                let frame = || Figure::rounded(at([-46.0, -46.0]), at([46.0, 46.0]), 22.0);
                vec![frame().stroked(WHITE, 8.0), frame().stroked(Look::of(seat).colour, 4.0)]
            }
            Self::Win(None) => vec![ring().dashed(INK, 7.0, DASH)],
            Self::Win(Some(seat)) => {
                let look = Look::of(seat);
                let mut shapes =
                    vec![hole(look.colour.pale()), ring().dashed(look.contrast, 7.0, DASH)];
                let is_second =
                    others.iter().any(|other| matches!(other, Self::Win(_)) && *other < self);
                match (others.is_empty(), is_second) {
                    (true, _) => shapes.push(look.emblem(centre, 0.9)),
                    (false, false) => shapes.extend(badge(look, at([31.0, -31.0]))),
                    (false, true) => shapes = badge(look, at([31.0, 31.0])).collect(),
                }
                shapes
            }
            Self::Step(seat, count) => {
                let look = Look::of(seat);
                let mut shapes = Vec::new();
                if !others.iter().any(|other| matches!(other, Self::Win(_))) {
                    shapes.extend([hole(look.colour.pale()), ring().stroked(look.colour, 12.0)]);
                }
                shapes.push(number(count, centre, if count < 10 { 30.0 } else { 24.0 }, INK));
                shapes.extend(badge(look, at([-31.0, -31.0])));
                shapes
            }
            Self::Played(seat) => {
                let (centre, scale) =
                    if others.is_empty() { (centre, 1.0) } else { (at([-31.0, 31.0]), 0.42) };
                let arms = [[[-16.0, -16.0], [16.0, 16.0]], [[16.0, -16.0], [-16.0, 16.0]]];
                let cross = || Figure::lines(arms.map(|arm| arm.map(around(centre, scale))));
                vec![
                    Figure::circle(centre, RADIUS * scale).filled(Look::of(seat).colour),
                    cross().stroked(WHITE, 17.0 * scale),
                    cross().stroked(INK, 10.0 * scale),
                ]
            }
            Self::Best => {
                let tick = [[[-16.0, 1.0], [-5.0, 13.0]], [[-5.0, 13.0], [16.0, -13.0]]];
                vec![Figure::lines(tick.map(|line| line.map(at))).stroked(GOOD, 9.0)]
            }
        }
    }
}

/// A small disc in a corner, which says whose mark it is without the help of colour.
fn badge(look: &Look, centre: Point) -> impl Iterator<Item = Shape> {
    let disc = [(18.5, WHITE), (16.0, look.colour)];
    let disc = disc.map(|(radius, colour)| Figure::circle(centre, radius).filled(colour));
    disc.into_iter().chain([look.emblem(centre, 0.55)])
}
