use std::time::Duration;

use super::{Next, Table, numbered};
use crate::Tournament;

pub fn next(tournament: &Tournament, now: Duration, pause: Duration) -> Next {
    let round = tournament.round() + 1;
    match tables(tournament, round) {
        None => tournament.end_when_quiet(),
        Some(tables) if tournament.is_ready_for(round, now, pause) => Next::Pair { round, tables },
        Some(_) => Next::Wait,
    }
}

pub fn prospects(tournament: &Tournament) -> Vec<(usize, usize)> {
    let tables = tables(tournament, tournament.round() + 1).into_iter().flatten();
    tables.filter_map(|table| Some((table.player, table.opponent?))).collect()
}

/// The circle method: the last place stays, and the others move on by one each round. With an odd
/// number of players it is empty, and gives the bye.
fn tables(tournament: &Tournament, round: usize) -> Option<Vec<Table>> {
    let moving = tournament.rounds().filter(|&rounds| round <= rounds)?;
    let players = tournament.draw();
    let at = |place: usize| players[(place + round) % moving];
    let facing = (1..=moving / 2).map(|place| (at(place), Some(at(moving - place))));
    Some(numbered(facing.chain([(at(0), players.get(moving).copied())])))
}
