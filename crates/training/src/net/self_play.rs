//! The net's games against itself, which are its only data, and against other weights.

use connect4_net::forward::LOGIT;
use connect4_net::search::{Found, PROVED, Searcher};
use connect4_net::shape::{COLUMNS, MAX_SIDE, MIN_SIDE, Shape};
use connect4_net::weights::Weights;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::{Budget, Node, Rng};

/// No game is played on this board, so that it shows how the net does on a size that is new to it.
const LEFT_OUT: (usize, usize) = (9, 8);
/// The boards that people play most, with how many times more often they come than any other.
const FAVOURED: [((usize, usize), usize); 8] = [
    ((7, 6), 10),
    ((7, 7), 8),
    ((8, 7), 12),
    ((8, 8), 4),
    ((8, 9), 9),
    ((9, 7), 6),
    ((9, 9), 11),
    ((10, 10), 6),
];
/// How much of a position's target comes from later in its game, and not from its own search.
const LATER: f32 = 0.7;
/// One move in this many is not the search's, so that the net also meets what good play avoids.
const STRAY: usize = 12;
const NO_BEST: u8 = u8::MAX;
const TABLE_BYTES: usize = 192 << 10;

/// A position with its targets, packed as the checkpoint stores it: the mover's discs and all discs
/// in 14 bytes each, the board's size, the best column, and the expected score in two bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample(pub [u8; 32]);

impl Sample {
    fn new(shape: &Shape, position: &Node<u128>, best: Option<usize>, score: f32) -> Self {
        let mut bytes = [0; 32];
        bytes[..14].copy_from_slice(&position.mover.to_le_bytes()[..14]);
        bytes[14..28].copy_from_slice(&position.occupied.to_le_bytes()[..14]);
        bytes[28] = (shape.columns() << 4 | shape.rows()) as u8;
        bytes[29] = best.map_or(NO_BEST, |column| column as u8);
        bytes[30..].copy_from_slice(&((score * f32::from(u16::MAX)) as u16).to_le_bytes());
        Self(bytes)
    }

    pub fn shape(&self) -> Shape {
        Shape::new((self.0[28] >> 4).into(), (self.0[28] & 15).into())
    }

    /// The mover's, and all.
    pub fn discs(&self) -> (u128, u128) {
        let word = |start: usize| {
            let mut bytes = [0; 16];
            bytes[..14].copy_from_slice(&self.0[start..start + 14]);
            u128::from_le_bytes(bytes)
        };
        (word(0), word(14))
    }

    pub fn best(&self) -> Option<usize> {
        (self.0[29] != NO_BEST).then_some(self.0[29].into())
    }

    /// From 0 for a loss to 1 for a win.
    pub fn score(&self) -> f32 {
        f32::from(u16::from_le_bytes([self.0[30], self.0[31]])) / f32::from(u16::MAX)
    }
}

fn random_shape(rng: &mut Rng) -> Shape {
    let sides = || MIN_SIDE..=MAX_SIDE;
    let all = sides().flat_map(|columns| sides().map(move |rows| (columns, rows)));
    let favoured = FAVOURED.into_iter().flat_map(|(size, times)| std::iter::repeat_n(size, times));
    let sizes: Vec<_> = all.filter(|&size| size != LEFT_OUT).chain(favoured).collect();
    let (columns, rows) = sizes[rng.below(sizes.len())];
    Shape::new(columns, rows)
}

fn any_of(moves: u128, rng: &mut Rng) -> u128 {
    moves.singles().nth(rng.below(moves.count() as usize)).unwrap_or(0)
}

/// Up to `plies` random safe moves.
fn opening(shape: Shape, plies: usize, rng: &mut Rng) -> Node<u128> {
    let mut position = Node::new(shape, 0, 0);
    for _ in 0..plies {
        let next = position.play(shape, any_of(position.safe, rng));
        if next.safe == 0 {
            break;
        }
        position = next;
    }
    position
}

/// The mover's score, if the game is as good as over.
fn ending(position: &Node<u128>) -> Option<f32> {
    match position.safe {
        0 if position.empty > 0 => Some(0.0),
        _ => (position.empty <= 2).then_some(0.5),
    }
}

/// Finishes the depth at which it passes `nodes`, since half a search would be wasted.
fn think(searcher: &mut Searcher<'_>, shape: Shape, position: &Node<u128>, nodes: u64) -> Found {
    let budget = Budget::new().with_nodes(4 * nodes);
    searcher.start(shape, &budget).deepen(position, shape.board(), |_, spent| spent < nodes)
}

/// The samples of one game, each with the parity of its empty cells.
pub fn samples(weights: &Weights, nodes: u64, seed: u64) -> Vec<(usize, Sample)> {
    let searcher = &mut Searcher::new(weights, TABLE_BYTES);
    let rng = &mut Rng::new(seed);
    let shape = random_shape(rng);
    let longest = if rng.below(4) == 0 { shape.cells() / 2 } else { shape.columns() + 2 };
    let mut position = opening(shape, rng.below(longest as usize + 1), rng);
    let mut turns = Vec::new();
    let mut score = loop {
        if let Some(score) = ending(&position) {
            break score;
        }
        let moves = position.safe;
        let found = (moves.count() > 1).then(|| think(searcher, shape, &position, nodes));
        let best = found.map_or(moves, |found| moves & COLUMNS[found.column]);
        // The side that is ahead strays more often, which keeps games open for longer.
        let odds = match found.map_or(0, |found| found.value) {
            behind if behind < -LOGIT => 4 * STRAY,
            ahead if ahead > 3 * LOGIT => STRAY / 3,
            _ => STRAY,
        };
        let cell = if rng.below(odds) == 0 { any_of(moves, rng) } else { best };
        turns.push((position, found, cell == best));
        position = position.play(shape, cell);
    };
    let mut samples = Vec::new();
    for (position, found, was_best) in turns.into_iter().rev() {
        score = 1.0 - score;
        let Some(Found { column, value, .. }) = found else { continue };
        let own = 1.0 / (1.0 + libm::expf(-value as f32 / LOGIT as f32));
        let later = if was_best && value.abs() < PROVED { LATER } else { 0.0 };
        score = later * score + (1.0 - later) * own;
        let best = (value > -PROVED).then_some(column);
        samples.push((position.empty as usize % 2, Sample::new(&shape, &position, best, score)));
    }
    samples
}

/// The first weights' mean score in two games from one random opening, one from each side.
pub fn duel(weights: [&Weights; 2], budget: &Budget<'_>, seed: u64) -> f32 {
    let rng = &mut Rng::new(seed);
    let ((columns, rows), _) = FAVOURED[1 + rng.below(FAVOURED.len() - 1)];
    let shape = Shape::new(columns, rows);
    let start = opening(shape, 4, rng);
    let mut total = 0.0;
    for mut mover in 0..2 {
        let mut position = start;
        let mut searchers = weights.map(|weights| Searcher::new(weights, TABLE_BYTES));
        let score = loop {
            if let Some(score) = ending(&position) {
                break score;
            }
            let mut cell = position.safe;
            if cell.count() > 1 {
                let found =
                    searchers[mover].start(shape, budget).deepen(&position, cell, |_, _| true);
                if found.value.abs() >= PROVED {
                    break f32::from(found.value > 0);
                }
                cell &= COLUMNS[found.column];
            }
            (position, mover) = (position.play(shape, cell), 1 - mover);
        };
        total += if mover == 0 { score } else { 1.0 - score };
    }
    total / 2.0
}
