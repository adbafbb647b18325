use std::time::Duration;

use connect4_rules::derive_seed;

use super::{Meetings, Next, numbered};
use crate::Tournament;
use crate::matching::{Cost, LAST_RESORT, Pairs, pairs};

/// If one of the two must be repeated, a second game is fairer than a second gift of points.
const SECOND_BYE: Cost = LAST_RESORT << 32;
/// A Swiss can run into a dead end only if it has more than half as many rounds as players.
const LARGEST_FORESEEN: usize = 20;
const TRIES: u64 = 100;

pub fn next(tournament: &Tournament, now: Duration, pause: Duration) -> Next {
    let round = tournament.round() + 1;
    if Some(round) > tournament.rounds() {
        return tournament.end_when_quiet();
    }
    if !tournament.is_ready_for(round, now, pause) {
        return Next::Wait;
    }
    let mut field = tournament.standings();
    field.retain(|standing| tournament.is_active(standing.player));
    let [_, .., last] = &field[..] else { return Next::End };

    // The bye is one more player, who stands below the last.
    let player = |place: usize| field.get(place).map(|standing| standing.player);
    let halves = |place: usize| field.get(place).unwrap_or(last).points.halves();
    let meetings = Meetings::of(tournament);
    let cost = |one: usize, other: usize| {
        let repeats = meetings.between(field[one].player, player(other));
        let gap = halves(one).abs_diff(halves(other));
        // The gap in points counts first. Of equal gaps, one near the top is worse, since it keeps
        // the leaders apart. The gap in places counts last.
        let points = gap * gap * (2 * halves(0) + 1) + gap.min(1) * halves(one);
        let distance = points * field.len() as u64 + (other - one) as u64;
        let weight = if player(other).is_some() { LAST_RESORT } else { SECOND_BYE };
        Some(Cost::from(repeats) * weight + Cost::from(distance))
    };
    let (count, rounds) = (field.len().next_multiple_of(2), tournament.rounds().unwrap_or(round));
    let mut pairs = match 2 * rounds > count && count <= LARGEST_FORESEEN {
        true => pairs_with_foresight(count, rounds.min(count - 1).saturating_sub(round), cost),
        false => pairs(count, cost),
    };
    pairs.sort_by_key(|&(_, other)| player(other).is_none());
    let tables = numbered(pairs.into_iter().map(|(one, other)| (field[one].player, player(other))));
    Next::Pair { round, tables }
}

/// The cheapest pairs, unless they would force a repeat in a later round that others would not.
/// Among six players, three careless rounds can leave two triangles.
fn pairs_with_foresight(
    count: usize,
    later_rounds: usize,
    cost: impl Fn(usize, usize) -> Option<Cost>,
) -> Pairs {
    let cheapest = pairs(count, &cost);
    let is_new = |one, other| cost(one, other) < Some(LAST_RESORT);
    if !cheapest.iter().all(|&(one, other)| is_new(one, other)) {
        return cheapest;
    }
    // Fills up the rounds at random, and gives them if none has a repeat.
    let complete = |mut rounds: Vec<Pairs>, seed: u64| {
        while rounds.len() <= later_rounds {
            let round = pairs(count, |one, other| {
                let is_free =
                    is_new(one, other) && !rounds.iter().any(|it| it.contains(&(one, other)));
                is_free.then(|| Cost::from(derive_seed(seed, (one * count + other) as u64) >> 48))
            });
            rounds.push(Some(round).filter(|round| 2 * round.len() == count)?);
        }
        Some(rounds)
    };
    if (0..TRIES).any(|seed| complete(vec![cheapest.clone()], seed).is_some()) {
        return cheapest;
    }
    let sum =
        |round: &Pairs| round.iter().filter_map(|&(one, other)| cost(one, other)).sum::<Cost>();
    let safe = (0..TRIES).filter_map(|seed| complete(Vec::new(), seed)).flatten();
    safe.min_by_key(sum).unwrap_or(cheapest)
}
