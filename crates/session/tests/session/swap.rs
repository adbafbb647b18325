//! What a computer does in a swap.

use std::collections::HashSet;

use connect4_engine::players::Greedy;
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Game, Score};

use super::*;

fn ask(session: &Session, seed: u64) -> Action {
    session.situation().ask(&mut Greedy::default(), &Budget::new(), seed).unwrap()
}

fn swapping(rules: Rules, discs: usize) -> Session {
    start(Setup { opening: Game::new(rules), swap: Some(discs), ..setup(&["greedy"; 2]) })
}

fn choice(rules: Rules, discs: &str) -> Action {
    let mut session = swapping(rules, discs.len());
    play(&mut session, discs);
    ask(&session, 0)
}

#[test]
fn it_takes_the_first_side_after_the_only_winning_first_move() {
    let choices = ["1", "2", "3", "4"].map(|disc| choice(Rules::STANDARD, disc));
    assert_eq!(choices, [Action::Stay, Action::Stay, Action::Stay, Action::Swap]);
}

#[test]
fn on_a_large_board_it_takes_the_side_with_the_centre() {
    let rules = Rules::new(9, 9, 4).unwrap();
    assert_eq!([choice(rules, "5159"), choice(rules, "1595")], [Action::Swap, Action::Stay]);
}

#[test]
fn the_discs_that_it_places_leave_a_draw_and_vary_with_the_seed() {
    let mut solver = Solver::new(Rules::STANDARD).unwrap();
    let mut openings = HashSet::new();
    for seed in 0..6 {
        let mut session = swapping(Rules::STANDARD, 3);
        for _ in 0..3 {
            let action = ask(&session, seed);
            act(&mut session, 0, action);
        }
        let game = session.situation().game().clone();
        assert_eq!(solver.solve_weak(&game, &Budget::new()).unwrap(), Score::DRAW);
        openings.insert(digits(game.moves()));
    }
    assert!(openings.len() > 1);
}
