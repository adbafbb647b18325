//! What went well for each player.

use connect4_engine::solver::Verdict;
use connect4_engine::{Column, Seat};

use crate::trial_grid::{TrialGrid, rival};
use crate::{Kind, Names, Reason, Review, tactics};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Praise {
    pub index: usize,
    pub seat: Seat,
    column: Column,
    feat: Feat,
}

/// The lesser come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feat {
    /// The last of this many blocks, by a player who missed none.
    Blocks(usize),
    /// A quiet defence, where this many of the open columns lose by force.
    Defence { is_only_move: bool, losing: usize, open: usize, against: Kind },
    /// The start of the win.
    Attack { moves: usize, kind: Kind },
}

pub(super) fn find(
    review: &Review,
    reasons: &[Option<Reason>],
    winner: Option<Seat>,
) -> Vec<Praise> {
    let game = review.game();
    let (mut grid, mut found, mut blocks) = (TrialGrid::new(game.rules()), Vec::new(), [0; 2]);
    for (index, &column) in game.moves().iter().enumerate() {
        let seat = grid.mover();
        let own_reasons = || reasons.iter().enumerate().skip(seat.index()).step_by(2);
        let is_sound = reasons[index].is_none() && !grid.wins(seat).contains(column);
        if index >= review.given() && is_sound {
            let carries_on = Some(seat) == winner
                && own_reasons().all(|(later, reason)| later < index || reason.is_none());
            let is_best = review.judgements()[index].verdict().is_none_or(|it| it == Verdict::Best);
            let misses_none = own_reasons()
                .all(|(_, reason)| reason.as_ref().is_none_or(|it| it.kind != Kind::MissedBlock));
            let is_block =
                grid.wins(rival(seat)).contains(column) && !grid.safe_columns().is_empty();
            blocks[seat.index()] += usize::from(is_block);
            let count = blocks[seat.index()];
            let feat = (attack(&mut grid, column).filter(|_| carries_on && is_best))
                .or_else(|| defence(&mut grid, column))
                .or((is_block && misses_none && count > 1).then_some(Feat::Blocks(count)));
            found.extend(feat.map(|feat| Praise { index, seat, column, feat }));
        }
        grid.play(column);
    }
    let best_of = |seat| found.iter().filter(|each| each.seat == seat).max_by_key(|each| each.feat);
    game.rules().all_seats().filter_map(best_of).copied().collect()
}

fn attack(grid: &mut TrialGrid, column: Column) -> Option<Feat> {
    let tactic = tactics::forcing_win(grid, &[column])?;
    Some(Feat::Attack { moves: tactic.moves(), kind: tactic.kind })
}

fn defence(grid: &mut TrialGrid, column: Column) -> Option<Feat> {
    let open = grid.open_columns();
    let is_quiet = grid.wins(rival(grid.mover())).is_empty();
    if !is_quiet || tactics::allowed_by(grid, column).is_some() {
        return None;
    }
    let losses = open.iter().filter_map(|&other| tactics::allowed_by(grid, other));
    let kinds: Vec<Kind> = losses.map(|loss| loss.kind).collect();
    let against = kinds.iter().copied().filter(|kind| kind.is_forcing()).min()?;
    let (losing, open) = (kinds.len(), open.len());
    (2 * losing > open).then_some(Feat::Defence {
        is_only_move: losing + 1 == open,
        losing,
        open,
        against,
    })
}

impl Praise {
    pub fn text(&self, names: Names<'_>) -> String {
        let ((player, _), number, column) = (names.of(self.seat), self.index + 1, self.column);
        match self.feat {
            Feat::Blocks(count) => {
                format!("{player} blocked {count} threats in time, and missed none.")
            }
            Feat::Defence { is_only_move: true, against, .. } => format!(
                "At move {number}, {player} headed off {} with column {column}. Every other move allowed a forced win.",
                against.noun()
            ),
            Feat::Defence { losing, open, against, .. } => format!(
                "At move {number}, {player} headed off {} with column {column}, where {losing} of the {open} moves allowed a forced win.",
                against.noun()
            ),
            Feat::Attack { moves: 2, kind } => {
                format!("At move {number}, {player} found {} with column {column}.", kind.noun())
            }
            Feat::Attack { moves, .. } => format!(
                "At move {number}, {player} began a forcing run with column {column}, which wins in {moves} moves."
            ),
        }
    }
}
