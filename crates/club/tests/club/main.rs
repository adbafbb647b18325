//! Tournaments, against what their formats promise.

mod random_evenings;
mod results;

use std::time::Duration;

use connect4_club::{Format, GameResult, Plan, Points, Tournament};

const PAUSE: Duration = Duration::from_secs(5);

fn started(format: Format, players: usize, rounds: Option<usize>, seed: u64) -> Tournament {
    let mut tournament = Tournament::new(Plan::new(format, None, rounds, None).unwrap(), seed);
    for _ in 0..players {
        tournament.enter().unwrap();
    }
    tournament.start(Duration::ZERO).unwrap();
    tournament.advance(Duration::ZERO, PAUSE);
    tournament
}

/// The indices of the pairings that are being played.
fn open(tournament: &Tournament) -> Vec<usize> {
    (0..tournament.pairings.len()).filter(|&index| tournament.pairings[index].is_open()).collect()
}

fn won_by(seat: usize, discs: usize) -> GameResult {
    GameResult { winner: Some(seat), discs }
}

const DRAWN: GameResult = GameResult { winner: None, discs: 0 };

fn points(first: usize, second: usize) -> [Points; 2] {
    [first, second].map(Points::of_games)
}

#[test]
fn a_short_swiss_is_won_alone_by_the_player_who_beats_everybody() {
    for seed in 0..1000 {
        let mut tournament = started(Format::Swiss, 5, Some(3), seed);
        for round in 1..=3 {
            let now = round * 2 * PAUSE;
            for index in open(&tournament) {
                let pairing = &tournament.pairings[index];
                let game = won_by(usize::from(pairing.second < Some(pairing.first)), 4);
                let outcome = tournament.series(index).outcome(&[game, game]).unwrap();
                tournament.record(index, outcome, now);
            }
            tournament.advance(now + PAUSE, PAUSE);
        }
        let table = tournament.standings();
        assert_eq!((table[0].player, table[0].points), (0, Points::of_games(6)), "seed {seed}");
        assert!(table[1].points < table[0].points, "seed {seed}");
    }
}
