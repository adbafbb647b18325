//! Fits the terms and the net, so that a softmax over the moves favours the cheap refutations.

use connect4_rules::bitboard::{Standard, Word};
use connect4_rules::{Node, Rng, derive_seed};
use connect4_solver::children::{Children, columns_of};
use connect4_solver::lanes::UNITS;
use connect4_solver::order::terms::{self, ROLES};
use connect4_solver::order::{EARLY_HORIZON, OrderStage, Weights, centrality, small_net};

use super::in_parallel;
use super::model::{Counts, Linear, Network, RowList, Vector, dot};
use super::samples::{Sample, survey};

const PASSES: usize = 4;
const NET_RATE: f32 = 0.05;
const TERM_RATE: f32 = 0.2;
/// The net also learns from horizons at which it is not asked, since those samples are many.
const NET_LEARNS_BEYOND: i32 = 12;
/// A move's share of the target falls with this power of its cost.
const SHARPNESS: f64 = 4.0;

/// What is learned for one side.
struct Learner {
    network: Network,
    linear: [[Linear; ROLES]; 3],
    centrality: [i32; 128],
    children: Children<u64>,
    position: RowList,
    moves: [Move; 7],
}

/// One child of the sample at hand.
struct Move {
    counts: Counts,
    target: f32,
    inputs: RowList,
    output: usize,
    hidden: Vector,
}

pub fn fit(samples: &[Sample], seed: u64, report: &(dyn Fn(&str) + Sync)) -> Box<Weights> {
    let learners = in_parallel(2, |side| {
        let mut rng = Rng::new(derive_seed(!seed, side));
        let mut samples: Vec<Sample> = samples
            .iter()
            .copied()
            .filter(|sample| small_net::side(&sample.node()) == side as usize)
            .collect();
        let mut learner = Learner::new(&mut rng);
        for pass in 0..PASSES {
            rng.shuffle(&mut samples);
            let mut loss = 0.0;
            for (index, &sample) in samples.iter().enumerate() {
                let left =
                    1.0 - (pass * samples.len() + index) as f32 / (PASSES * samples.len()) as f32;
                loss += f64::from(
                    learner.learn(if rng.below(2) == 0 { sample } else { sample.mirrored() }, left),
                );
            }
            report(&format!(
                "side {side}, pass {}: loss {:.4}",
                pass + 1,
                loss / samples.len() as f64
            ));
        }
        learner
    });
    let mut weights = Weights::blank();
    for (side, learner) in learners.iter().enumerate() {
        learner.network.round_into(&mut weights.net[side]);
        for (stage, roles) in learner.linear.iter().enumerate() {
            for role in [2 * side, 2 * side + 1] {
                weights.terms[stage][role] = roles[role].rounded();
            }
        }
    }
    weights.terms[OrderStage::LateOnStandard as usize] = weights.terms[OrderStage::Late as usize];
    weights
}

impl Learner {
    fn new(rng: &mut Rng) -> Self {
        let blank = |_| Move {
            counts: [0.0; _],
            target: 0.0,
            inputs: RowList::default(),
            output: 0,
            hidden: [0.0; _],
        };
        Self {
            network: Network::new(rng),
            linear: [[Linear::BLANK; _]; _],
            centrality: centrality(Standard),
            children: Children::new(),
            position: RowList::default(),
            moves: std::array::from_fn(blank),
        }
    }

    /// Takes one step, scaled by the share of the training that is `left`, and gives the loss.
    fn learn(&mut self, sample: Sample, left: f32) -> f32 {
        let (node, beta) = (sample.node(), sample.beta);
        // A pairing can decide the mirror image of a node that needed a search.
        let Some(count) = self.describe(&node, &sample) else { return 0.0 };
        let (role, horizon) = (terms::role(&node, beta), node.horizon(beta));
        let plain = if horizon > EARLY_HORIZON { OrderStage::Early } else { OrderStage::Late };
        let moves = &mut self.moves[..count];
        let (_, loss) = learn_terms(&mut self.linear[plain as usize][role], moves, [0.0; 7], left);
        if horizon <= NET_LEARNS_BEYOND {
            return loss;
        }

        let network = &mut self.network;
        let position = network.sum([0.0; UNITS], &self.position);
        let mut opinions = [0.0; 7];
        for (child, opinion) in moves.iter_mut().zip(&mut opinions) {
            child.hidden = network
                .sum(position, &child.inputs)
                .map(|unit| if unit > 0.0 { unit } else { 0.0 });
            *opinion = dot(&child.hidden, &network.rows[child.output]);
        }
        let (errors, loss) = learn_terms(
            &mut self.linear[OrderStage::EarlyOnStandard as usize][role],
            moves,
            opinions,
            left,
        );
        let rate = NET_RATE * left;
        let mut total = [0.0; UNITS];
        for (child, error) in moves.iter().zip(errors) {
            let output = &network.rows[child.output];
            let gradient: Vector = std::array::from_fn(|unit| {
                if child.hidden[unit] > 0.0 { error * output[unit] } else { 0.0 }
            });
            total.iter_mut().zip(&gradient).for_each(|(total, gradient)| *total += gradient);
            network.learn(&child.inputs.0, &gradient, rate);
            network.learn(&[child.output], &child.hidden.map(|unit| unit * error), rate);
        }
        network.learn(&self.position.0, &total, rate);
        loss
    }

    /// Fills in the inputs and targets of the sample's moves, and counts the moves.
    fn describe(&mut self, node: &Node<u64>, sample: &Sample) -> Option<usize> {
        let columns = survey(node, sample.beta, &mut self.children)?;
        self.position.0.clear();
        small_net::position_inputs(node, sample.beta, &mut self.position);
        // A few nodes more or less are noise, so tiny costs are evened out.
        let appeal =
            |cost: u32| if cost == 0 { 0.0 } else { libm::pow(f64::from(cost + 1), -SHARPNESS) };
        let total: f64 = sample.costs.map(appeal).iter().sum();
        for (child, column) in self.moves.iter_mut().zip(columns_of(columns)) {
            let terms = terms::terms::<_, u64>(Standard, node, &self.children, column);
            let centrality = self.centrality[self.children.cell.get(column).first_index() as usize];
            child.counts = std::array::from_fn(|term| {
                let is_used =
                    !terms::is_early_only(term) || node.horizon(sample.beta) > EARLY_HORIZON;
                terms
                    .get(term)
                    .map_or(centrality as f32, |bits| (bits.count() * u32::from(is_used)) as f32)
            });
            child.target = (appeal(sample.costs[column]) / total) as f32;
            child.inputs.0.clear();
            child.output = small_net::child_inputs(node, &self.children, column, &mut child.inputs);
        }
        Some(columns.count_ones() as usize)
    }
}

/// One step of the terms on top of the net's `opinions`. Gives each move's error, and the loss.
fn learn_terms(
    linear: &mut Linear,
    moves: &[Move],
    mut opinions: [f32; 7],
    left: f32,
) -> ([f32; 7], f32) {
    let merits = &mut opinions[..moves.len()];
    merits.iter_mut().zip(moves).for_each(|(merit, child)| *merit += linear.rate(&child.counts));
    let most = merits.iter().copied().fold(f32::MIN, f32::max);
    let log_total = libm::logf(merits.iter().map(|merit| libm::expf(merit - most)).sum()) + most;
    let (mut errors, mut gradient, mut loss) = ([0.0; 7], [0.0; _], 0.0);
    for ((child, merit), error) in moves.iter().zip(merits).zip(&mut errors) {
        *error = libm::expf(*merit - log_total) - child.target;
        loss -= child.target * (*merit - log_total);
        gradient
            .iter_mut()
            .zip(&child.counts)
            .for_each(|(sum, count): (&mut f32, _)| *sum += *error * count);
    }
    linear.learn(&gradient, TERM_RATE * left);
    (errors, loss)
}
