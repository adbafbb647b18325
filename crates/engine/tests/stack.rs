//! Deep searches fit in a small stack. `cargo xtask ci test` also runs this without optimisation.

use std::thread;

use connect4_engine::solver::{Solver, SolverError, SolverOptions};
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, Game, Rules};

/// What the main thread has on Windows and in WebAssembly.
const STACK: usize = 1 << 20;
/// One for each kind of bitboard: the standard board, 64 bits and 128 bits.
const BOARDS: [(usize, usize); 3] = [(7, 6), (8, 7), (10, 10)];

fn on_each_empty_board(search: fn(&Game)) {
    for (columns, rows) in BOARDS {
        let game = Game::new(Rules::new(columns, rows, 4).unwrap());
        let thread = thread::Builder::new().stack_size(STACK).spawn(move || search(&game));
        thread.unwrap().join().unwrap();
    }
}

#[test]
fn the_solver_runs_out_of_nodes_and_not_of_stack() {
    on_each_empty_board(|game| {
        let options = SolverOptions::new().without_book().with_memory(1 << 20);
        let mut solver = Solver::with_options(game.rules(), &options).unwrap();
        let answer = solver.solve(game, &Budget::new().with_nodes(20_000));
        assert!(matches!(answer, Err(SolverError::Stopped { .. })), "{answer:?}");
    });
}

#[test]
fn the_searching_players_choose() {
    on_each_empty_board(|game| {
        for text in ["minimax:42", "mcts:sims=500", "net:nodes=5000"] {
            let spec: PlayerSpec = text.parse().unwrap();
            let mut player = spec.build(game.rules()).unwrap();
            let decision = player.choose(game, &Budget::new().with_nodes(20_000)).unwrap();
            assert!(game.legal_columns().contains(decision.column()), "{text}");
        }
    });
}
