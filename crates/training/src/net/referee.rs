//! Says who wins a position of a training game, where a book or a short search proves it.

use connect4_net::shape::Shape;
use connect4_rules::bitboard::Geometry;
use connect4_rules::{Budget, Game, Rules};
use connect4_solver::{Solver, SolverOptions};

const TABLE_BYTES: usize = 1 << 20;
/// With more empty cells, a short search is hopeless.
const MOST_EMPTY: usize = 36;
const NODES: u64 = 1500;

pub struct Referee {
    game: Game,
    solver: Solver,
}

impl Referee {
    /// For a game from the empty board, if the rules allow that board.
    pub fn new(shape: Shape) -> Option<Self> {
        let rules = Rules::new(shape.columns() as usize, shape.rows() as usize, 4).ok()?;
        let options = SolverOptions::new().with_memory(TABLE_BYTES);
        Some(Self { game: Game::new(rules), solver: Solver::with_options(rules, &options).ok()? })
    }

    pub fn follow(&mut self, shape: Shape, cell: u128) {
        self.game.play(shape.column_of(cell)).expect("the move is safe");
    }

    /// The mover's result, from 0 for a loss to 1 for a win.
    pub fn result(&mut self) -> Option<f32> {
        let is_late = self.game.rules().cells() - self.game.ply() <= MOST_EMPTY;
        let budget = Budget::new().with_nodes(if is_late { NODES } else { 0 });
        let score = self.solver.solve_weak(&self.game, &budget).ok()?;
        Some(f32::from(score.value() + 1) / 2.0)
    }
}
