//! The positions of a grade, solved once for any number of players.

use std::str::FromStr;

use connect4_engine::solver::Solver;
use connect4_engine::{Column, Game, Host, PlayerError, Rules, Score};

use super::Grade;
use super::problems::{self, Problem};
use crate::{ArenaError, Status, jobs};

const MOST_POSITIONS: u64 = 1_000_000;

/// A kind of positions that a seed draws. Its place in this list is part of that seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionSet {
    /// From all thirds of the game, where the choice matters.
    Default,
    /// With 8 to 13 discs, where the choice matters.
    Early,
    /// From all thirds, and of any outcome. In the others, the side to move is never lost.
    Values,
}

impl PositionSet {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Early => "early",
            Self::Values => "values",
        }
    }
}

impl FromStr for PositionSet {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found =
            [Self::Default, Self::Early, Self::Values].into_iter().find(|it| it.word() == word);
        found.ok_or_else(|| format!("the sets are 'default', 'early' and 'values', not '{word}'"))
    }
}

/// Where the positions come from.
#[derive(Clone, Debug)]
pub enum Questions {
    /// This many of a set.
    Drawn(PositionSet, u64),
    /// The moves of each of the user's own.
    Own(Vec<Box<[Column]>>),
}

impl Questions {
    /// The number of jobs to work on them with, unless no grade can be given.
    pub(super) fn check(&self, rules: Rules, jobs: Option<usize>) -> Result<usize, ArenaError> {
        let refuse = |cause| Err(ArenaError::Settings(cause));
        if let Err(error) = Solver::check_rules(rules) {
            return refuse(format!("a grade needs the solver, and {error}"));
        }
        let count = match self {
            Self::Drawn(PositionSet::Early, _) if rules.cells() > Rules::STANDARD.cells() => {
                return refuse(format!("early positions take too long to solve on {rules}"));
            }
            Self::Drawn(_, count) => *count,
            Self::Own(games) => games.len() as u64,
        };
        if !(1..=MOST_POSITIONS).contains(&count) {
            return refuse(format!("a grade takes 1 to {MOST_POSITIONS} positions"));
        }
        Ok(jobs::count(jobs, 1)?.min(count as usize))
    }
}

/// Positions with the score of every column.
#[derive(Debug)]
pub struct Exam {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    /// `None` for the user's own positions.
    pub(super) set: Option<PositionSet>,
    pub(super) problems: Vec<Problem>,
}

impl Exam {
    /// Finds the positions, and solves them.
    pub fn new(
        rules: Rules,
        questions: &Questions,
        seed: u64,
        jobs: Option<usize>,
        host: &dyn Host,
        watch: &mut dyn FnMut(Status),
    ) -> Result<Self, ArenaError> {
        let jobs = questions.check(rules, jobs)?;
        let (set, problems) = match *questions {
            Questions::Drawn(set, count) => {
                (Some(set), problems::choose(rules, set, count, seed, jobs, host, watch)?)
            }
            Questions::Own(ref games) => (None, problems::solve(rules, games, jobs, host, watch)?),
        };
        Ok(Self { rules, seed, set, problems })
    }

    /// The rules of every position.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Each position, with its score and the name of its phase.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (Game, Score, &'static str)> {
        self.problems.iter().map(|own| (own.game(), own.best_score(), problems::PHASES[own.phase]))
    }

    /// Whether `column` can be played in the position with this index.
    pub fn is_legal(&self, index: usize, column: Column) -> bool {
        self.problems.get(index).is_some_and(|problem| problem.score(column).is_some())
    }

    /// The grade of a player that gave these answers, one for each position in order.
    pub fn mark(
        &self,
        player: &str,
        answers: &[Result<Column, PlayerError>],
        misses: usize,
    ) -> Grade {
        Grade::new(player, self, answers, misses)
    }
}
