//! The rows of weights that a position selects. No input names a cell or tells left from right, so
//! one set of weights serves every board, and mirrored positions get mirrored answers.
//!
//! A column is a 16-bit lane here. The loop over the lanes has no branch, so the compiler turns it
//! into vector code for whichever instruction set it is inlined into.

use connect4_rules::bitboard::Geometry;

use super::shape::{MAX_SIDE, STRIDE, Shape};

const LANES: usize = 16;
/// How far a line reaches to either side of one of its cells.
const REACH: usize = 3;
/// A plane is read in this many of a column's lowest empty cells.
const WINDOW: usize = 6;
const PLANES: usize = 10;

/// Each open column selects a row for each plane of each side, its shape and its neighbours.
pub const PER_COLUMN: usize = 2 * PLANES + 2;

const PLANE_ROWS: usize = 2 << WINDOW;
pub const SHAPES: usize = 2 * PLANES * PLANE_ROWS;
pub const NEIGHBOURS: usize = SHAPES + MAX_SIDE * 5 * 5;
const EMPTY_CELLS: usize = NEIGHBOURS + 2 * 8 * 8;
const ODD_COLUMNS: usize = EMPTY_CELLS + MAX_SIDE * MAX_SIDE / 2 + 1;
const OPEN_COLUMNS: usize = ODD_COLUMNS + MAX_SIDE + 1;
const WIDTHS: usize = OPEN_COLUMNS + MAX_SIDE + 1;
pub const ROWS: usize = WIDTHS + MAX_SIDE + 1;

/// Lanes with a margin, so that every column has neighbours to read.
type Padded = [u16; LANES + 2 * REACH];

pub struct Inputs {
    /// By input, then by column. Each is below [`ROWS`], even where the column is not open.
    pub by_column: [[u16; LANES]; PER_COLUMN],
    pub whole_board: [u16; 4],
    /// A bit for each column that has room.
    pub open: u32,
}

/// The cells of each kind, by column.
#[derive(Default)]
struct Cells {
    discs: [Padded; 2],
    /// The empty cells in the top row and in every second row below it.
    even: Padded,
    odd: Padded,
    playable: Padded,
    /// The number of empty cells.
    room: Padded,
    /// Multiplying by this brings a column's window to the top of its lane.
    lift: [u16; LANES],
}

impl Cells {
    #[cfg_attr(optimized, inline(always))]
    fn new(shape: &Shape, mover: u128, occupied: u128) -> Self {
        let mut cells = Self::default();
        let (full, even) = ((1u16 << shape.rows()) - 1, shape.even_depths() as u16);
        for column in 0..MAX_SIDE {
            let inside = if column < shape.columns() as usize { full } else { 0 };
            let taken = (occupied >> (column * STRIDE)) as u16 & inside;
            let own = (mover >> (column * STRIDE)) as u16 & inside;
            let (empty, height) = (inside ^ taken, (taken + 1).trailing_zeros());
            let lane = column + REACH;
            cells.discs[0][lane] = own;
            cells.discs[1][lane] = own ^ taken;
            cells.even[lane] = empty & even;
            cells.odd[lane] = empty & !even;
            cells.playable[lane] = (taken + 1) & inside;
            cells.room[lane] = (shape.rows() - height) as u16 & inside;
            cells.lift[column] = 1 << (u16::BITS - WINDOW as u32 - height);
        }
        cells
    }
}

/// The cells of one column from which one side has lines that the other has not blocked, by the
/// side's discs among the line's other three cells and by where the empty ones of those lie.
#[derive(Default)]
struct Planes {
    three: u16,
    two: u16,
    two_even: u16,
    two_odd: u16,
    two_playable: u16,
    /// In more than one direction.
    two_crossing: u16,
    one: u16,
    one_even: u16,
    one_odd: u16,
    one_crossing: u16,
    any_even: u16,
    any_odd: u16,
}

impl Planes {
    #[cfg_attr(optimized, inline(always))]
    fn of(cells: &Cells, side: usize, column: usize) -> [u16; PLANES] {
        let mut planes = Self::default();
        planes.add_direction::<0>(cells, side, column);
        planes.add_direction::<1>(cells, side, column);
        planes.add_direction::<-1>(cells, side, column);
        let lane = column + REACH;
        [
            planes.three,
            planes.two_even,
            planes.two_odd,
            planes.two_playable,
            planes.two_crossing,
            planes.one,
            planes.one_even,
            planes.one_odd,
            planes.one_crossing,
            planes.any_even & cells.even[lane] | planes.any_odd & cells.odd[lane],
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_direction<const SLOPE: i32>(&mut self, cells: &Cells, side: usize, column: usize) {
        let own = along::<SLOPE>(&cells.discs[side], column);
        let even = along::<SLOPE>(&cells.even, column);
        let odd = along::<SLOPE>(&cells.odd, column);
        let playable = along::<SLOPE>(&cells.playable, column);
        let (mut twos, mut ones) = (0, 0);
        for a in 0..4 {
            let (b, c) = (a + 1, a + 2);
            let one = own[a] | own[b] | own[c];
            let two = own[a] & own[b] | own[c] & (own[a] | own[b]);
            let all_even = (own[a] | even[a]) & (own[b] | even[b]) & (own[c] | even[c]);
            let all_odd = (own[a] | odd[a]) & (own[b] | odd[b]) & (own[c] | odd[c]);
            let free = (own[a] | even[a] | odd[a])
                & (own[b] | even[b] | odd[b])
                & (own[c] | even[c] | odd[c]);
            self.three |= own[a] & own[b] & own[c];
            self.two_even |= two & all_even;
            self.two_odd |= two & all_odd;
            self.two_playable |= two & (playable[a] | playable[b] | playable[c]);
            self.one_even |= one & all_even;
            self.one_odd |= one & all_odd;
            self.any_even |= all_even;
            self.any_odd |= all_odd;
            twos |= two & free;
            ones |= one & free;
        }
        self.two_crossing |= self.two & twos;
        self.one_crossing |= self.one & ones;
        self.two |= twos;
        self.one |= ones;
    }
}

/// The three columns on either side, each shifted so that a line of this slope is level.
#[cfg_attr(optimized, inline(always))]
fn along<const SLOPE: i32>(cells: &Padded, column: usize) -> [u16; 2 * REACH] {
    [
        lowered(cells[column], -3 * SLOPE),
        lowered(cells[column + 1], -2 * SLOPE),
        lowered(cells[column + 2], -SLOPE),
        lowered(cells[column + 4], SLOPE),
        lowered(cells[column + 5], 2 * SLOPE),
        lowered(cells[column + 6], 3 * SLOPE),
    ]
}

#[cfg_attr(optimized, inline(always))]
fn lowered(bits: u16, rows: i32) -> u16 {
    if rows >= 0 { bits >> rows } else { bits << -rows }
}

/// 0 for an empty column; else whose disc is on top, and whether the one below is the same.
#[cfg_attr(optimized, inline(always))]
fn top_run(cells: &Cells, lane: usize) -> u16 {
    let (top, own, other) = (cells.playable[lane] >> 1, cells.discs[0][lane], cells.discs[1][lane]);
    u16::from(top & own != 0)
        + u16::from(top & own & own << 1 != 0)
        + u16::from(top & other != 0) * 3
        + u16::from(top & other & other << 1 != 0)
}

/// How much lower a neighbour stands, from 0 to 6, or 7 if it is full or off the board.
#[cfg_attr(optimized, inline(always))]
fn step(room: u16, neighbour_room: u16) -> u16 {
    let step = neighbour_room.wrapping_add(3).saturating_sub(room).min(6);
    if neighbour_room == 0 { 7 } else { step }
}

impl Inputs {
    // The arithmetic wraps, though it cannot overflow, since a check would be a branch.
    #[cfg_attr(optimized, inline(always))]
    #[expect(clippy::needless_range_loop, reason = "a column is an index into many arrays")]
    pub fn new(shape: &Shape, mover: u128, occupied: u128) -> Self {
        let cells = Cells::new(shape, mover, occupied);
        let mut by_column = [[0; LANES]; PER_COLUMN];
        for side in 0..2 {
            for column in 0..LANES {
                let lane = column + REACH;
                let (empty, parity) = (cells.even[lane] | cells.odd[lane], cells.room[lane] & 1);
                let planes = Planes::of(&cells, side, column);
                for plane in 0..PLANES {
                    let input = side * PLANES + plane;
                    let lifted = (planes[plane] & empty).wrapping_mul(cells.lift[column]);
                    by_column[input][column] =
                        (input * PLANE_ROWS) as u16 | parity << WINDOW | lifted >> (16 - WINDOW);
                }
            }
        }
        let last = shape.columns() as u16 - 1;
        for column in 0..LANES {
            let (lane, room) = (column + REACH, cells.room[column + REACH]);
            let edge = last.saturating_sub(column as u16).min(column as u16).min(4);
            let shape = room.saturating_sub(1).wrapping_mul(5).wrapping_add(top_run(&cells, lane));
            by_column[2 * PLANES][column] =
                shape.wrapping_mul(5).wrapping_add(edge).wrapping_add(SHAPES as u16);
            let (left, right) =
                (step(room, cells.room[lane - 1]), step(room, cells.room[lane + 1]));
            let neighbours = (room & 1) << 6 | left.min(right) << 3 | left.max(right);
            by_column[2 * PLANES + 1][column] = neighbours.wrapping_add(NEIGHBOURS as u16);
        }
        let (mut open, mut odd, mut empty) = (0u32, 0, 0);
        for (column, &room) in cells.room[REACH..][..MAX_SIDE].iter().enumerate() {
            open |= u32::from(room != 0) << column;
            odd += room & 1;
            empty += room;
        }
        let whole_board = [
            EMPTY_CELLS as u16 + empty / 2,
            ODD_COLUMNS as u16 + odd,
            OPEN_COLUMNS as u16 + open.count_ones() as u16,
            WIDTHS as u16 + shape.columns() as u16,
        ];
        Self { by_column, whole_board, open }
    }
}

/// The indices of the set bits.
#[cfg_attr(optimized, inline(always))]
pub fn each(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}
