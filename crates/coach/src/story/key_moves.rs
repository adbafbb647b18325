//! The moves that mattered between people, who convert a win in 2 far more often than one in 15.

use connect4_engine::solver::Verdict;
use connect4_engine::{Game, Outlook, Seat};

use crate::trial_grid::TrialGrid;
use crate::{Finish, Kind, Reason, Review, Worth, tactics};

const MOST: usize = 3;
/// A move that costs less than this is told only if there is nothing else to tell.
const LEAST_COST: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct KeyMove {
    pub index: usize,
    pub reason: Reason,
}

/// The loser's costliest move comes first. `reasons` has an entry for each move of the game.
pub(super) fn choose(
    review: &Review,
    reasons: &[Option<Reason>],
    winner: Option<Seat>,
    finish: Option<&Finish>,
) -> Vec<KeyMove> {
    let chosen = reasons.iter().enumerate().skip(review.given());
    let candidates = chosen.filter_map(|(index, reason)| {
        let key = KeyMove { index, reason: reason.clone()? };
        let weight = weight(review, &key, finish, went_unpunished(review, reasons, index));
        let share = if Some(key.reason.seat) == winner { 0.5 } else { 1.0 };
        Some((cost(review, &key) * weight * share, key))
    });
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by(|(cost, key), (other_cost, other)| {
        other_cost.total_cmp(cost).then(other.index.cmp(&key.index))
    });
    if let Some(first) = candidates.iter().position(|(_, key)| Some(key.reason.seat) != winner) {
        candidates[..=first].rotate_right(1);
    }
    let mut keys: Vec<KeyMove> = Vec::new();
    for (cost, key) in candidates {
        // However little it cost, one plain fault is told, since that is what a beginner can mend.
        let is_first_plain = key.reason.kind.is_short()
            && Some(key.reason.seat) != winner
            && keys.iter().all(|told| !told.reason.kind.is_short());
        let is_worth_telling = keys.is_empty() || cost >= LEAST_COST || is_first_plain;
        if is_worth_telling && keys.len() < MOST && !keys.iter().any(|told| repeats(told, &key)) {
            keys.push(key);
        }
    }
    let untold = review.turning_point().filter(|&turn| keys.iter().all(|key| key.index != turn));
    if let Some(index) = untold {
        let ruling = review.judgements()[index].ruling();
        let deep = || Reason::deep(&review.before(index), review.column(index), ruling);
        let turn = KeyMove { index, reason: reasons[index].clone().unwrap_or_else(deep) };
        // Of two deep moves, the one that counted is enough.
        keys.retain(|key| key.reason.kind.is_short());
        keys.truncate(MOST - 1);
        keys.push(turn);
    }
    keys
}

/// A threat that both sides overlook for several moves is one lesson.
fn repeats(told: &KeyMove, key: &KeyMove) -> bool {
    let (told, reason) = (&told.reason, &key.reason);
    let shares_cells = told.cells.iter().any(|cell| reason.cells.contains(cell));
    told.kind == Kind::Deep && reason.kind == Kind::Deep
        || told.owner() == reason.owner() && shares_cells
}

/// Whether the opponent went on to give the advantage back.
fn went_unpunished(review: &Review, reasons: &[Option<Reason>], index: usize) -> bool {
    (index + 1..reasons.len()).step_by(2).any(|later| match review.judgements()[later].verdict() {
        Some(verdict) => verdict >= Verdict::Mistake,
        None => reasons[later].is_some(),
    })
}

/// How far the move lowered its player's practical prospects.
fn cost(review: &Review, key: &KeyMove) -> f64 {
    let (reason, before) = (&key.reason, review.before(key.index));
    let ruling = review.judgements()[key.index].ruling();
    let (mut best, mut played) = ruling.map_or((0.0, 0.0), |ruling| {
        (prospects(ruling.best, &before), prospects(ruling.played, &before))
    });
    if reason.kind.is_missed_chance() {
        best = grip(reason.moves());
    } else if reason.kind != Kind::Deep {
        played = -grip(reason.moves());
        let instead = reason.better.first().zip(TrialGrid::of_live(&before));
        let loss = instead.and_then(|(better, mut grid)| tactics::allowed_by(&mut grid, better));
        best = loss.map_or(best, |loss| best.min(-grip(loss.moves())));
    }
    best - played
}

/// A move teaches most if its reason is plain, and is what really happened next.
fn weight(review: &Review, key: &KeyMove, finish: Option<&Finish>, went_unpunished: bool) -> f64 {
    let reason = &key.reason;
    let is_the_end = finish.is_some_and(|finish| {
        finish.winner == reason.owner()
            && finish.cells.iter().any(|cell| reason.cells.contains(cell))
    });
    let was_seen = review
        .game()
        .moves()
        .get(key.index + 1)
        .is_none_or(|next| reason.line.first() == Some(next));
    match reason.kind {
        Kind::Deep if went_unpunished => 0.01,
        Kind::Deep => 0.05,
        Kind::MissedWin => 1.0,
        Kind::MissedAttack => 1.0 / reason.moves() as f64,
        _ if is_the_end && !went_unpunished => 2.0,
        _ if was_seen => 1.0,
        _ => 0.5,
    }
}

/// From -1 to 1, for the mover.
fn prospects(worth: Worth, before: &Game) -> f64 {
    match worth.score().map(|score| score.outlook(before)) {
        Some(Outlook::Win(moves)) => grip(moves),
        Some(Outlook::Loss(moves)) => -grip(moves),
        Some(Outlook::Draw) => 0.0,
        None => worth.estimate().expected() * grip(6),
    }
}

/// What a forced win in so many moves is worth to a person.
fn grip(moves: usize) -> f64 {
    (1.25 / (1.0 + (moves * moves) as f64 / 12.0)).clamp(0.0, 1.0).mul_add(0.8, 0.2)
}
