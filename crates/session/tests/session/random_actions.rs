//! Any actions, by anybody, at any time, against a plain list of the moves that were played.

use std::collections::BTreeSet;
use std::time::Duration;

use connect4_engine::{PlayerError, PlayerErrorKind, Rules};
use connect4_session::{Action, Event, Session, Setup, Situation};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{NOW, read, setup, start};

/// A move as it was announced: its game, the moves up to and with it, and who played it.
type Played = (usize, Vec<usize>, usize);

fn setups() -> impl Strategy<Value = Setup> {
    let specs = prop::collection::vec(select(&["human", "assisted", "level:1"][..]), 2..=3);
    let terms =
        (0..2usize, prop::option::of(1..5usize), any::<bool>(), prop::option::of(1..4usize));
    (specs, terms).prop_map(|(specs, (starter, best_of, is_timed, swap))| {
        let rules = Rules::new(4, 3, 3).unwrap().with_seats(specs.len()).unwrap();
        Setup {
            starter,
            best_of,
            clock: is_timed.then(|| "20s+1s".parse().unwrap()),
            swap: swap.filter(|_| specs.len() == 2),
            ..Setup::new(rules, setup(&specs).players)
        }
    })
}

fn actions() -> impl Strategy<Value = Action> {
    use Action::*;
    let crash = Forfeit(PlayerError::new(PlayerErrorKind::Crash, "it stopped"));
    prop_oneof![
        20 => (1..=5usize).prop_map(|column| Move { column }),
        14 => select(vec![Swap, Stay, Accept, Decline, Undo, Redo, Pause, Resume, NextGame]),
        2 => select(vec![OfferDraw, OfferUndo, OfferRematch, Withdraw]),
        2 => (0..30usize).prop_map(|node| Visit { node }),
        1 => select(vec![Resign, Abort, Claim, crash]),
    ]
}

/// Every move of every line that the session still has.
fn kept(session: &Session) -> BTreeSet<Played> {
    let seats: Vec<_> = session.rules().all_seats().collect();
    let mut kept = BTreeSet::new();
    for (index, round) in session.rounds().iter().enumerate() {
        let placer = (session.setup().starter + index) % seats.len();
        for line in round.other_lines().map(|line| line.situation).chain([round.result()]) {
            let moves = numbers(&line);
            for ply in 0..moves.len() {
                let seated = line.player_in(seats[ply % seats.len()]);
                let player = if ply < line.given() { placer } else { seated };
                kept.insert((index, moves[..=ply].to_vec(), player));
            }
        }
    }
    kept
}

fn numbers(situation: &Situation) -> Vec<usize> {
    situation.game().moves().iter().map(|column| column.number()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_loses_a_move_or_changes_who_played_it(
        setup in setups(),
        turns in prop::collection::vec((0..8usize, actions(), 0..3000u64), 0..150),
    ) {
        let (mut session, mut now, mut played) = (start(setup), NOW, BTreeSet::new());
        let setup = session.setup().clone();
        for (player, action, pause) in turns {
            now += Duration::from_millis(pause);
            // Half of the actions come from whoever has the turn, so that games get somewhere.
            let player = session.situation().actor().filter(|_| player > 3).unwrap_or(player % 4);
            let before = session.clone();
            let Ok(events) = session.apply(player, action, now) else {
                prop_assert_eq!(&session, &before);
                continue;
            };
            let mut moves = numbers(before.situation());
            for event in events {
                if let Event::Moved { player, column } = event {
                    moves.push(column.number());
                    played.insert((before.rounds().len() - 1, moves.clone(), player));
                }
            }
            prop_assert_eq!(&kept(&session), &played);
            prop_assert_eq!(session.setup(), &setup);
            prop_assert!(session.includes(&before));
            for (earlier, kept) in before.rounds().iter().zip(session.rounds()).rev().skip(1) {
                prop_assert_eq!(earlier, kept);
            }
        }

        prop_assert_eq!(&Session::from_json(&session.to_json()).unwrap(), &session);
        if !played.is_empty() {
            let filed = read(&session.to_games_file(1, None, now));
            prop_assert_eq!(filed.len(), 1);
            prop_assert_eq!(filed[0].session.setup(), &setup);
            prop_assert_eq!(&kept(&filed[0].session), &played);
            prop_assert_eq!(filed[0].session.standings(), session.standings());
        }
    }

    #[test]
    fn redo_takes_back_any_number_of_undos(
        setup in setups(),
        actions in prop::collection::vec(actions(), 0..60),
    ) {
        let mut session = start(setup);
        for action in actions.into_iter().chain([Action::Resume]) {
            let _ = session.apply(session.situation().actor().unwrap_or(0), action, NOW);
        }
        let before = session.clone();
        while session.apply(0, Action::Undo, NOW).is_ok() {
            prop_assert_eq!(session.standings(), before.standings());
        }
        while !session.round().is_at_end() {
            session.apply(0, Action::Redo, NOW).unwrap();
        }
        prop_assert_eq!(session.rounds(), before.rounds());
    }
}
