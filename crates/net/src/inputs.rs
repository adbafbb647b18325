//! The rows of weights that a position selects. No input names a cell or tells left from right, so
//! one set of weights serves every board, and mirrored positions get mirrored answers.
//!
//! A column is a [`Lane`] here. The loop over the lanes has no branch, so the compiler turns it
//! into vector code for whichever instruction set it is inlined into.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Word};

use super::lane::{Lane, MANY, REACH};
use super::shape::{MAX_COLUMNS, Shape};

/// A plane is read in this many of a column's lowest empty cells.
const WINDOW: usize = 6;
const PLANES: usize = 10;
/// The first planes hold threats and what may become one, which count however high they are.
const FAR_PLANES: usize = 3;
/// A column with more room counts as having this much, or one less if its room is odd.
const MOST_ROOM: u16 = 12;
/// The same for `beta`, to either side, and for the pairs of plies to the horizon.
const FURTHEST_BETA: i32 = 6;
const FURTHEST_HORIZON: i32 = 31;

/// Each open column selects a row for each plane of each side, its shape and its neighbours.
const PER_GROUP: usize = PLANES + 1;

const PLANE_ROWS: usize = 2 << WINDOW;
pub const SHAPES: usize = 2 * PLANES * PLANE_ROWS;
pub const NEIGHBOURS: usize = SHAPES + MOST_ROOM as usize * 5 * 5;
const EMPTY_CELLS: usize = NEIGHBOURS + 2 * 8 * 8;
const ODD_COLUMNS: usize = EMPTY_CELLS + u128::BITS as usize / 2;
const OPEN_COLUMNS: usize = ODD_COLUMNS + MAX_COLUMNS + 1;
const WIDTHS: usize = OPEN_COLUMNS + MAX_COLUMNS + 1;
const BETAS: usize = WIDTHS + MAX_COLUMNS + 1;
const HORIZONS: usize = BETAS + 2 * (2 * FURTHEST_BETA as usize + 1);
pub const ROWS: usize = HORIZONS + 2 * (FURTHEST_HORIZON as usize + 1);

/// A position, and what is asked about it.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub mover: u128,
    pub occupied: u128,
    /// The score that the mover is to reach.
    pub beta: i32,
    pub horizon: i32,
}

impl Query {
    /// For the net that plays, which has no score to reach.
    #[cfg_attr(optimized, inline(always))]
    pub fn to_play<W: Word>(node: &Node<W>) -> Self {
        Self { mover: node.mover.into(), occupied: node.occupied.into(), beta: 0, horizon: 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn to_prove<W: Word>(node: &Node<W>, beta: i32) -> Self {
        Self { beta, horizon: node.horizon(beta), ..Self::to_play(node) }
    }
}

/// The lanes of the mover, then those of the other side, with a margin of neighbours to read.
type Padded<L> = [L; 2 * MANY + 2 * REACH];

pub struct Inputs<const LANES: usize> {
    /// By input, then by group, then by column. Each is below [`ROWS`], whether the column is open
    /// or not. A group has the planes of one side, and one more input.
    pub by_column: [[[u16; LANES]; 2]; PER_GROUP],
    pub every_column: [u16; 2],
    pub whole_board: [u16; 6],
    /// A bit for each column that has room.
    pub open: u32,
}

/// The cells of each kind, by lane.
struct Cells<L> {
    discs: Padded<L>,
    empty: Padded<L>,
    /// The number of empty cells.
    room: Padded<u16>,
    /// Scaling by this brings a column's window to the bottom of its lane.
    drop: [L; 2 * MANY],
    /// The top row and every second row below it.
    even: L,
}

impl<L: Lane> Cells<L> {
    #[cfg_attr(optimized, inline(always))]
    fn new<const LANES: usize>(shape: &Shape, query: &Query) -> Self {
        let (blank, rows) = (L::default(), shape.rows());
        let (full, even) = ((1 << rows) - 1, L::truncate((shape.even_depths() as u32) << 1));
        let mut cells =
            Self { discs: [blank; _], empty: [blank; _], room: [0; _], drop: [blank; _], even };
        let (mut mover, mut occupied) = (query.mover, query.occupied);
        for column in 0..LANES.min(shape.columns() as usize) {
            let (own, taken) = (mover as u32 & full, occupied as u32 & full);
            let height = (taken + 1).trailing_zeros();
            for (lane, discs) in [(column, own), (LANES + column, own ^ taken)] {
                cells.discs[lane + REACH] = L::truncate(discs << 1);
                cells.empty[lane + REACH] = L::truncate((full ^ taken) << 1);
                cells.room[lane + REACH] = (rows - height) as u16;
                cells.drop[lane] = L::truncate(1 << (L::BITS - 1 - height));
            }
            (mover, occupied) = (mover >> shape.stride(), occupied >> shape.stride());
        }
        cells
    }
}

/// The lowest of a column's empty cells.
#[cfg_attr(optimized, inline(always))]
fn playable<L: Lane>(empty: L) -> L {
    empty & !(empty << 1)
}

/// The cells of one column from which one side has lines that the other has not blocked, by the
/// side's discs among the line's other three cells and by where the empty ones of those lie.
#[derive(Default)]
struct Planes<L> {
    three: L,
    two: L,
    two_even: L,
    two_odd: L,
    two_playable: L,
    /// In more than one direction.
    two_crossing: L,
    one: L,
    one_even: L,
    one_odd: L,
    one_crossing: L,
    any_even: L,
    any_odd: L,
}

impl<L: Lane> Planes<L> {
    #[cfg_attr(optimized, inline(always))]
    fn of(cells: &Cells<L>, lane: usize) -> [L; PLANES] {
        let mut planes = Self::default();
        planes.add_direction::<0>(cells, lane);
        planes.add_direction::<1>(cells, lane);
        planes.add_direction::<-1>(cells, lane);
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
            planes.any_even & cells.even | planes.any_odd & !cells.even,
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    fn add_direction<const SLOPE: i32>(&mut self, cells: &Cells<L>, lane: usize) {
        let own = along::<L, SLOPE>(&cells.discs, lane, |discs| discs);
        let even = along::<L, SLOPE>(&cells.empty, lane, |empty| empty & cells.even);
        let odd = along::<L, SLOPE>(&cells.empty, lane, |empty| empty & !cells.even);
        let next = along::<L, SLOPE>(&cells.empty, lane, playable);
        let (mut twos, mut ones) = (L::default(), L::default());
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
            self.two_playable |= two & (next[a] | next[b] | next[c]);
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

/// A `part` of the three columns on either side, each shifted so that a line of this slope is level.
#[cfg_attr(optimized, inline(always))]
fn along<L: Lane, const SLOPE: i32>(
    cells: &Padded<L>,
    lane: usize,
    part: impl Fn(L) -> L,
) -> [L; 2 * REACH] {
    [
        lowered(part(cells[lane]), -3 * SLOPE),
        lowered(part(cells[lane + 1]), -2 * SLOPE),
        lowered(part(cells[lane + 2]), -SLOPE),
        lowered(part(cells[lane + 4]), SLOPE),
        lowered(part(cells[lane + 5]), 2 * SLOPE),
        lowered(part(cells[lane + 6]), 3 * SLOPE),
    ]
}

#[cfg_attr(optimized, inline(always))]
fn lowered<L: Lane>(bits: L, rows: i32) -> L {
    if rows >= 0 { bits >> rows as u32 } else { bits << rows.unsigned_abs() }
}

/// A window whose two highest cells also stand for all those of the same parity above them.
#[cfg_attr(optimized, inline(always))]
fn folded<L: Lane>(cells: L) -> u16 {
    const NEAR: usize = WINDOW - 2;
    let far = L::truncate(0x5555_5555 << NEAR);
    let (lower, upper) = (u16::from((cells & far).any()), u16::from((cells & far << 1).any()));
    (cells.low_bits() % (1 << NEAR)) | lower << NEAR | upper << (NEAR + 1)
}

/// 0 for an empty column; else whose disc is on top, and whether the one below is the same.
#[cfg_attr(optimized, inline(always))]
fn top_run<L: Lane>(empty: L, own: L, other: L) -> u16 {
    let top = playable(empty) >> 1;
    u16::from((top & own).any())
        + u16::from((top & own & own << 1).any())
        + u16::from((top & other).any()) * 3
        + u16::from((top & other & other << 1).any())
}

/// How much lower a neighbour stands, from 0 to 6, or 7 if it is full or off the board.
#[cfg_attr(optimized, inline(always))]
fn step(room: u16, neighbour_room: u16) -> u16 {
    let step = neighbour_room.wrapping_add(3).saturating_sub(room).min(6);
    if neighbour_room == 0 { 7 } else { step }
}

impl<const LANES: usize> Inputs<LANES> {
    // The arithmetic wraps, though it cannot overflow, since a check would be a branch.
    #[cfg_attr(optimized, inline(always))]
    #[expect(clippy::needless_range_loop, reason = "a column is an index into many arrays")]
    pub fn new<L: Lane>(shape: &Shape, query: &Query) -> Self {
        let cells = Cells::<L>::new::<LANES>(shape, query);
        let mut by_column = [[[0; LANES]; 2]; PER_GROUP];
        for lane in 0..2 * LANES {
            let (empty, parity) = (cells.empty[lane + REACH], cells.room[lane + REACH] & 1);
            let (planes, side) = (
                Planes::of(&cells, lane),
                if lane < LANES { 0 } else { (PLANES * PLANE_ROWS) as u16 },
            );
            for plane in 0..PLANES {
                let cells = (planes[plane] & empty).scaled(cells.drop[lane]);
                let window = if plane < FAR_PLANES {
                    folded(cells)
                } else {
                    cells.low_bits() % (1 << WINDOW)
                };
                by_column[plane].as_flattened_mut()[lane] =
                    side.wrapping_add((plane * PLANE_ROWS) as u16) | parity << WINDOW | window;
            }
        }
        let last = shape.columns() as u16 - 1;
        for column in 0..LANES {
            let (lane, room) = (column + REACH, cells.room[column + REACH]);
            let edge = last.saturating_sub(column as u16).min(column as u16).min(4);
            let counted = room.min(MOST_ROOM - (room & 1));
            let shape = counted.saturating_sub(1).wrapping_mul(5).wrapping_add(top_run(
                cells.empty[lane],
                cells.discs[lane],
                cells.discs[LANES + lane],
            ));
            by_column[PLANES][0][column] =
                shape.wrapping_mul(5).wrapping_add(edge).wrapping_add(SHAPES as u16);
            let (left, right) =
                (step(room, cells.room[lane - 1]), step(room, cells.room[lane + 1]));
            let neighbours = (room & 1) << 6 | left.min(right) << 3 | left.max(right);
            by_column[PLANES][1][column] = neighbours.wrapping_add(NEIGHBOURS as u16);
        }
        let (mut open, mut odd, mut empty) = (0u32, 0, 0);
        for (column, &room) in cells.room[REACH..][..LANES].iter().enumerate() {
            open |= u32::from(room != 0) << column;
            odd += room & 1;
            empty += room;
        }
        let beta = query.beta.clamp(-FURTHEST_BETA, FURTHEST_BETA) + FURTHEST_BETA;
        let horizon = (query.horizon / 2).clamp(0, FURTHEST_HORIZON);
        let every_column = [BETAS as u16 + 2 * beta as u16, HORIZONS as u16 + 2 * horizon as u16];
        let whole_board = [
            every_column[0] + 1,
            every_column[1] + 1,
            EMPTY_CELLS as u16 + empty / 2,
            ODD_COLUMNS as u16 + odd,
            OPEN_COLUMNS as u16 + open.count_ones() as u16,
            WIDTHS as u16 + shape.columns() as u16,
        ];
        Self { by_column, every_column, whole_board, open }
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
