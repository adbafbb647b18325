//! Zugzwang, proved by pairing the empty cells so that the attacker has an answer to every move.
//!
//! Within a column the defender gets the lower cell of each pair, and the attacker the upper.
//! A column with a cell to spare pairs its bottom cell with that of another such column.

use connect4_engine::{Column, Seat};

use crate::Square;
use crate::trial_grid::{TrialGrid, rival};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    Defender,
    Attacker,
    /// The defender gets this cell or the bottom one of that column, but not both.
    Either(Column),
    /// The attacker wins before the column is this high.
    Unreached,
}

/// With the defender to move: a line in which the attacker only answers, and wins.
pub(super) fn follow_up(grid: &TrialGrid) -> Option<Vec<Column>> {
    let attacker = rival(grid.mover());
    if !grid.wins(attacker).is_empty() {
        return None;
    }
    let (rows, columns) = (grid.rules().rows(), grid.rules().all_columns());
    let odd: Vec<Column> =
        columns.filter(|&each| (rows - grid.landing(each).row) % 2 == 1).collect();
    // A column may break its parity if the attacker's win ends it early.
    let flipped = grid.open_columns().into_iter().map(|column| {
        let others = odd.iter().copied().filter(|&each| each != column);
        others.chain((!odd.contains(&column)).then_some(column)).collect()
    });
    let choices: Vec<Vec<Column>> =
        if odd.len().is_multiple_of(2) { vec![odd.clone()] } else { flipped.collect() };
    let claims =
        choices.iter().find_map(|spare| claims(grid, spare).filter(|all| wins(grid, all)))?;
    Some(play_out(grid.clone(), &claims, attacker))
}

/// Who gets each cell, if the bottom cells of the `spare` columns are paired in their order.
fn claims(grid: &TrialGrid, spare: &[Column]) -> Option<Vec<Claim>> {
    let (attacker, rows) = (rival(grid.mover()), grid.rules().rows());
    let of_owner = |square| match grid.owner(square) {
        Some(seat) if seat == attacker => Claim::Attacker,
        Some(_) => Claim::Defender,
        None => Claim::Unreached,
    };
    let mut claims: Vec<Claim> = grid.squares().map(of_owner).collect();
    for column in grid.rules().all_columns() {
        let mut lower = grid.landing(column);
        if let Some(place) = spare.iter().position(|&each| each == column) {
            claims[grid.index(lower)] = Claim::Either(spare[place ^ 1]);
            lower = lower.above();
        }
        while lower.row < rows {
            let upper = Some(lower.above()).filter(|upper| upper.row < rows)?;
            claims[grid.index(lower)] = Claim::Defender;
            claims[grid.index(upper)] = Claim::Attacker;
            lower = if grid.is_threat(attacker, upper) {
                Square { column, row: rows }
            } else {
                upper.above()
            };
        }
    }
    Some(claims)
}

fn wins(grid: &TrialGrid, claims: &[Claim]) -> bool {
    let claim = |square| claims[grid.index(square)];
    grid.lines().any(|mut line| line.all(|square| claim(square) == Claim::Attacker))
        && !grid.lines().any(|line| {
            line.clone().all(|square| match claim(square) {
                Claim::Defender => true,
                Claim::Either(partner) => line.clone().all(|own| own != grid.landing(partner)),
                Claim::Attacker | Claim::Unreached => false,
            })
        })
}

/// The defender uses up the safe moves first.
fn play_out(mut grid: TrialGrid, claims: &[Claim], attacker: Seat) -> Vec<Column> {
    let start = grid.moves().len();
    while let Some(&column) = [grid.safe_columns(), grid.open_columns()].concat().first() {
        let claim = claims[grid.index(grid.landing(column))];
        grid.play(column);
        let win = grid.wins(attacker).first();
        grid.play(win.unwrap_or(if let Claim::Either(partner) = claim { partner } else { column }));
        if win.is_some() {
            break;
        }
    }
    grid.moves()[start..].to_vec()
}
