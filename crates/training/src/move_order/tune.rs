//! Adjusts the linear weights by the node counts of whole searches.
//!
//! The fit judges each move alone, so it cannot see what moves gain by being alike across the tree:
//! more transpositions. Here every weight is nudged at random, one way for one search and the other
//! way for a second of the same position, and all move towards the cheaper (Spall's SPSA).

use std::ops::Range;

use connect4_rules::{Bounds, Budget, Rng, Rules, derive_seed};
use connect4_solver::SolverOptions;
use connect4_solver::meter::Meter;
use connect4_solver::order::terms::{ROLES, TERMS, TermWeights};
use connect4_solver::order::{OrderStage, Weights};
use connect4_solver::root::searcher;

use super::{in_parallel, random_game};

const STEPS: u64 = 800;
const JOBS_IN_STEP: u64 = 2;
const POSITIONS_IN_JOB: usize = 32;
const RATE: f32 = 0.03;
/// Half of the positions are from these, and half from the standard board.
const BOARDS: [(usize, usize); 6] = [(7, 7), (8, 6), (8, 7), (9, 5), (8, 8), (9, 7)];
const EMPTY_CELLS: Range<usize> = 24..35;
const MAX_NODES: u64 = 100_000;

/// The numbers of one [`TermWeights`].
const WIDTH: usize = TERMS + 3;
/// How far each is nudged: enough to change some orders, by about the same for all.
const NUDGE: [f32; WIDTH] = [
    80., 80., 80., 80., 150., 150., 150., 25., 20., 50., 25., 25., 25., 25., 25., 80., 8., 80., 40.,
];

/// Every tuned number, by stage, role and term.
type Point = [f32; 4 * ROLES * WIDTH];

pub fn tune(weights: &'static Weights, seed: u64, report: &(dyn Fn(&str) + Sync)) -> Weights {
    let mut point: Point = std::array::from_fn(|index| {
        weights.terms.as_flattened()[index / WIDTH].numbers()[index % WIDTH] as f32
    });
    for step in 0..STEPS {
        let rate = RATE * (1.0 - step as f32 / STEPS as f32);
        let seed = derive_seed(seed, step);
        for slopes in
            in_parallel(JOBS_IN_STEP, |job| slopes(weights, &point, derive_seed(seed, job)))
        {
            point = moved(&point, &slopes, -rate);
        }
        if step % 50 == 0 {
            report(&format!("tuning: step {step} of {STEPS}"));
        }
    }
    let mut tuned = weights.clone();
    round_into(&point, tuned.terms.as_flattened_mut());
    tuned
}

/// The sum, over some random positions, of each nudge's sign times the log of what it cost.
fn slopes(weights: &'static Weights, point: &Point, seed: u64) -> Point {
    let mut rng = Rng::new(seed);
    let options = SolverOptions::new().with_memory(1 << 20);
    let mut slopes = [0.0; _];
    for _ in 0..POSITIONS_IN_JOB {
        let is_standard = rng.below(2) == 0;
        let (columns, rows) = if is_standard { (7, 6) } else { BOARDS[rng.below(BOARDS.len())] };
        let rules = Rules::new(columns, rows, 4).expect("the boards are usual ones");
        let mut searcher = searcher(rules, &options).expect("the table is small");
        let empty = EMPTY_CELLS.start + rng.below(EMPTY_CELLS.len());
        let game = random_game(rules, rules.cells() - empty, &mut rng);
        let stages = OrderStage::both(is_standard).map(|stage| stage as usize);
        let signs: Point = std::array::from_fn(|index| match index / (ROLES * WIDTH) {
            stage if stages.contains(&stage) => [1.0, -1.0][rng.below(2)],
            _ => 0.0,
        });
        let [up, down] = [1.0, -1.0].map(|direction| {
            let orderer = searcher.forget();
            orderer.net = &weights.net;
            round_into(&moved(point, &signs, direction), orderer.terms.as_flattened_mut());
            let before = searcher.nodes();
            searcher.bound(
                &game,
                Bounds::ANY,
                Bounds::ANY,
                &mut Meter::new(&Budget::new().with_nodes(MAX_NODES)),
            );
            // Short searches are noisy and matter little, so they are evened out.
            (searcher.nodes() - before + 2000) as f32
        });
        let change = libm::logf(up / down).clamp(-0.7, 0.7);
        slopes
            .iter_mut()
            .zip(signs)
            .for_each(|(slope, sign): (&mut f32, _)| *slope += change * sign);
    }
    slopes
}

/// `point` moved `distance` times `direction`, in nudges.
fn moved(point: &Point, direction: &Point, distance: f32) -> Point {
    std::array::from_fn(|index| point[index] + distance * direction[index] * NUDGE[index % WIDTH])
}

fn round_into(point: &Point, sets: &mut [TermWeights]) {
    for (set, numbers) in sets.iter_mut().zip(point.as_chunks::<WIDTH>().0) {
        let [terms @ .., centrality, history, net] = numbers.map(|number| number.round() as i32);
        *set = TermWeights { terms, centrality, history, net };
    }
}
