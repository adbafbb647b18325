//! Who meets whom next, in each format.

mod arena;
mod knockout;
mod round_robin;
mod swiss;

use std::collections::HashMap;
use std::time::Duration;

use crate::{Format, Pairing, Tournament};

pub enum Next {
    Wait,
    Pair { round: usize, tables: Vec<Table> },
    End,
}

/// Who sits at a table, before their seats are settled.
pub struct Table {
    pub number: usize,
    pub player: usize,
    pub opponent: Option<usize>,
}

fn numbered(pairs: impl IntoIterator<Item = (usize, Option<usize>)>) -> Vec<Table> {
    let table = |(number, (player, opponent))| Table { number, player, opponent };
    pairs.into_iter().enumerate().map(table).collect()
}

/// How often each two players have met, and how many byes each has had.
struct Meetings(HashMap<(usize, Option<usize>), u64>);

impl Meetings {
    fn of(tournament: &Tournament) -> Self {
        let mut counts = HashMap::new();
        for pairing in tournament.counted() {
            *counts.entry(Self::key(pairing.first, pairing.second)).or_default() += 1;
        }
        Self(counts)
    }

    fn between(&self, player: usize, opponent: Option<usize>) -> u64 {
        self.0.get(&Self::key(player, opponent)).copied().unwrap_or(0)
    }

    fn key(player: usize, opponent: Option<usize>) -> (usize, Option<usize>) {
        opponent.map_or((player, None), |other| (player.min(other), Some(player.max(other))))
    }
}

impl Tournament {
    pub(crate) fn next(&self, now: Duration, pause: Duration) -> Next {
        match self.plan.format {
            Format::Swiss => swiss::next(self, now, pause),
            Format::RoundRobin => round_robin::next(self, now, pause),
            Format::Knockout => knockout::next(self, now, pause),
            Format::Arena => arena::next(self, now, pause),
        }
    }

    /// For each player, those whom they may meet next, where the format knows that.
    pub fn next_opponents(&self) -> Vec<Vec<usize>> {
        let mut opponents = vec![Vec::new(); self.entrants.len()];
        let pairs = match self.plan.format {
            _ if !self.is_playing() => Vec::new(),
            Format::RoundRobin => round_robin::prospects(self),
            Format::Knockout => knockout::prospects(self),
            Format::Swiss | Format::Arena => Vec::new(),
        };
        for (one, other) in pairs {
            opponents[one].push(other);
            opponents[other].push(one);
        }
        opponents
    }

    /// Whether the games before `round` have ended, and their players have had their pause.
    fn is_ready_for(&self, round: usize, now: Duration, pause: Duration) -> bool {
        let mut earlier = self.pairings.iter().filter(|it| it.round < round || it.is_annulled);
        earlier.all(|it| !it.is_open() && (!it.is_contested || it.ended + pause <= now))
    }

    /// The end, once the games under way have ended.
    fn end_when_quiet(&self) -> Next {
        if self.pairings.iter().any(Pairing::is_open) { Next::Wait } else { Next::End }
    }

    /// Those who have a place in the table, in the order of their lots.
    fn draw(&self) -> Vec<usize> {
        let mut players = Vec::from_iter(self.placed());
        players.sort_by_key(|&player| self.lot(player));
        players
    }
}
