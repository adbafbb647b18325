//! The net's games against itself, which are its data, and against other weights.

use connect4_net::best_kernel;
use connect4_net::forward::LOGIT;
use connect4_net::inputs::Query;
use connect4_net::search::Searcher;
use connect4_net::shape::Shape;
use connect4_net::weights::Weights;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::{Budget, Node, Rng};

use super::referee::Referee;
use crate::boards::Favoured;
use crate::sample::Sample;

/// The boards that people play or solve most.
const FAVOURED: [Favoured; 16] = [
    ((7, 6), 8),
    ((7, 7), 5),
    ((8, 7), 50),
    ((8, 8), 3),
    ((8, 9), 3),
    ((9, 7), 4),
    ((9, 8), 50),
    ((9, 9), 50),
    ((10, 10), 2),
    ((7, 8), 6),
    ((8, 6), 3),
    ((9, 5), 3),
    ((10, 4), 3),
    ((13, 4), 8),
    ((6, 13), 8),
    ((5, 14), 2),
];
/// How much of a position's target comes from later in its game, and not from its own search.
const LATER: f32 = 0.7;
/// One move in this many is not the search's, so that the net also meets what good play avoids.
const STRAY: usize = 12;
/// A search's value is a mean over good and bad moves, which lies this many times too close to even.
const SHARPNESS: f32 = 1.15;
/// Of so many random openings, the most even is played.
const OPENINGS: usize = 3;
const TABLE_BYTES: usize = 64 << 10;

fn random_shape(rng: &mut Rng) -> Shape {
    crate::boards::random_shape(&FAVOURED, 60, rng)
}

pub fn any_of(moves: u128, rng: &mut Rng) -> u128 {
    moves.singles().nth(rng.below(moves.count() as usize)).unwrap_or(0)
}

/// Up to `plies` random safe moves, and where they lead.
fn opening(shape: Shape, plies: usize, rng: &mut Rng) -> (Vec<u128>, Node<u128>) {
    let (mut cells, mut position) = (Vec::new(), Node::new(shape, 0, 0));
    for _ in 0..plies {
        let cell = any_of(position.safe, rng);
        let next = position.play(shape, cell);
        if next.safe == 0 {
            break;
        }
        cells.push(cell);
        position = next;
    }
    (cells, position)
}

fn even_opening(
    weights: &Weights,
    shape: Shape,
    plies: usize,
    rng: &mut Rng,
) -> (Vec<u128>, Node<u128>) {
    let lead = |(_, position): &(_, Node<u128>)| {
        best_kernel()(weights.side(position.empty), &shape, &Query::to_play(position)).value.abs()
    };
    (0..OPENINGS).map(|_| opening(shape, plies, rng)).min_by_key(lead).expect("there are some")
}

/// The mover's score, if the game is as good as over.
fn ending(position: &Node<u128>) -> Option<f32> {
    match position.safe {
        0 if position.empty > 0 => Some(0.0),
        _ => (position.empty <= 2).then_some(0.5),
    }
}

/// The samples of one game.
pub fn samples(weights: &Weights, nodes: u64, seed: u64) -> Vec<Sample> {
    let searcher = &mut Searcher::new(weights, TABLE_BYTES);
    let rng = &mut Rng::new(seed);
    let shape = random_shape(rng);
    let longest = if rng.below(4) == 0 { shape.cells() / 2 } else { shape.columns() + 2 };
    let (cells, mut position) = even_opening(weights, shape, rng.below(longest as usize + 1), rng);
    let Some(mut referee) = Referee::new(shape) else { return Vec::new() };
    cells.into_iter().for_each(|cell| referee.follow(shape, cell));
    let budget = Budget::new().with_nodes(nodes);
    let mut turns = Vec::new();
    let mut score = loop {
        if let Some(score) = ending(&position) {
            break score;
        }
        let moves = position.safe;
        let found = (moves.count() > 1)
            .then(|| searcher.start(shape, &budget).deepen(&position, moves, |_, _| true));
        let best = found.as_ref().map_or(moves, |found| moves & shape.cells_of(found.column()));
        // The side that is ahead strays more often, which keeps games open for longer.
        let odds = match found.as_ref().map_or(0, |found| found.value.odds()) {
            behind if behind < -LOGIT => 4 * STRAY,
            ahead if ahead > 3 * LOGIT => STRAY / 3,
            _ => STRAY,
        };
        let cell = if rng.below(odds) == 0 { any_of(moves, rng) } else { best };
        turns.push((position, found.map(|found| (found, referee.result())), cell == best));
        referee.follow(shape, cell);
        position = position.play(shape, cell);
    };
    let mut samples = Vec::new();
    for (position, found, was_best) in turns.into_iter().rev() {
        score = 1.0 - score;
        let Some((found, proved)) = found else { continue };
        let proved = proved.or(found.value.score().map(|_| found.value.is_won().into()));
        let own = 1.0 / (1.0 + libm::expf(-SHARPNESS * found.value.odds() as f32 / LOGIT as f32));
        let later = if was_best { LATER } else { 0.0 };
        score = proved.unwrap_or(later * score + (1.0 - later) * own);
        let sample = Sample::new(&shape, Query::to_play(&position), score);
        samples.push(sample.with_claim(found.column(), f32::from(!found.value.is_lost())));
    }
    samples
}

/// The first weights' mean score in two games from one random opening, one from each side.
pub fn duel(weights: [&Weights; 2], budget: &Budget<'_>, seed: u64) -> f32 {
    let rng = &mut Rng::new(seed);
    let shape = crate::boards::random_shape(&FAVOURED, 0, rng);
    let start = opening(shape, 4, rng).1;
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
                if found.value.score().is_some() {
                    break f32::from(found.value.is_won());
                }
                cell &= shape.cells_of(found.column());
            }
            (position, mover) = (position.play(shape, cell), 1 - mover);
        };
        total += if mover == 0 { score } else { 1.0 - score };
    }
    total / 2.0
}
