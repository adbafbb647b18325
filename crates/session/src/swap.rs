//! The computer's part in a swap: it places a level opening, and takes the side that is ahead.

use connect4_engine::solver::{Solver, SolverOptions};
use connect4_engine::{Budget, Column, Game, Rules, Seat, derive_seed};
use connect4_net::Estimate;

// Each takes about a tenth of a second, and gives the same answer on any machine.
const NET_NODES: u64 = 300_000;
const SOLVER_NODES: u64 = 2_000_000;
const SOLVER_BYTES: usize = 16 << 20;
/// Columns that are within this many points of the most level one are as good as it.
const TOLERANCE: u8 = 3;

/// False also where neither the solver nor the net can tell.
pub fn is_first_ahead(game: &Game, budget: &Budget<'_>) -> bool {
    let best = prospects(game, budget).into_iter().map(|(_, estimate)| estimate).max();
    let for_first = best.map(|best| if game.to_move() == Seat::FIRST { best } else { -best });
    for_first > Some(Estimate::EVEN)
}

/// A column that leaves the game as level as any does, if the solver or the net can tell.
pub fn balanced_column(game: &Game, budget: &Budget<'_>, seed: u64) -> Option<Column> {
    let prospects = prospects(game, budget);
    let tilt = |(_, estimate): &(Column, Estimate)| estimate.percent().abs_diff(50);
    let least = prospects.iter().map(tilt).min()?;
    let level: Vec<_> = prospects.iter().filter(|each| tilt(each) <= least + TOLERANCE).collect();
    Some(level[(derive_seed(seed, game.ply() as u64) % level.len() as u64) as usize].0)
}

/// What each open column is worth to the side to move, or nothing if that cannot be told.
fn prospects(game: &Game, budget: &Budget<'_>) -> Vec<(Column, Estimate)> {
    let times = budget.clock().map(|clock| clock.share(game) / 2).into_iter();
    let budget = times.fold(Budget::new().with_host(budget.host()), Budget::with_time);
    let estimated = || {
        connect4_net::estimate_columns(game, game.legal_columns(), &budget.with_nodes(NET_NODES), 1)
    };
    solved(game, &budget).or_else(|| estimated().ok()).unwrap_or_default()
}

fn solved(game: &Game, budget: &Budget<'_>) -> Option<Vec<(Column, Estimate)>> {
    let rules = Some(game.rules()).filter(|rules| rules.cells() <= Rules::STANDARD.cells())?;
    let options = SolverOptions::new().with_memory(SOLVER_BYTES);
    let mut solver = Solver::with_options(rules, &options).ok()?;
    let scores = solver.score_columns_weak(game, &budget.with_nodes(SOLVER_NODES)).ok()?;
    game.legal_columns()
        .iter()
        .map(|column| Some((column, scores[column.index()]?.into())))
        .collect()
}
