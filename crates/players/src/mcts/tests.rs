use core::cell::Cell;
use core::time::Duration;

use connect4_rules::{Column, Evaluation, Host, Outcome, Outlook, Seat, play_game};

use super::*;
use crate::{Greedy, Random};

fn game(rules: Rules, digits: &str) -> Game {
    let columns = digits.bytes().filter_map(|digit| Column::from_number((digit - b'0').into()));
    Game::from_moves(rules, columns).unwrap()
}

fn random_game(rules: Rules, plies: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.ply() < plies && !game.is_over() {
        game.play(rng.pick(game.legal_columns()).unwrap()).unwrap();
    }
    if game.is_over() {
        game.undo();
    }
    game
}

fn decide(player: Mcts, game: &Game) -> Decision {
    { player }.choose(game, &Budget::new()).unwrap()
}

/// The plies to the end with best play: positive if the mover wins, negative if it loses, else 0.
fn plain_negamax(game: &mut Game) -> i32 {
    let results = game.legal_columns().iter().map(|column| {
        game.play(column).unwrap();
        let result = match game.outcome() {
            Some(outcome) => i32::from(outcome != Outcome::Draw),
            None => match plain_negamax(game) {
                0 => 0,
                reply => -reply - reply.signum(),
            },
        };
        game.undo();
        result
    });
    results.max_by_key(|&plies| plies.signum() * 100 - plies).unwrap()
}

#[test]
fn wins_and_blocks_with_a_single_simulation() {
    for proofs in [true, false] {
        let player = || Mcts::new().with_simulations(1).with_proofs(proofs);
        let block = decide(player(), &game(Rules::STANDARD, "12121"));
        assert_eq!((block.column().number(), block.ranking().len()), (1, 7));
        let win = decide(player(), &game(Rules::STANDARD, "445533"));
        assert!([2, 6].contains(&win.column().number()));
    }
}

#[test]
fn proofs_agree_with_plain_negamax() {
    let mut rng = Rng::new(1);
    for rules in [Rules::new(4, 4, 3), Rules::new(5, 3, 4), Rules::new(4, 5, 4)] {
        let rules = rules.unwrap();
        for _ in 0..60 {
            let mut game = random_game(rules, rules.cells() - 9, &mut rng);
            if rules.cells() - game.ply() > 11 || urgent_columns(&game).len() == 1 {
                continue;
            }
            let decision = decide(Mcts::new().with_simulations(5_000_000), &game);
            let truth = plain_negamax(&mut game);
            let soonest = truth.unsigned_abs().div_ceil(2) as usize;
            match decision.evaluation() {
                Some(Evaluation::Proven(Outlook::Win(n))) => assert!(truth > 0 && n >= soonest),
                Some(Evaluation::Proven(Outlook::Loss(n))) => assert!(truth < 0 && n >= soonest),
                other => assert_eq!((other, truth), (Some(Evaluation::Proven(Outlook::Draw)), 0)),
            }
            game.play(decision.column()).unwrap();
            if !game.is_over() {
                assert_eq!(plain_negamax(&mut game).signum(), -truth.signum(), "{game:?}");
            }
        }
    }
}

#[test]
fn beats_simple_players_from_any_seat_on_any_board() {
    for (columns, rows, seats) in [(7, 6, 2), (10, 9, 2), (12, 12, 2), (9, 8, 3)] {
        let rules = Rules::new(columns, rows, 4).unwrap().with_seats(seats).unwrap();
        let wins = (0..12).filter(|&round| {
            let seat = round % seats;
            let mut players: Vec<Box<dyn Player>> =
                (0..seats).map(|_| Box::new(Random::new()) as _).collect();
            players[seat] = Box::new(Mcts::new().with_simulations(300));
            let mut game = Game::new(rules);
            play_game(&mut game, &mut players, round as u64, &Budget::new()).unwrap();
            game.outcome() == Some(Outcome::Win(rules.mover_at(seat)))
        });
        assert!(wins.count() >= 11, "{rules}");
    }
    let mut game = Game::default();
    let mut players: [&mut dyn Player; 2] =
        [&mut Greedy::new(), &mut Mcts::new().with_simulations(20_000)];
    play_game(&mut game, &mut players, 0, &Budget::new()).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Seat::SECOND)));
}

#[test]
fn a_seed_repeats_the_search_and_a_full_tree_does_not_end_it() {
    let mut player = Mcts::new().with_simulations(20_000).with_memory(10_000);
    let mut search = || {
        player.new_game(5);
        player.choose(&Game::default(), &Budget::new()).unwrap()
    };
    let decision = search();
    assert_eq!(decision, search());
    assert_eq!((decision.nodes(), decision.column().number()), (Some(20_000), 4));
    assert!(player.tree.bytes() <= 10_000);
}

#[test]
fn the_clock_is_read_every_few_simulations_on_the_largest_board() {
    /// Each reading takes a millisecond.
    struct Ticking(Cell<u64>);

    impl Host for Ticking {
        fn now(&self) -> Duration {
            Duration::from_millis(self.0.replace(self.0.get() + 1))
        }
    }

    let game = Game::new(Rules::new(26, 26, 26).unwrap());
    let host = Ticking(Cell::new(0));
    let mut player = Mcts::new().with_time(Duration::ZERO);
    let decision = player.choose(&game, &Budget::new().with_host(&host)).unwrap();
    assert_eq!((decision.nodes(), host.0.get()), (Some(30), 11));

    let stop = core::sync::atomic::AtomicBool::new(true);
    let endless = Budget::new().with_nodes(u64::MAX).with_host(&stop);
    assert_eq!(player.choose(&game, &endless).unwrap().nodes(), Some(3));
}
