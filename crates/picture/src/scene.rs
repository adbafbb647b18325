//! Lays a picture out as shapes. Every format is drawn from this.

use connect4_engine::{Game, Rules};

use crate::digits::number;
use crate::discs::{Look, RADIUS};
use crate::shape::{Colour, Figure, Point, Shape, WHITE, around};
use crate::{Picture, Place};

pub const CELL: f32 = 100.0;
/// Around the cells, except below them.
pub const MARGIN: f32 = 12.5;
/// Below the cells, for the columns' numbers.
const BASE: f32 = 62.5;
pub const FRAME: Colour = Colour(0x1f50cf);
const HOLE: Colour = Colour(0xeef1fb);

/// Its parts are drawn in the order of the fields.
pub struct Scene {
    pub size: Point,
    pub board: Vec<Shape>,
    /// In the order of play, each with its centre.
    pub discs: Vec<(Point, [Shape; 2])>,
    /// The last move or the winning line, and the marks.
    pub notes: Vec<Shape>,
}

impl Scene {
    pub fn of(picture: &Picture<'_>) -> Self {
        let (game, rules) = (picture.game, picture.game.rules());
        let width = rules.columns() as f32 * CELL + 2.0 * MARGIN;
        let size = [width, MARGIN + rules.rows() as f32 * CELL + BASE];
        Self { size, board: board(rules, size), discs: discs(game), notes: notes(picture) }
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let discs = self.discs.iter().flat_map(|(_, shapes)| shapes);
        self.board.iter().chain(discs).chain(&self.notes)
    }

    /// The width and the height, if a cell has `cell` pixels.
    pub fn pixels(&self, cell: u16) -> [u32; 2] {
        self.size.map(|length| (length * f32::from(cell) / CELL).ceil() as u32)
    }
}

/// It stays within its cell.
pub fn ring(centre: Point) -> Shape {
    Figure::circle(centre, RADIUS + 1.0).stroked(WHITE, 8.0)
}

fn centre(rules: Rules, Place { column, row }: Place) -> Point {
    [column as f32 - 0.5, (rules.rows() - row) as f32 + 0.5].map(|cells| MARGIN + cells * CELL)
}

fn board(rules: Rules, size: Point) -> Vec<Shape> {
    let mut shapes = vec![Figure::rounded([0.0, 0.0], size, 30.0).filled(FRAME)];
    for column in 1..=rules.columns() {
        let centre = |row| centre(rules, Place { column, row });
        // A disc covers its hole with room to spare, or a pale fringe would show.
        let hole = |row| Figure::circle(centre(row), RADIUS - 1.5).filled(HOLE);
        shapes.extend((1..=rules.rows()).map(hole));
        shapes.push(number(column, [centre(1)[0], size[1] - BASE / 2.0 - 2.0], 26.0, WHITE));
    }
    shapes
}

fn discs(game: &Game) -> Vec<(Point, [Shape; 2])> {
    let (rules, mut heights) = (game.rules(), [0; Rules::MAX_SIDE]);
    let mut discs = Vec::new();
    for (ply, column) in game.moves().iter().enumerate() {
        heights[column.index()] += 1;
        let centre = centre(rules, Place { column: column.number(), row: heights[column.index()] });
        discs.push((centre, Look::of(rules.mover_at(ply)).disc(centre, 1.0)));
    }
    discs
}

fn notes(picture: &Picture<'_>) -> Vec<Shape> {
    let Picture { game, marks, has_move_order, .. } = picture;
    let centre = |place| centre(game.rules(), place);
    let winning: Vec<_> = game.winning_cells().map(|cell| centre(cell.into())).collect();
    let mut shapes = match game.last_cell().map(|cell| centre(cell.into())) {
        Some(last) if !winning.is_empty() => winning_line(last, &winning),
        Some(last) if *has_move_order => vec![ring(last)],
        _ => Vec::new(),
    };
    for &(mark, place) in marks {
        let others = marks.iter().filter(|other| other.1 == place).map(|other| other.0);
        let others: Vec<_> =
            others.filter(|&other| other != mark && other.fills_the_hole()).collect();
        shapes.extend(mark.shapes(centre(place), &others));
    }
    shapes
}

/// Rings the discs, and ties each to its neighbour on the way to the `last` one, which is in every
/// line. The ties stop short of the emblems.
fn winning_line(last: Point, centres: &[Point]) -> Vec<Shape> {
    let ties = centres.iter().filter(|&&centre| centre != last).map(|&centre| {
        let step = [0, 1].map(|axis| (last[axis] - centre[axis]).clamp(-CELL, CELL));
        let gap = 30.0 / step[0].hypot(step[1]);
        [gap, 1.0 - gap].map(|share| around(centre, share)(step))
    });
    centres.iter().copied().map(ring).chain([Figure::lines(ties).stroked(WHITE, 12.0)]).collect()
}
