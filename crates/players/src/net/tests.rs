use std::cell::Cell;

use connect4_net::{Estimate, estimate_columns};
use connect4_notation::positions::parse_position;
use connect4_rules::{ClockReading, Host, long_game, play_game};
use connect4_solver::{Solver, SolverOptions};

use super::*;
use crate::Minimax;

/// A clock that moves by a millisecond at each look, whatever the machine.
#[derive(Default)]
struct WorkClock(Cell<Duration>);

impl Host for WorkClock {
    fn now(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(1))
    }
}

fn board(columns: usize, rows: usize) -> Rules {
    Rules::new(columns, rows, 4).unwrap()
}

fn all_boards() -> impl Iterator<Item = Rules> {
    let usual = (4..=10).flat_map(|columns| (4..=10).map(move |rows| (columns, rows)));
    let odd = [(13, 4), (6, 13), (16, 7), (25, 4), (7, 3), (26, 1), (2, 9), (5, 15), (4, 26)];
    usual.chain(odd).map(|(columns, rows)| board(columns, rows))
}

fn solver(rules: Rules) -> Solver {
    Solver::with_options(rules, &SolverOptions::new().with_memory(1 << 20)).unwrap()
}

fn nodes(nodes: u64) -> Budget<'static> {
    Budget::new().with_nodes(nodes)
}

#[test]
fn it_takes_a_win_and_makes_a_block_even_without_a_search() {
    let (mut wins, mut blocks) = (0, 0);
    for rules in all_boards() {
        let mut net = Net::new().blurred(100);
        let games = long_game(rules, 5);
        for game in
            games.flat_map(|game| game.legal_columns().iter().map(move |c| game.after(c).unwrap()))
        {
            let own = game.winning_columns(game.to_move());
            let other = game.winning_columns(rules.seat_after(game.to_move()));
            let urgent = if own.is_empty() { other } else { own };
            if !game.is_over() && !urgent.is_empty() {
                assert!(urgent.contains(net.choose(&game, &nodes(0)).unwrap().column()));
                *if own.is_empty() { &mut blocks } else { &mut wins } += 1;
            }
        }
    }
    assert!(wins > 500 && blocks > 500, "{wins}, {blocks}");
}

#[test]
fn what_it_calls_proved_the_solver_confirms() {
    let mut proofs = 0;
    for (rules, budget) in all_boards().zip([40, 300, 2000].into_iter().cycle()) {
        let mut judge = solver(rules);
        let mut players = [Net::new(), Net::new().with_solver(false)];
        for game in &Vec::from_iter(long_game(rules, 6).skip(rules.cells().saturating_sub(26))) {
            for net in &mut players {
                let decision = net.choose(game, &nodes(budget)).unwrap();
                let Some(Evaluation::Proven(claim)) = decision.evaluation() else { continue };
                let best = judge.solve(game, &Budget::new()).unwrap();
                let played =
                    -judge.solve(&game.after(decision.column()).unwrap(), &Budget::new()).unwrap();
                let holds = match (claim, played.outlook(game), best.outlook(game)) {
                    (Outlook::Win(claim), Outlook::Win(moves), _)
                    | (Outlook::Loss(claim), _, Outlook::Loss(moves)) => moves <= claim,
                    outlooks => outlooks == (Outlook::Draw, Outlook::Draw, Outlook::Draw),
                };
                assert!(holds, "{claim}, but {played} of {best} in {game:?}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 500, "{proofs}");
}

#[test]
fn a_sure_estimate_is_the_solvers_outcome_and_most_others_lean_its_way() {
    let (mut sure, mut leaning, mut right) = (0, 0, 0);
    let budget = Budget::new().with_nodes(200);
    for rules in all_boards() {
        let mut solver = solver(rules);
        let games = long_game(rules, 4);
        for game in games.filter(|game| rules.cells() - game.ply() <= 24) {
            let estimates = estimate_columns(&game, game.legal_columns(), &budget, 1).unwrap();
            let scores = solver.score_columns_weak(&game, &Budget::new()).unwrap();
            assert!(estimates.iter().map(|each| each.0).eq(game.legal_columns().iter()));
            for (column, estimate) in estimates {
                let score = scores[column.index()].unwrap();
                if estimate.is_sure() {
                    assert_eq!(estimate, score.into(), "{game:?}");
                    sure += 1;
                } else if score != Score::DRAW {
                    leaning += 1;
                    right += usize::from((estimate > Estimate::EVEN) == (score > Score::DRAW));
                }
            }
        }
    }
    assert!(sure > 500 && leaning > 100, "{sure}, {leaning}");
    assert!(right * 10 > leaning * 8, "{right} of {leaning}");
}

#[test]
fn the_book_proves_the_standard_opening_unless_the_solver_is_off() {
    let choose = |mut net: Net| net.choose(&Game::default(), &nodes(5000)).unwrap();
    let decision = choose(Net::new());
    assert_eq!(decision.column().number(), 4);
    assert_eq!(decision.evaluation(), Some(Evaluation::Proven(Outlook::Win(21))));
    let alone = choose(Net::new().with_solver(false));
    assert!(matches!(alone.evaluation(), Some(Evaluation::Estimate(1..))), "{alone:?}");
    assert!(matches!(alone.nodes(), Some(5000..5010)), "{alone:?}");
}

#[test]
fn it_opens_by_the_book_of_a_large_board() {
    for seed in 0..8 {
        let mut net = Net::new().blurred(100);
        net.new_game(seed);
        let column = net.choose(&Game::new(board(6, 9)), &nodes(50)).unwrap().column();
        assert!([2, 5].contains(&column.number()), "only those win, and it played {column}");
    }
}

#[test]
fn a_few_nodes_beat_minimax_and_the_seed_repeats_a_game() {
    let mut net = Net::new().with_nodes(100);
    let mut play = |seed: u64| {
        let mut game = Game::new(board(8 + seed as usize % 3, 8));
        let mut players: [&mut dyn Player; 2] = [&mut net, &mut Minimax::new().with_depth(5)];
        players.rotate_left(seed as usize % 2);
        play_game(&mut game, &mut players, seed, &Budget::new()).unwrap();
        game
    };
    let games: Vec<Game> = (0..12).map(&mut play).collect();
    assert_eq!(play(0), games[0]);
    let winners = games.iter().map(|game| game.outcome()?.winner().map(|seat| seat.index()));
    assert!(winners.enumerate().filter(|&(seed, seat)| seat == Some(seed % 2)).count() >= 10);
}

#[test]
fn a_few_nodes_beat_minimax_on_wide_and_tall_boards() {
    for (columns, rows) in [(13, 4), (6, 13), (20, 5), (6, 18)] {
        let lead = |seed: u64| {
            let (mut game, seat) = (Game::new(board(columns, rows)), seed as usize % 2);
            let (mut net, mut minimax) = (Net::new().with_nodes(200), Minimax::new().with_depth(4));
            let mut players: [&mut dyn Player; 2] = [&mut net, &mut minimax];
            players.rotate_left(seat);
            play_game(&mut game, &mut players, seed, &Budget::new()).unwrap();
            game.outcome()
                .unwrap()
                .winner()
                .map_or(0, |winner| if winner.index() == seat { 1 } else { -1 })
        };
        let lead: i32 = (0..12).map(lead).sum();
        assert!(lead >= 5, "{lead} on {columns}x{rows}");
    }
}

#[test]
fn threads_prove_only_what_the_solver_confirms_and_leave_a_limit_on_nodes_repeatable() {
    let (rules, mut proofs) = (board(8, 7), 0);
    let (mut judge, mut net) = (solver(rules), Net::new().with_solver(false).with_threads(3));
    for game in (0..6).flat_map(|seed| long_game(rules, seed).skip(28)) {
        let decision = net.choose(&game, &Budget::new().with_depth(12)).unwrap();
        let Some(Evaluation::Proven(claim)) = decision.evaluation() else { continue };
        let played =
            -judge.solve_weak(&game.after(decision.column()).unwrap(), &Budget::new()).unwrap();
        assert_eq!(matches!(claim, Outlook::Win(_)), played > Score::DRAW, "{game:?}");
        proofs += 1;
    }
    assert!(proofs > 30, "{proofs}");
    let game = Game::new(board(9, 8));
    let choose = |threads| Net::new().with_threads(threads).choose(&game, &nodes(3000)).unwrap();
    assert_eq!(choose(1), choose(4));
}

#[test]
fn other_rules_are_refused_by_name() {
    let three = Rules::STANDARD.with_seats(3).unwrap();
    for rules in [board(13, 9), board(5, 25), Rules::new(7, 6, 5).unwrap(), three] {
        let error = Net::new().choose(&Game::new(rules), &Budget::new()).unwrap_err();
        assert!(!Net::can_play(rules) && error.kind() == PlayerErrorKind::Unsupported);
        assert!(error.to_string().ends_with(&rules.to_string()));
    }
}

#[test]
fn a_depth_ends_the_search() {
    let decision = Net::new().choose(&Game::new(board(9, 9)), &Budget::new().with_depth(5));
    assert_eq!(decision.unwrap().depth(), Some(5));
}

#[test]
fn an_open_game_gets_more_of_the_clock_than_a_decided_one_and_a_limit_still_holds() {
    let spent = |mut net: Net, moves| {
        let (host, left) = (WorkClock::default(), Duration::from_secs(6));
        let clock = ClockReading::new(left, left, Duration::ZERO);
        let game = parse_position(moves, board(9, 9)).unwrap();
        net.choose(&game, &Budget::new().with_clock(clock).with_host(&host)).unwrap();
        host.now().as_millis()
    };
    let (open, decided) = (spent(Net::new(), "28"), spent(Net::new(), "51594"));
    assert!(decided < open && (100..700).contains(&open), "{decided}, {open}");
    assert!(spent(Net::new().with_time(Duration::from_millis(30)), "28") < 40);
}
