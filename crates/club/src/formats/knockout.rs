//! The bracket is never stored. It follows from the draw and the results, so it follows a correction.

use std::collections::HashMap;
use std::time::Duration;

use super::{Next, Table};
use crate::{Pairing, Tournament};

pub fn next(tournament: &Tournament, now: Duration, pause: Duration) -> Next {
    let pairings = by_table(tournament);
    let mut places = first_places(&tournament.draw());
    for round in 1..=places.len().ilog2() as usize {
        let pairing = |number| pairings.get(&(round, number));
        let unpaired = |(number, two): (usize, &[Option<usize>])| {
            let mut players = two.iter().copied().flatten().filter(|_| pairing(number).is_none());
            Some(Table { number, player: players.next()?, opponent: players.next() })
        };
        if !tournament.is_ready_for(round, now, pause) {
            return Next::Wait;
        }
        let tables = Vec::from_iter(places.chunks(2).enumerate().filter_map(unpaired));
        if !tables.is_empty() {
            return Next::Pair { round, tables };
        }
        places = (0..places.len() / 2).map(|number| pairing(number)?.winner()).collect();
    }
    tournament.end_when_quiet()
}

/// Those at neighbouring tables of this round who may still go on.
pub fn prospects(tournament: &Tournament) -> Vec<(usize, usize)> {
    let (pairings, round) = (by_table(tournament), tournament.round());
    let hopefuls = |number: usize| match pairings.get(&(round, number)) {
        Some(pairing) if pairing.outcome().is_none() => Vec::from_iter(pairing.players()),
        pairing => Vec::from_iter(pairing.and_then(|pairing| pairing.winner())),
    };
    let mut pairs = Vec::new();
    for pairing in tournament.counted().filter(|it| it.round == round && it.table % 2 == 0) {
        for one in hopefuls(pairing.table) {
            pairs.extend(hopefuls(pairing.table + 1).into_iter().map(|other| (one, other)));
        }
    }
    pairs
}

fn by_table(tournament: &Tournament) -> HashMap<(usize, usize), &Pairing> {
    tournament.counted().map(|pairing| ((pairing.round, pairing.table), pairing)).collect()
}

/// The usual seeding, which spreads the byes over the bracket and never lets two of them meet.
fn first_places(draw: &[usize]) -> Vec<Option<usize>> {
    let mut seeds = vec![0];
    while seeds.len() < draw.len() {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(|seed| draw.get(seed).copied()).collect()
}
