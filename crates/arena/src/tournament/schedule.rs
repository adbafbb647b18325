//! Who plays which game. It all follows from the game's number, so nothing is stored for a game.

use std::fmt;

use crate::standings::MOST_PLAYERS;

const MOST_TABLES: usize = 100_000;
const MOST_GAMES: u64 = 1_000_000_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shard {
    /// Counted from 1.
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// In a round, each table in turn plays a set: one opening, once with each player first.
pub(super) struct Schedule {
    tables: Vec<Vec<usize>>,
    seats: u64,
    games_per_table: u64,
    shard: Shard,
}

/// One game's place in the schedule.
#[derive(Clone, Copy)]
pub(super) struct Fixture {
    pub number: u64,
    pub set: u64,
    pub round: u64,
    table: usize,
    rotation: usize,
}

impl Schedule {
    pub fn new(
        players: usize,
        seats: usize,
        gauntlet: bool,
        games_per_table: u64,
        shard: Shard,
    ) -> Result<Self, String> {
        if players < seats {
            return Err(format!("a game has {seats} seats, so name at least {seats} players"));
        }
        if players > MOST_PLAYERS {
            return Err(format!("a tournament has at most {MOST_PLAYERS} players, not {players}"));
        }
        if !(1..=MOST_GAMES).contains(&games_per_table) {
            return Err(format!("a pairing has 1 to {MOST_GAMES} games, not {games_per_table}"));
        }
        if !(1..=shard.count).contains(&shard.number) {
            return Err(format!("there is no shard {shard}: shards count from 1 to their number"));
        }
        let tables = combinations(players, seats).take_while(|table| !gauntlet || table[0] == 0);
        let tables: Vec<_> = tables.take(MOST_TABLES + 1).collect();
        if tables.len() > MOST_TABLES {
            return Err(format!("a tournament has at most {MOST_TABLES} pairings"));
        }
        Ok(Self { tables, seats: seats as u64, games_per_table, shard })
    }

    pub fn rounds(&self) -> u64 {
        self.games_per_table.div_ceil(self.seats)
    }

    /// The games of all shards.
    pub fn games(&self) -> u64 {
        self.games_per_table * self.tables.len() as u64
    }

    pub fn games_in_shard(&self) -> u64 {
        let (whole_rounds, rest) = self.whole_rounds_and_rest();
        let Shard { number, count } = self.shard;
        // The rounds of a table that fall to this shard are the `sum - table` for these sums.
        let sums_below = |end: u64| end.saturating_sub(number - 1).div_ceil(count);
        let games_of = |table: u64| {
            let sets = sums_below(table + whole_rounds) - sums_below(table);
            sets * self.seats + if self.has_set(whole_rounds, table) { rest } else { 0 }
        };
        (0..self.tables.len() as u64).map(games_of).sum()
    }

    /// The game with this number, counted from 1, if this shard has it.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let index = number.checked_sub(1).filter(|&index| index < self.games())?;
        let tables = self.tables.len() as u64;
        let (whole_rounds, rest) = self.whole_rounds_and_rest();
        let (set, rotation) = match index.checked_sub(whole_rounds * tables * self.seats) {
            None => (index / self.seats, index % self.seats),
            Some(index) => (whole_rounds * tables + index / rest, index % rest),
        };
        let (round, table) = (set / tables, set % tables);
        self.has_set(round, table).then_some(Fixture {
            number,
            set: set + 1,
            round,
            table: table as usize,
            rotation: rotation as usize,
        })
    }

    /// The players of a game, in seat order. With three or more, it matters who follows whom, so
    /// the rounds go through every order around the table.
    pub fn seating(&self, fixture: Fixture) -> Vec<usize> {
        let mut seating = self.tables[fixture.table].clone();
        let mut order = fixture.round;
        for seat in 1..seating.len() - 1 {
            let choices = (seating.len() - seat) as u64;
            seating.swap(seat, seat + (order % choices) as usize);
            order /= choices;
        }
        seating.rotate_left(fixture.rotation);
        seating
    }

    /// Sets are dealt along diagonals, so that each shard gets its share of the slow tables.
    fn has_set(&self, round: u64, table: u64) -> bool {
        (round + table) % self.shard.count == self.shard.number - 1
    }

    fn whole_rounds_and_rest(&self) -> (u64, u64) {
        (self.games_per_table / self.seats, self.games_per_table % self.seats)
    }
}

/// Each way to choose `size` of `0..count`, in lexical order.
fn combinations(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect()), move |last: &Vec<usize>| {
        let moved = (0..size).rfind(|&place| last[place] < count - size + place)?;
        Some(last[..moved].iter().copied().chain(last[moved] + 1..).take(size).collect())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (players, seats, games, count) in
            [(2, 2, 7, 3), (5, 2, 10, 10), (5, 3, 8, 4), (2, 2, 1, 5)]
        {
            let mut numbers = Vec::new();
            let mut total = 0;
            for number in 1..=count {
                let shard = Shard { number, count };
                let schedule = Schedule::new(players, seats, false, games, shard).unwrap();
                total = schedule.games();
                let own: Vec<_> =
                    (0..total + 9).filter_map(|game| schedule.fixture(game)).collect();
                assert_eq!(own.len() as u64, schedule.games_in_shard());
                numbers.extend(own.iter().map(|fixture| fixture.number));
            }
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(1..=total));
        }
    }

    #[test]
    fn every_order_of_seats_comes_equally_often() {
        let schedule = Schedule::new(5, 4, true, 48, Shard::WHOLE).unwrap();
        let mut counts = BTreeMap::new();
        for number in 1..=schedule.games() {
            *counts.entry(schedule.seating(schedule.fixture(number).unwrap())).or_insert(0) += 1;
        }
        assert!(counts.keys().all(|seating| seating.contains(&0)));
        assert_eq!((counts.len(), BTreeSet::from_iter(counts.into_values())), (4 * 24, [2].into()));
    }
}
