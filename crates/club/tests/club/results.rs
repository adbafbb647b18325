//! What games add up to, and what the organiser can do about it.

use std::time::Duration;

use connect4_club::{Attendance, Decider, Format, Objection, Points, Series, Stage, Tournament};

use crate::{DRAWN, PAUSE, open, points, started, won_by};

/// Ends each open pairing with the halves that `score` gives its first player, and pairs again.
fn play_round(tournament: &mut Tournament, score: impl Fn(usize, usize) -> usize) {
    let now = Duration::from_secs(100) * tournament.pairings.len() as u32;
    for index in open(tournament) {
        let (pairing, [won, lost]) = (&tournament.pairings[index], [won_by(0, 4), won_by(1, 4)]);
        let games = [[lost, lost], [lost, DRAWN], [won, lost], [won, DRAWN], [won, won]];
        let games = games[score(pairing.first, pairing.second.unwrap())];
        tournament.record(index, tournament.series(index).outcome(&games).unwrap(), now);
    }
    tournament.advance(now + PAUSE, PAUSE);
}

fn lower_wins(first: usize, second: usize) -> usize {
    if first < second { 4 } else { 0 }
}

#[test]
fn a_tied_knockout_goes_to_a_play_off_then_to_the_discs_and_then_to_the_lot() {
    let series = Series { games: 2, lot: Some(1) };
    let after = |play_off: &[_]| {
        let games = [&[won_by(0, 9), won_by(1, 9)], play_off].concat();
        series.outcome(&games).map(|it| (it.winner.unwrap(), it.decided_by.unwrap()))
    };
    assert_eq!([after(&[]), after(&[won_by(0, 4)])], [None, None]);
    assert_eq!(after(&[won_by(0, 20), DRAWN]), Some((0, Decider::PlayOff)));
    assert_eq!(after(&[won_by(0, 7), won_by(1, 8)]), Some((0, Decider::Discs)));
    assert_eq!(after(&[won_by(0, 8), won_by(1, 7)]), Some((1, Decider::Discs)));
    assert_eq!(after(&[DRAWN, DRAWN]), Some((1, Decider::Lot)));
    let elsewhere = Series { games: 2, lot: None }.outcome(&[DRAWN, DRAWN]).unwrap();
    assert_eq!((elsewhere.points, elsewhere.winner), (points(1, 1), None));
}

#[test]
fn a_leaver_keeps_what_they_have_won() {
    let left = |lot| Series { games: 2, lot }.forfeited(&[won_by(0, 4)], 0);
    assert_eq!((left(None).points, left(None).winner), (points(1, 1), None));
    assert_eq!(left(Some(0)).winner, Some(1));
}

#[test]
fn ties_are_broken_by_the_opponents_points() {
    // 0 and 1 both have 4 points, but 0 took them from the stronger opponents.
    let halves = [[0, 4, 4, 0], [0, 0, 4, 4], [0, 0, 0, 3], [4, 0, 1, 0]];
    for seed in 0..10 {
        let mut tournament = started(Format::RoundRobin, 4, None, seed);
        (0..3).for_each(|_| play_round(&mut tournament, |first, second| halves[first][second]));
        let table = tournament.standings().into_iter();
        let table =
            Vec::from_iter(table.map(|it| (it.player, it.points.as_f64(), it.sonneborn_berger)));
        assert_eq!(table, [(0, 4.0, 5.5), (1, 4.0, 4.0), (3, 2.5, 4.38), (2, 1.5, 1.88)]);
    }
}

#[test]
fn a_swiss_pairs_equals_and_sums_their_opponents() {
    let mut tournament = started(Format::Swiss, 16, Some(4), 3);
    for round in 1..=4 {
        let table = tournament.standings();
        let points_of = |player| table.iter().find(|it| it.player == player).unwrap().points;
        for pairing in tournament.counted().filter(|pairing| pairing.round == round) {
            assert_eq!(points_of(pairing.first), points_of(pairing.second.unwrap()));
        }
        play_round(&mut tournament, lower_wins);
    }
    let table = tournament.standings();
    assert_eq!((table[0].player, table[0].points), (0, Points::of_games(8)));
    // Each player's points are counted once by each of their four opponents.
    let sum: u64 = table.iter().map(|own| own.buchholz.unwrap().halves()).sum();
    assert_eq!(sum, 4 * Points::of_games(64).halves());
    assert!(
        table.is_sorted_by(|one, next| (one.points, one.buchholz) >= (next.points, next.buchholz))
    );
}

#[test]
fn a_corrected_knockout_result_puts_its_winner_into_the_next_round() {
    let mut tournament = started(Format::Knockout, 8, None, 1);
    play_round(&mut tournament, |_, _| 4);
    play_round(&mut tournament, |_, _| 4);
    let wronged = tournament.pairings[0].second.unwrap();
    assert_eq!(tournament.correct(0, points(1, 1)), Err(Objection::NeedsWinner));
    tournament.correct(0, points(0, 2)).unwrap();
    assert_eq!(tournament.pairings.iter().filter(|it| it.is_annulled).count(), 2);
    while tournament.is_playing() {
        play_round(&mut tournament, |first, _| if first == wronged { 4 } else { 0 });
    }
    assert_eq!((tournament.standings()[0].player, tournament.counted().count()), (wronged, 7));
    assert_eq!(tournament.correct(0, points(2, 0)), Err(Objection::BracketClosed));
}

#[test]
fn a_bye_in_a_round_that_nobody_got_to_play_is_worth_nothing() {
    let mut tournament = started(Format::Swiss, 5, Some(3), 1);
    play_round(&mut tournament, lower_wins);
    let earned =
        |it: &Tournament| it.standings().iter().map(|own| own.points.halves()).sum::<u64>();
    assert_eq!(earned(&tournament), 4 * 4);
    tournament.finish().unwrap();
    for index in open(&tournament) {
        tournament.record(index, Series::cut_short(&[]), Duration::ZERO);
    }
    tournament.advance(Duration::ZERO, PAUSE);
    assert_eq!((tournament.stage, earned(&tournament)), (Stage::Over, 3 * 4));
}

#[test]
fn a_player_who_did_not_move_is_left_out_until_they_come_back() {
    let mut tournament = started(Format::Swiss, 4, Some(3), 1);
    let sleeper = tournament.pairings[0].first;
    tournament.record(0, tournament.series(0).forfeited(&[], 0), Duration::ZERO);
    assert_eq!(tournament.entrants[sleeper].attendance, Attendance::Absent);
    play_round(&mut tournament, lower_wins);
    tournament.readmit(sleeper).unwrap();
    play_round(&mut tournament, lower_wins);
    let own = tournament.counted().filter(|it| it.players().any(|player| player == sleeper));
    assert_eq!(Vec::from_iter(own.map(|pairing| pairing.round)), [1, 3]);
}

#[test]
fn points_are_whole_numbers_or_halves() {
    let read = |json| serde_json::from_str::<Vec<Points>>(json).ok();
    assert_eq!(serde_json::to_string(&read("[2.0, 0.5, 0]")).unwrap(), "[2,0.5,0]");
    assert_eq!([read("[0.3]"), read("[-1]")], [None, None]);
}
