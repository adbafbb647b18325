//! What went well for each player.

use connect4_engine::solver::Verdict;
use connect4_engine::{Column, Outlook, Seat};

use crate::tactics::{self, Tactic};
use crate::trial_grid::{TrialGrid, rival};
use crate::{Kind, Names, Reason, Review};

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
    /// A quiet defence, where this many of the open columns lose `within` so many moves.
    Defence { is_only_move: bool, losing: usize, open: usize, against: Kind, within: usize },
    /// The start of the win.
    Attack { moves: usize, kind: Kind },
}

pub(super) fn find(
    review: &Review,
    reasons: &[Option<Reason>],
    winner: Option<Seat>,
) -> Vec<Praise> {
    let game = review.game();
    let (mut grid, mut found) = (TrialGrid::new(game.rules()), Vec::new());
    // For each player, the threats that could be stopped, and whether each was.
    let mut chances: [Vec<(Praise, bool)>; 2] = Default::default();
    for (index, &column) in game.moves().iter().enumerate() {
        let (seat, ruling) = (grid.mover(), review.judgements()[index].ruling());
        let praise = |feat| Praise { index, seat, column, feat };
        let is_chosen = index >= review.given() && !grid.wins(seat).contains(column);
        let threats = grid.wins(rival(seat));
        if is_chosen && !threats.is_empty() && !grid.safe_columns().is_empty() {
            let own = &mut chances[seat.index()];
            own.push((praise(Feat::Blocks(own.len() + 1)), threats.contains(column)));
        }
        if is_chosen && reasons[index].is_none() {
            let mut later = reasons[index..].iter().step_by(2);
            let carries_on = Some(seat) == winner && later.all(Option::is_none);
            let is_best = ruling.is_none_or(|it| it.verdict == Verdict::Best);
            let outlook =
                ruling.and_then(|it| Some(it.played.score()?.outlook(&review.before(index))));
            let feat = (attack(&mut grid, column).filter(|_| carries_on && is_best))
                .or_else(|| defence(&mut grid, column, outlook));
            found.extend(feat.map(praise));
        }
        grid.play(column);
    }
    let flawless = chances.iter().filter(|own| own.len() > 1 && own.iter().all(|it| it.1));
    found.extend(flawless.filter_map(|own| Some(own.last()?.0)));
    let best_of = |seat| found.iter().filter(|each| each.seat == seat).max_by_key(|each| each.feat);
    let mut praise: Vec<_> = game.rules().all_seats().filter_map(best_of).copied().collect();
    praise.sort_by_key(|each| each.index);
    praise
}

fn attack(grid: &mut TrialGrid, column: Column) -> Option<Feat> {
    let tactic = tactics::forcing_win(grid, &[column])?;
    Some(Feat::Attack { moves: tactic.moves(), kind: tactic.kind })
}

fn defence(grid: &mut TrialGrid, column: Column, outlook: Option<Outlook>) -> Option<Feat> {
    let open = grid.open_columns();
    let is_quiet = grid.wins(rival(grid.mover())).is_empty();
    if !is_quiet || tactics::allowed_by(grid, column).is_some() {
        return None;
    }
    let mut losses: Vec<_> = open.iter().filter_map(|&it| tactics::allowed_by(grid, it)).collect();
    // The line of a zugzwang is an example, and need not be the longest.
    losses.retain(|loss| loss.kind != Kind::Zugzwang);
    if let Some(Outlook::Loss(moves)) = outlook {
        losses.retain(|loss| loss.moves() < moves);
    }
    let against = losses.iter().map(|loss| loss.kind).filter(|kind| kind.is_forcing()).min()?;
    let (losing, open) = (losses.len(), open.len());
    let (is_only_move, within) = (losing + 1 == open, losses.iter().map(Tactic::moves).max()?);
    (2 * losing > open).then_some(Feat::Defence { is_only_move, losing, open, against, within })
}

impl Praise {
    pub fn text(&self, names: Names<'_>) -> String {
        let ((player, _), number, column) = (names.of(self.seat), self.index + 1, self.column);
        match self.feat {
            Feat::Blocks(count) => format!(
                "{player} blocked {count} threats in time, and overlooked none that could be stopped."
            ),
            Feat::Defence { is_only_move: true, against, within, .. } => format!(
                "At move {number}, {player} headed off {} with column {column}. Every other move would have lost within {within} moves.",
                against.noun()
            ),
            Feat::Defence { losing, open, against, within, .. } => format!(
                "At move {number}, {player} headed off {} with column {column}. At least {losing} of the {open} moves would have lost within {within} moves.",
                against.noun()
            ),
            Feat::Attack { moves: 2, kind } => {
                format!("At move {number}, {player} found {} with column {column}.", kind.noun())
            }
            Feat::Attack { moves, .. } => format!(
                "At move {number}, {player} began a forcing run with column {column}, which wins within {moves} moves."
            ),
        }
    }
}
