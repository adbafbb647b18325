//! The cheapest way to put players in pairs.

use std::convert::Infallible;

use rustworkx_core::max_weight_matching::max_weight_matching;
use rustworkx_core::petgraph::graph::UnGraph;

pub type Cost = i128;
pub type Pairs = Vec<(usize, usize)>;

/// The cost of a pair that is to be made only if there is no other way. No sum of others reaches it.
pub const LAST_RESORT: Cost = 1 << 64;
/// How many places apart two players may be at the first try.
const FIRST_REACH: usize = 16;

/// As many pairs of `0..count` as `cost` allows, in order, and with as few last resorts as can be.
///
/// The players are in order of strength. The search takes the cube of their number if anybody may
/// meet anybody, so it looks further than their neighbours only if it has to.
pub fn pairs(count: usize, cost: impl Fn(usize, usize) -> Option<Cost>) -> Pairs {
    let mut reach = FIRST_REACH;
    loop {
        let pairs = within(reach, count, &cost);
        let is_flawless = pairs.len() == count / 2
            && pairs.iter().all(|&(one, other)| cost(one, other) < Some(LAST_RESORT));
        if is_flawless || reach >= count {
            return pairs;
        }
        reach *= 4;
    }
}

fn within(reach: usize, count: usize, cost: impl Fn(usize, usize) -> Option<Cost>) -> Pairs {
    let near = |one| (one + 1..count).take(reach).map(move |other| (one, other));
    let edge = |(one, other)| Some((one as u32, other as u32, cost(one, other)?));
    let graph = UnGraph::<(), Cost>::from_edges((0..count).flat_map(near).filter_map(edge));
    let dearest = graph.edge_weights().copied().max().unwrap_or(0);
    let Ok(matched) = max_weight_matching(
        &graph,
        true,
        |edge| Ok::<_, Infallible>(dearest + 1 - edge.weight()),
        false,
    );
    let mut pairs = Vec::from_iter(matched.into_iter().map(|(a, b)| (a.min(b), a.max(b))));
    pairs.sort_unstable();
    pairs
}
