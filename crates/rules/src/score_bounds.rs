use core::ops::{Neg, RangeInclusive};

use crate::{Game, Outcome, Score};

/// A range of scores, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// Wider than the scores of any board that the solver takes.
    pub const ANY: Self = Self::new(-100, 100);
    /// Tells only a loss, a draw and a win apart.
    pub const WEAK: Self = Self::new(-1, 1);

    pub const fn new(lower: i32, upper: i32) -> Self {
        Self { lower, upper }
    }

    pub const fn exact(score: i32) -> Self {
        Self::new(score, score)
    }

    /// What a search for `beta` proves by returning `value`.
    #[cfg_attr(optimized, inline(always))]
    pub const fn from_search(value: i32, beta: i32) -> Self {
        if value >= beta {
            Self { lower: value, ..Self::ANY }
        } else {
            Self { upper: value, ..Self::ANY }
        }
    }

    /// The scores that `game` can have, going by its ending or else by its empty cells alone.
    pub fn possible(game: &Game) -> Self {
        let empty = (game.rules().cells() - game.ply()) as i32;
        match game.outcome() {
            Some(Outcome::Win(_)) => Self::exact(-(empty + 2) / 2),
            Some(Outcome::Draw) => Self::exact(0),
            None => Self::new(-empty / 2, (empty + 1) / 2),
        }
    }

    /// What both say.
    #[cfg_attr(optimized, inline(always))]
    pub fn and(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// The bound that tells whether the score reaches `beta`, if either does.
    #[cfg_attr(optimized, inline(always))]
    pub fn deciding(self, beta: i32) -> Option<i32> {
        if self.lower >= beta {
            Some(self.lower)
        } else if self.upper < beta {
            Some(self.upper)
        } else {
            None
        }
    }

    pub fn clamped(self, range: Self) -> Self {
        Self::new(
            self.lower.clamp(range.lower, range.upper),
            self.upper.clamp(range.lower, range.upper),
        )
    }

    /// Whether more than one score is left.
    pub fn is_open(self) -> bool {
        self.lower < self.upper
    }

    /// The score clamped to `range`, if these bounds settle it.
    pub fn within(self, range: Self) -> Option<Score> {
        let Self { lower, upper } = self.clamped(range);
        (lower == upper).then_some(Score::new(lower as i16))
    }

    pub fn scores(self) -> RangeInclusive<Score> {
        Score::new(self.lower as i16)..=Score::new(self.upper as i16)
    }
}

/// The same range from the other side's view.
impl Neg for Bounds {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn neg(self) -> Self {
        Self::new(-self.upper, -self.lower)
    }
}
