//! Seeded tournaments of 2 to 200 players, of whom some leave, come back, come late or are removed.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use connect4_club::{Format, Pairing, Plan, Points, Series, Stage, Stoppage, Tournament};
use connect4_rules::derive_seed;
use rustworkx_core::petgraph::algo::maximum_matching;
use rustworkx_core::petgraph::graph::UnGraph;

use crate::{DRAWN, PAUSE, open, won_by};

const STEP: Duration = Duration::from_secs(3);
/// No tournament here needs nearly so many steps.
const MOST_STEPS: u32 = 20_000;

struct Evening {
    tournament: Tournament,
    seed: u64,
    throws: u64,
    now: Duration,
    /// Whether people leave and come, and the organiser steps in.
    is_rough: bool,
}

impl Evening {
    fn below(&mut self, bound: usize) -> usize {
        self.throws += 1;
        (derive_seed(self.seed, self.throws) % bound as u64) as usize
    }

    fn play(format: Format, players: usize, seed: u64) -> Self {
        let choice = |part, bound: u64| (derive_seed(!seed, part) % bound) as usize;
        let rounds = (format == Format::Swiss && choice(0, 3) > 0).then(|| 1 + choice(1, 12));
        let duration = (format == Format::Arena).then_some(Duration::from_secs(120));
        let plan = Plan::new(format, Some(1 + choice(2, 3)), rounds, duration).unwrap();
        let tournament = Tournament::new(plan, seed);
        let mut evening =
            Self { tournament, seed, throws: 0, now: Duration::ZERO, is_rough: choice(3, 3) > 0 };
        for _ in 0..players {
            evening.tournament.enter().unwrap();
        }
        evening.tournament.start(evening.now).unwrap();
        while evening.tournament.stage != Stage::Over {
            assert!(
                evening.now < MOST_STEPS * STEP,
                "{format:?} of {players}, seed {seed}, goes on"
            );
            evening.step();
        }
        evening.check_table();
        evening
    }

    fn step(&mut self) {
        self.now += STEP;
        if self.is_rough {
            self.disturb();
        }
        for index in open(&self.tournament) {
            let (series, mut games) = (self.tournament.series(index), Vec::new());
            let outcome = match self.tournament.stoppage(index) {
                Some(Stoppage::Forfeit(seat)) => series.forfeited(&games, seat),
                Some(Stoppage::CutShort) => Series::cut_short(&games),
                None if self.below(2) == 0 => continue,
                None if self.is_rough && self.below(30) == 0 => {
                    series.forfeited(&games, self.below(2))
                }
                None => loop {
                    games.push([won_by(0, 9), won_by(1, 4 + self.below(9)), DRAWN][self.below(3)]);
                    if let Some(outcome) = series.outcome(&games) {
                        break outcome;
                    }
                },
            };
            self.tournament.record(index, outcome, self.now);
        }
        let before = self.tournament.clone();
        self.tournament.advance(self.now, PAUSE);
        self.check_new_pairings(&before);
    }

    fn disturb(&mut self) {
        let player = self.below(self.tournament.entrants.len());
        let (pairing, seat) = (self.below(self.tournament.pairings.len().max(1)), self.below(2));
        let (choice, tournament) = (self.below(16), &mut self.tournament);
        // Some of these are refused, as a latecomer is by a knockout.
        let _ = match choice {
            0 | 1 => tournament.withdraw(player),
            2..=4 => tournament.readmit(player),
            5 => tournament.enter().map(drop),
            6 => {
                tournament.remove(player);
                Ok(())
            }
            7 if tournament
                .pairings
                .get(pairing)
                .is_some_and(|it| it.is_contested && !it.is_annulled) =>
            {
                tournament.correct(pairing, crate::points(seat, 1 - seat))
            }
            _ => Ok(()),
        };
    }

    fn check_new_pairings(&self, before: &Tournament) {
        let (tournament, seed) = (&self.tournament, self.seed);
        let new = &tournament.pairings[before.pairings.len()..];
        let playing = Vec::from_iter(
            tournament.pairings.iter().filter(|it| it.is_open()).flat_map(Pairing::players),
        );
        assert_eq!(playing.len(), BTreeSet::from_iter(&playing).len(), "two games at once: {seed}");
        for pairing in new {
            let is_there = pairing.players().all(|player| before.is_active(player));
            assert_eq!(pairing.is_contested, is_there && pairing.second.is_some(), "{seed}");
            assert!(is_there || !tournament.plan.format.takes_latecomers(), "{seed}");
        }
        if tournament.plan.format == Format::Swiss && !new.is_empty() {
            check_swiss_round(before, new, seed);
        }
    }

    fn check_table(&self) {
        let (tournament, seed) = (&self.tournament, self.seed);
        let (mut earned, mut seated) = (BTreeMap::<usize, Points>::new(), BTreeSet::new());
        for pairing in tournament.counted() {
            for (player, points) in pairing.players().zip(pairing.outcome().unwrap().points) {
                *earned.entry(player).or_default() += points;
                assert!(seated.insert((pairing.round, player)), "twice in a round: {seed}");
            }
        }
        let standings = tournament.standings();
        assert_eq!(standings.len(), tournament.entrants.len());
        for own in &standings {
            assert_eq!(own.points, earned.get(&own.player).copied().unwrap_or_default());
        }
        if !self.is_rough && tournament.plan.format != Format::Knockout {
            assert!(standings.is_sorted_by(|one, next| one.points >= next.points), "{seed}");
        }
    }

    /// How often each two have met.
    fn meetings(&self) -> BTreeMap<(usize, Option<usize>), usize> {
        let mut counts = BTreeMap::new();
        self.tournament.counted().for_each(|it| *counts.entry(sorted(it)).or_default() += 1);
        counts
    }
}

fn sorted(pairing: &Pairing) -> (usize, Option<usize>) {
    let lower = pairing.players().min().unwrap();
    (lower, pairing.opponent_of(lower))
}

/// The oracle is Gabow's search for a largest matching, which shares no code with the weighted one.
fn check_swiss_round(before: &Tournament, round: &[Pairing], seed: u64) {
    let active = Vec::from_iter((0..before.entrants.len()).filter(|&it| before.is_active(it)));
    let mut paired = Vec::from_iter(round.iter().flat_map(Pairing::players));
    paired.sort_unstable();
    assert_eq!(paired, active, "{seed}");
    assert_eq!(round.len(), active.len().div_ceil(2), "more than one bye: {seed}");

    let met = BTreeSet::from_iter(before.counted().map(sorted));
    let two = |one| (one + 1..active.len().next_multiple_of(2)).map(move |other| (one, other));
    let is_new =
        |&(one, other): &(usize, usize)| !met.contains(&(active[one], active.get(other).copied()));
    let edges = (0..active.len()).flat_map(two).filter(is_new).map(|(a, b)| (a as u32, b as u32));
    let possible = maximum_matching(&UnGraph::<(), ()>::from_edges(edges)).len();
    let repeats = round.iter().filter(|pairing| met.contains(&sorted(pairing))).count();
    assert_eq!(repeats == 0, possible == round.len(), "a needless repeat: {seed}");

    let byes = |player| before.counted().filter(|it| sorted(it) == (player, None)).count();
    for bye in round.iter().filter(|pairing| pairing.second.is_none()) {
        assert_eq!(Some(byes(bye.first)), active.iter().map(|&it| byes(it)).min(), "{seed}");
    }
}

/// Every small field many times, and then larger ones up to 200.
fn evenings(format: Format) -> impl Iterator<Item = Evening> {
    let small = (2..=12).flat_map(|players| [players; 20]);
    let sizes = small.chain(13..=34).chain([63, 64, 65, 127, 199, 200]);
    sizes.zip(0..).map(move |(players, seed)| Evening::play(format, players, seed))
}

#[test]
fn a_swiss_repeats_no_pairing_and_no_bye_while_another_is_possible() {
    for Evening { tournament, is_rough, seed, .. } in evenings(Format::Swiss) {
        assert!(Some(tournament.round()) == tournament.rounds() || is_rough, "{seed}");
    }
}

#[test]
fn a_small_swiss_that_nobody_leaves_runs_into_no_dead_end() {
    for (players, seed) in (2..=14).flat_map(|players| [players; 40]).zip(1000..) {
        let evening = Evening::play(Format::Swiss, players, seed);
        if !evening.is_rough && evening.tournament.round() < players.next_multiple_of(2) {
            assert!(evening.meetings().values().all(|&count| count == 1), "{seed}");
        }
    }
}

#[test]
fn in_a_round_robin_everybody_meets_everybody_once() {
    for evening in evenings(Format::RoundRobin) {
        let (players, meetings) = (evening.tournament.entrants.len(), evening.meetings());
        let byes = if players % 2 == 1 { players } else { 0 };
        assert_eq!(meetings.len(), players * (players - 1) / 2 + byes, "{}", evening.seed);
        assert!(meetings.values().all(|&count| count == 1), "{}", evening.seed);
    }
}

#[test]
fn in_a_knockout_only_winners_go_on() {
    for Evening { tournament, is_rough, seed, .. } in evenings(Format::Knockout) {
        let mut left = BTreeSet::from_iter(0..tournament.entrants.len());
        for round in 1..=tournament.rounds().unwrap() {
            let pairings = || tournament.counted().filter(|pairing| pairing.round == round);
            assert_eq!(BTreeSet::from_iter(pairings().flat_map(Pairing::players)), left, "{seed}");
            assert!(is_rough || round == 1 || pairings().all(|it| it.is_contested), "{seed}");
            left = pairings().filter_map(Pairing::winner).collect();
        }
        assert!(left.len() <= 1, "{seed}");
        assert!(is_rough || left == [tournament.standings()[0].player].into(), "{seed}");
    }
}

#[test]
fn an_arena_keeps_everybody_playing_and_gives_no_bye() {
    for Evening { tournament, is_rough, seed, .. } in evenings(Format::Arena) {
        assert!(tournament.counted().all(|pairing| pairing.is_contested), "{seed}");
        let fewest = tournament.standings().iter().map(|own| own.played).min().unwrap();
        assert!(is_rough || fewest >= 2, "somebody was left waiting: {seed}");
    }
}
