use std::ops::Neg;

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Game, Score};
use connect4_net::Estimate;

/// What a move or a position is worth to the side that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    Proved(Score),
    Estimated(Estimate),
}

impl Worth {
    /// What the solver proves of `game` within `budget`. Who wins may be known, from a book or from
    /// the search so far, where the length of the win is not.
    pub(crate) fn proved(
        solver: &mut Solver,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<Option<Self>, SolverError> {
        match solver.solve(game, budget) {
            Ok(score) => Ok(Some(Self::Proved(score))),
            Err(SolverError::Stopped { bounds, .. }) => {
                let [least, most] = [*bounds.start(), *bounds.end()].map(Estimate::from);
                Ok((least == most).then_some(Self::Estimated(least)))
            }
            Err(error) => Err(error),
        }
    }

    /// What the solver knows of `game` without a search.
    pub(crate) fn at_hand(solver: &mut Solver, game: &Game) -> Option<Self> {
        Self::proved(solver, game, &Budget::new().with_nodes(0)).ok()?
    }

    pub fn score(self) -> Option<Score> {
        match self {
            Self::Proved(score) => Some(score),
            Self::Estimated(_) => None,
        }
    }

    /// The expected result, which for a proof is its outcome.
    pub fn estimate(self) -> Estimate {
        match self {
            Self::Proved(score) => score.into(),
            Self::Estimated(estimate) => estimate,
        }
    }

    /// Whether the outcome is proved, even if its distance is not.
    pub fn is_sure(self) -> bool {
        self.score().is_some() || self.estimate().is_sure()
    }

    /// For a table: "win in 5", "forced loss" or "about 62%". `game` is before the move.
    pub fn label(self, game: &Game) -> String {
        match self {
            Self::Proved(score) => score.outlook(game).to_string(),
            Self::Estimated(Estimate::WIN) => "forced win".into(),
            Self::Estimated(Estimate::LOSS) => "forced loss".into(),
            Self::Estimated(estimate) => format!("about {estimate}"),
        }
    }

    /// For a sentence: "a win in 5", "a forced loss" or "an estimated 62% chance".
    pub fn phrase(self, game: &Game) -> String {
        match self.is_sure() {
            true => format!("a {}", self.label(game)),
            false => format!("an estimated {} chance", self.estimate()),
        }
    }
}

/// The same from the other side's view.
impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Proved(score) => Self::Proved(-score),
            Self::Estimated(estimate) => Self::Estimated(-estimate),
        }
    }
}
