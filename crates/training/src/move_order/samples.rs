//! Nodes from real searches, each labelled with what every move costs as its refutation.

use std::path::Path;
use std::{fs, io};

use connect4_rules::bitboard::{Geometry, Standard};
use connect4_rules::{Bounds, Budget, Node, Rng, Rules};
use connect4_solver::children::{Children, column_masks, columns_of};
use connect4_solver::lanes::{MoveCells, Row};
use connect4_solver::meter::Meter;
use connect4_solver::order::Weights;
use connect4_solver::root::{AnySearcher, Searcher};
use connect4_solver::search::Finished;

use super::{random_game, searcher};

const ROOTS_IN_BATCH: usize = 200;
const ROOT_PLIES: std::ops::Range<usize> = 4..23;
/// A search is cut off here, since more roots teach more than more nodes of one root.
const ROOT_NODES: u64 = 60_000;
const SAMPLES_FROM_ROOT: usize = 100;
/// In smaller subtrees, the order hardly matters.
const MIN_COST: u64 = 6;
/// A move that costs this many times the cheapest is as good as no refutation.
const TOO_COSTLY: u64 = 2;
/// A node that needs more is dropped.
const MAX_COST: u64 = 100_000;
const SAMPLE_BYTES: usize = 48;

#[derive(Clone, Copy)]
pub struct Sample {
    mover: u64,
    occupied: u64,
    pub beta: i32,
    /// By column, the nodes that it takes to show that the move reaches `beta`; 0 if it does not.
    pub costs: [u32; 7],
}

impl Sample {
    pub(super) fn node(&self) -> Node<u64> {
        Node::new(Standard, self.mover, self.occupied)
    }

    pub(super) fn mirrored(mut self) -> Self {
        self.costs.reverse();
        Self {
            mover: Standard.mirror(self.mover),
            occupied: Standard.mirror(self.occupied),
            ..self
        }
    }

    fn to_bytes(self) -> Vec<u8> {
        let costs = self.costs.map(u32::to_le_bytes);
        [
            &self.mover.to_le_bytes()[..],
            &self.occupied.to_le_bytes(),
            &self.beta.to_le_bytes(),
            costs.as_flattened(),
        ]
        .concat()
    }

    fn from_bytes(bytes: &[u8; SAMPLE_BYTES]) -> Self {
        let (boards, numbers) = (bytes.as_chunks().0, bytes[16..].as_chunks().0);
        Self {
            mover: u64::from_le_bytes(boards[0]),
            occupied: u64::from_le_bytes(boards[1]),
            beta: i32::from_le_bytes(numbers[0]),
            costs: std::array::from_fn(|column| u32::from_le_bytes(numbers[column + 1])),
        }
    }
}

/// Fills in the children of a sampled node, and gives its safe columns, unless that decides it.
pub(super) fn survey(node: &Node<u64>, beta: i32, children: &mut Children<u64>) -> Option<u32> {
    let columns = column_masks(Standard);
    let moves = MoveCells::<u64>::new(Standard, &columns, node.safe, false);
    children.survey(Standard, moves, node, beta).ok()
}

pub(super) fn cached_batch(
    weights: &'static Weights,
    seed: u64,
    work: &Path,
) -> io::Result<Vec<Sample>> {
    let path =
        work.join(format!("{seed:016x}-{:08x}.samples", crc32fast::hash(&weights.to_bytes())));
    if !path.exists() {
        let unfinished = path.with_extension("partial");
        fs::write(
            &unfinished,
            batch(weights, seed).into_iter().flat_map(Sample::to_bytes).collect::<Vec<u8>>(),
        )?;
        fs::rename(unfinished, &path)?;
    }
    Ok(fs::read(path)?.as_chunks().0.iter().map(Sample::from_bytes).collect())
}

fn batch(weights: &'static Weights, seed: u64) -> Vec<Sample> {
    let mut rng = Rng::new(seed);
    let mut roots = searcher(weights, 1 << 20);
    let mut labeller =
        Labeller { searchers: [1 << 14, 1 << 18].map(|memory| searcher(weights, memory)) };
    let mut samples = Vec::new();
    for _ in 0..ROOTS_IN_BATCH {
        let plies = ROOT_PLIES.start + rng.below(ROOT_PLIES.len());
        let game = random_game(Rules::STANDARD, plies, &mut rng);
        roots.forget();
        roots.leader.finished = Some(Vec::new());
        roots.bound(
            &game,
            Bounds::ANY,
            Bounds::ANY,
            &mut Meter::new(&Budget::new().with_nodes(ROOT_NODES)),
        );
        let mut cuts = roots.leader.finished.take().unwrap_or_default();
        cuts.retain(|finished| finished.reaches);
        // Large subtrees are few, but a wrong choice there costs the most.
        let appeal =
            |cut: &Finished<u64>| if cut.cost < MIN_COST { 0.0 } else { (cut.cost as f64).sqrt() };
        let scale = (SAMPLES_FROM_ROOT as f64 / cuts.iter().map(appeal).sum::<f64>()).min(0.05);
        for cut in cuts {
            if (rng.below(1 << 24) as f64) < appeal(&cut) * scale * f64::from(1 << 24) {
                samples.extend(labeller.label(cut));
            }
        }
    }
    samples
}

/// Its tables are cleared for every move, so a cheap search gets a smaller one.
struct Labeller {
    searchers: [Searcher<Standard>; 2],
}

impl Labeller {
    fn label(&mut self, Finished { node, beta, cost, .. }: Finished<u64>) -> Option<Sample> {
        let mut children = Children::new();
        let mut open = survey(&node, beta, &mut children)?;
        self.searchers[0].forget();
        self.searchers[0].leader.orderer.rate::<_, u64, Row>(
            Standard,
            &node,
            beta,
            &mut children,
            open,
            false,
        );
        let mut costs = [0; 7];
        let mut limit = 3 * cost + 20;
        while costs == [0; 7] {
            if limit > MAX_COST {
                return None;
            }
            let mut order: Vec<usize> = columns_of(open).collect();
            order.sort_by_key(|&column| -children.merit[column]);
            for column in order {
                let searcher = &mut self.searchers[usize::from(limit > 600)];
                searcher.forget();
                let meter = &mut Meter::new(&Budget::new().with_nodes(limit));
                let before = searcher.nodes();
                match searcher.ask(children.node(&node, column), 1 - beta, Bounds::ANY, meter) {
                    Some(value) if -value >= beta => {
                        let cost = searcher.nodes() - before + 1;
                        costs[column] = cost as u32;
                        limit = limit.min(TOO_COSTLY * cost + 2);
                    }
                    Some(_) => open ^= 1 << column,
                    None => {}
                }
            }
            limit *= 4;
        }
        Some(Sample { mover: node.mover, occupied: node.occupied, beta, costs })
    }
}
