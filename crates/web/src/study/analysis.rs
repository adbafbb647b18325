//! What each column leads to, the best line, and a hint.

use std::time::Duration;

use connect4_coach::Analysis;
use connect4_engine::solver::SolverError;
use connect4_engine::{Budget, Game, Host};

use super::WireOutlook;
use crate::position::{Position, column, numbers};
use crate::requests::Request;
use crate::view::{Disc, discs};
use crate::{Engine, Result, wire};

wire! {
    /// Adds one column to an analysis, if it is solved in time.
    pub struct Analyse {
        position: Position,
        /// The outlooks of the answer before.
        known: Vec<Option<WireOutlook>>,
        column: usize,
        milliseconds: u64,
    }

    pub struct Findings {
        /// By column.
        outlooks: Vec<Option<WireOutlook>>,
        /// Once nothing unsolved could have a better outcome: the best columns, from the centre.
        best: Vec<usize>,
    }

    pub struct AskHint {
        position: Position,
        known: Vec<Option<WireOutlook>>,
    }

    #[cfg_attr(test, ts(rename = "Hint"))]
    pub struct WireHint {
        column: usize,
        /// Null for a guess.
        outlook: Option<WireOutlook>,
    }

    /// Asks for perfect play to the end. The answer is null if the time runs out.
    pub struct AskLine {
        position: Position,
        milliseconds: u64,
    }
}

fn resumed(game: &Game, known: &[Option<WireOutlook>]) -> Analysis {
    let scores: Vec<_> = known.iter().map(|known| known.as_ref().map(WireOutlook::score)).collect();
    Analysis::resumed(game, &scores)
}

impl Request for Analyse {
    type Answer = Findings;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Findings> {
        let game = self.position.game()?;
        let mut analysis = resumed(&game, &self.known);
        let (mut solver, time) =
            (engine.coach.solver(game.rules())?, Duration::from_millis(self.milliseconds));
        analysis.solve(&mut solver, column(self.column)?, time, host)?;
        let scores = analysis.scores().iter();
        let best = analysis.best().map(|(_, columns)| columns).unwrap_or_default();
        Ok(Findings {
            outlooks: scores
                .map(|score| score.map(|score| WireOutlook::of(score, &game)))
                .collect(),
            best: numbers(
                game.rules().columns_from_centre().filter(|&column| best.contains(column)),
            ),
        })
    }
}

impl Request for AskHint {
    type Answer = WireHint;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<WireHint> {
        let game = self.position.game()?;
        let hint = engine.coach.hint_after(resumed(&game, &self.known), host)?;
        let outlook = hint.score.map(|score| WireOutlook::of(score, &game));
        Ok(WireHint { column: hint.column.number(), outlook })
    }
}

impl Request for AskLine {
    type Answer = Option<Vec<Disc>>;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Self::Answer> {
        let game = self.position.game()?;
        let budget = Budget::new().with_time(Duration::from_millis(self.milliseconds));
        match engine.coach.solver(game.rules())?.best_line(&game, &budget.with_host(host)) {
            Err(SolverError::Stopped { .. }) => Ok(None),
            line => discs(game, &line?).map(Some),
        }
    }
}
