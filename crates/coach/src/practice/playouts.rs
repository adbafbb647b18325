//! Positions like those of people's games, in which both sides overlook their chances.

use connect4_engine::{Column, Rules, derive_seed};

use crate::trial_grid::TrialGrid;

/// The solver settles a position with this many empty cells quickly, on any board.
const MOST_EMPTY: usize = 34;

/// Shows `look` the positions of one game, from a random point on, until it finds something.
pub(super) fn search<T>(
    rules: Rules,
    seed: u64,
    mut look: impl FnMut(&mut TrialGrid) -> Option<T>,
) -> Option<T> {
    let mut draws = 0;
    let mut below = |bound: usize| {
        draws += 1;
        (derive_seed(seed, draws) % bound.max(1) as u64) as usize
    };
    let earliest = rules.cells().saturating_sub(MOST_EMPTY).max(rules.cells() / 5);
    let first_ply = earliest + below((rules.cells() - earliest) / 2);
    let mut grid = TrialGrid::new(rules);
    loop {
        if grid.moves().len() >= first_ply
            && let Some(found) = look(&mut grid)
        {
            return Some(found);
        }
        let choices = lasting_moves(&mut grid, first_ply, below(8) == 0);
        // They are in order from the centre, which the lesser of two draws favours.
        let place = below(choices.len()).min(below(choices.len()));
        grid.play(*choices.get(place)?);
    }
}

/// The moves after which the game goes on. A careless one may leave a win open.
fn lasting_moves(grid: &mut TrialGrid, first_ply: usize, is_careless: bool) -> Vec<Column> {
    let wins = grid.wins(grid.mover());
    let may_slip = is_careless && grid.moves().len() + 1 >= first_ply;
    let mut columns = if may_slip { grid.open_columns() } else { grid.safe_columns() };
    columns.retain(|&column| {
        wins.is_empty() && grid.trying(column, |grid| !grid.safe_columns().is_empty())
    });
    columns
}
