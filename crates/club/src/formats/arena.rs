use std::time::Duration;

use super::{Meetings, Next, numbered};
use crate::matching::{Cost, pairs};
use crate::{Pairing, Tournament};

/// Fast bots would otherwise fill the server's memory within one arena.
const MOST_PAIRINGS: usize = 20_000;
/// Two who have just met wait for somebody else for this many pauses.
const PAUSES_BEFORE_REPEAT: u32 = 4;
/// An earlier meeting weighs as much as this square of a gap in half points.
const COST_OF_MEETING: u64 = 16;
/// It outweighs all else, so that of an odd number the last to come is the one who waits.
const COST_OF_COMING_LATER: u64 = 1 << 32;

pub fn next(tournament: &Tournament, now: Duration, pause: Duration) -> Next {
    let is_time_up = tournament.remaining(now).is_none_or(|time| time.is_zero());
    if is_time_up || tournament.pairings.len() >= MOST_PAIRINGS {
        return tournament.end_when_quiet();
    }
    let mut latest: Vec<Option<&Pairing>> = vec![None; tournament.entrants.len()];
    for pairing in &tournament.pairings {
        pairing.players().for_each(|player| latest[player] = Some(pairing));
    }
    let has_waited = |player: usize, time: Duration| {
        latest[player].is_none_or(|pairing| !pairing.is_open() && pairing.ended + time <= now)
    };
    let mut free = tournament.standings();
    free.retain(|standing| tournament.is_active(standing.player));
    let has_others = free.len() > 2;
    free.retain(|standing| has_waited(standing.player, pause));

    let since = |player: usize| latest[player].map(|pairing| pairing.ended);
    let last_to_come = free.iter().map(|standing| since(standing.player)).max().flatten();
    let wants_another = |player: usize, opponent: usize| {
        latest[player].is_some_and(|pairing| pairing.opponent_of(player) == Some(opponent))
            && has_others
            && !has_waited(player, PAUSES_BEFORE_REPEAT * pause)
    };
    let meetings = Meetings::of(tournament);
    let cost = |one: usize, other: usize| {
        let gap = free[one].points.halves().abs_diff(free[other].points.halves());
        let [one, other] = [one, other].map(|place| free[place].player);
        let latest = [one, other].into_iter().filter(|&player| since(player) == last_to_come);
        let cost = gap * gap
            + COST_OF_MEETING * meetings.between(one, Some(other))
            + COST_OF_COMING_LATER * latest.count() as u64;
        (!wants_another(one, other) && !wants_another(other, one)).then_some(Cost::from(cost))
    };
    let players = |(one, other): (usize, usize)| (free[one].player, Some(free[other].player));
    let tables = numbered(pairs(free.len(), cost).into_iter().map(players));
    if tables.is_empty() {
        Next::Wait
    } else {
        Next::Pair { round: tournament.round() + 1, tables }
    }
}
