//! What each column leads to, the best line, and a hint.

use std::time::Duration;

use connect4_coach::{Advice, Analysis, likely_line};
use connect4_engine::solver::SolverError;
use connect4_engine::{Budget, Game, Host};

use super::WireWorth;
use super::reasons::Colours;
use crate::position::{Position, column, numbers};
use crate::requests::Request;
use crate::view::{Disc, discs};
use crate::{Engine, Result, wire};

const LIKELY_LINE_TIME: Duration = Duration::from_millis(400);

wire! {
    /// Adds a step to an analysis.
    pub struct Analyse {
        position: Position,
        /// The worths of the answer before.
        known: Vec<Option<WireWorth>>,
        /// The column to solve. Without one, all that are unsolved are estimated.
        column: Option<usize>,
        milliseconds: u64,
    }

    pub struct Findings {
        /// By column.
        worths: Vec<Option<WireWorth>>,
        /// The proved best columns from the centre, or else the one that is estimated to be best.
        best: Vec<usize>,
    }

    pub struct AskHint {
        position: Position,
        known: Vec<Option<WireWorth>>,
        colours: Colours,
    }

    /// The steps of a hint that come before the move.
    #[cfg_attr(test, ts(rename = "Advice"))]
    pub struct WireAdvice {
        idea: String,
        place: String,
        columns: Vec<usize>,
    }

    #[cfg_attr(test, ts(rename = "Hint"))]
    pub struct WireHint {
        column: usize,
        /// Null for a guess.
        worth: Option<WireWorth>,
        /// Null with more than two players.
        advice: Option<WireAdvice>,
    }

    /// Asks for perfect play to the end. The answer is null if the time runs out.
    pub struct AskLine {
        position: Position,
        milliseconds: u64,
    }

    /// Asks for the play that the net expects, starting with `column`.
    pub struct AskLikelyLine {
        position: Position,
        column: usize,
    }
}

fn resumed(game: &Game, known: &[Option<WireWorth>]) -> Analysis {
    let worths: Vec<_> = known.iter().map(|known| known.as_ref().map(WireWorth::checked)).collect();
    Analysis::resumed(game, &worths)
}

impl Request for Analyse {
    type Answer = Findings;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Findings> {
        let (game, time) = (self.position.game()?, Duration::from_millis(self.milliseconds));
        let mut analysis = resumed(&game, &self.known);
        match self.column.map(column).transpose()? {
            Some(column) => {
                analysis.solve(&mut engine.coach.solver(game.rules())?, column, time, host)?;
            }
            None => analysis.estimate(time, 1, host),
        }
        let (worths, best) = (analysis.worths().iter(), analysis.best_columns());
        Ok(Findings {
            worths: worths.map(|&worth| Some(WireWorth::of(worth?, &game))).collect(),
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
        let worth = hint.worth.map(|worth| WireWorth::of(worth, &game));
        let advice = Advice::towards(&game, hint.column, self.colours.names()).map(Into::into);
        Ok(WireHint { column: hint.column.number(), worth, advice })
    }
}

impl From<Advice> for WireAdvice {
    fn from(advice: Advice) -> Self {
        Self { place: advice.place_text(), idea: advice.idea, columns: numbers(advice.place) }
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

impl Request for AskLikelyLine {
    type Answer = Vec<Disc>;

    fn answer(self, _: &Engine, host: &dyn Host) -> Result<Vec<Disc>> {
        let game = self.position.game()?;
        let line = likely_line(&game, column(self.column)?, LIKELY_LINE_TIME, host);
        discs(game, &line)
    }
}
