//! The net's opinion of each column, as a calibrated chance.

use std::fmt;
use std::ops::Neg;

use connect4_rules::bitboard::Geometry;
use connect4_rules::{Budget, Column, ColumnSet, Game, Node, Score};

use super::forward::LOGIT;
use super::search::{Search, Searcher, Value};
use super::shape::Shape;
use super::weights::Weights;
use super::{UnknownRules, check_rules, table_bytes};

const SURE: i16 = 1000;
// Both are fitted to the net's games against itself. `cargo xtask bench net` checks them.
/// A lead counts for more in real play than in a mean over good and bad moves.
const SHARPNESS: f32 = 2.05;
/// The best of several uncertain values tends to be too high.
const OPTIMISM: i32 = LOGIT / 20;

/// A side's expected result. Only what is proved counts as a sure win or loss.
///
/// It prints as a chance, in which a draw counts as half a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate(i16);

impl Estimate {
    pub const WIN: Self = Self(SURE);
    pub const EVEN: Self = Self(0);
    pub const LOSS: Self = Self(-SURE);

    /// `expected` is from -1 for a loss to 1 for a win.
    pub fn new(expected: f64) -> Self {
        Self((expected.clamp(-1.0, 1.0) * f64::from(SURE)).round() as i16)
    }

    pub fn expected(self) -> f64 {
        f64::from(self.0) / f64::from(SURE)
    }

    pub fn is_sure(self) -> bool {
        self.0.abs() == SURE
    }

    /// The chance, which is 0 or 100 only if it is sure.
    pub fn percent(self) -> u8 {
        let percent = (50.0 + (50.0 * self.expected()).round()) as u8;
        if self.is_sure() { percent } else { percent.clamp(1, 99) }
    }

    fn of_value(value: Value) -> Self {
        if let Some(score) = value.score() {
            return score.into();
        }
        let expected =
            libm::tanhf(SHARPNESS * (value.odds() - OPTIMISM) as f32 / (2 * LOGIT) as f32);
        Self::new(expected.into()).clamp(Self(1 - SURE), Self(SURE - 1))
    }
}

impl From<Score> for Estimate {
    fn from(score: Score) -> Self {
        Self(SURE * score.value().signum())
    }
}

impl Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}%", self.percent()))
    }
}

/// What playing each open one of `columns` is worth. Each gets an estimate, however small the budget.
pub fn estimate_columns(
    game: &Game,
    columns: ColumnSet,
    budget: &Budget<'_>,
    threads: usize,
) -> Result<Vec<(Column, Estimate)>, UnknownRules> {
    check_rules(game.rules())?;
    let (start, shape) = (budget.host().now(), Shape::of(game.rules()));
    let mut searcher = Searcher::new(Weights::built_in(), table_bytes(budget));
    let spent = budget.host().now().saturating_sub(start);
    let budget = budget.time().map_or(*budget, |time| budget.with_time(time.saturating_sub(spent)));

    let position = Node::of(shape, game);
    let (mut estimates, mut cells) = (Vec::new(), 0);
    for column in game.legal_columns().iter().filter(|&column| columns.contains(column)) {
        let cell = position.safe & shape.cells_of(column.index());
        if position.wins(shape) & shape.cells_of(column.index()) != 0 {
            estimates.push((column, Estimate::WIN));
        } else if cell == 0 {
            estimates.push((column, Estimate::LOSS));
        } else {
            cells |= cell;
        }
    }
    let deepened = |search: &mut Search<'_>| search.compare(&position, cells);
    let help = |search: &mut Search<'_>| drop(deepened(search));
    let (candidates, _) = searcher.together(shape, &budget, threads, help, deepened);
    estimates.extend(candidates.iter().map(|each| {
        (shape.column_of(shape.cells_of(each.column)), Estimate::of_value(each.value()))
    }));
    estimates.sort_unstable();
    Ok(estimates)
}
