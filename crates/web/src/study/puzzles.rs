//! Finding a puzzle, and playing it out.

use connect4_engine::puzzle::Puzzle;
use connect4_engine::{Budget, Column, Host, Rules};

use super::WireOutlook;
use crate::position::{Position, column};
use crate::requests::Request;
use crate::view::{Disc, discs};
use crate::{Engine, Result, wire};

wire! {
    pub struct FindPuzzle {
        win_in: usize,
        seed: u64,
    }

    /// Asks how many moves the puzzle in a position takes. A position that is none is refused.
    pub struct Pose {
        position: Position,
    }

    pub struct Attempt {
        position: Position,
        column: usize,
    }

    pub struct Attempted {
        right: bool,
        outlook: WireOutlook,
        reply: Option<usize>,
    }

    pub struct AskSolution {
        position: Position,
    }
}

impl Request for FindPuzzle {
    type Answer = Position;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Position> {
        let (mut solver, budget) = (engine.coach.solver(Rules::STANDARD)?, Budget::new());
        let puzzle =
            Puzzle::generate(&mut solver, self.win_in, self.seed, &budget.with_host(host))?;
        Ok(puzzle.game().into())
    }
}

impl Request for Pose {
    type Answer = usize;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<usize> {
        let game = self.position.game()?;
        let mut solver = engine.coach.solver(game.rules())?;
        Ok(Puzzle::from_game(&mut solver, &game, &Budget::new().with_host(host))?.win_in())
    }
}

impl Request for Attempt {
    type Answer = Attempted;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Attempted> {
        let game = self.position.game()?;
        let (mut solver, budget) =
            (engine.coach.solver(game.rules())?, Budget::new().with_host(host));
        let attempt = connect4_coach::attempt(&mut solver, &game, column(self.column)?, &budget)?;
        Ok(Attempted {
            right: attempt.is_right,
            outlook: WireOutlook::of(attempt.score, &game),
            reply: attempt.reply.map(Column::number),
        })
    }
}

impl Request for AskSolution {
    type Answer = Vec<Disc>;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Vec<Disc>> {
        let game = self.position.game()?;
        let mut solver = engine.coach.solver(game.rules())?;
        let line = connect4_coach::solution(&mut solver, &game, &Budget::new().with_host(host))?;
        discs(game, &line)
    }
}
