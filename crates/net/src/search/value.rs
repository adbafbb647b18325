//! What the search takes a position to be worth to its mover.

use std::ops::Neg;

use connect4_rules::Score;

use crate::forward::{LOGIT, SUREST};

/// No guess is further from even than this.
pub(super) const GUESSES: i32 = 1920;
/// Log-odds of this much make a lead of 0.71. A lead nears 1 far more slowly than a chance does, so
/// that the search still tells moves apart in a game that looks decided.
const SCALE: f32 = 1.4;

/// A guess, or beyond all guesses a proved win or loss by the least score that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub(super) i32);

impl Value {
    pub const EVEN: Self = Self(0);

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn proved(score: i32) -> Self {
        Self(score.signum() * GUESSES + score)
    }

    /// From log-odds, in units of [`LOGIT`].
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of_odds(odds: i32) -> Self {
        let (odds, scale) = (odds as f32, SCALE * LOGIT as f32);
        Self::of_lead(odds / (odds * odds + scale * scale).sqrt())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of_lead(lead: f32) -> Self {
        Self((lead * GUESSES as f32 + 0.5f32.copysign(lead)) as i32)
    }

    /// From -1 to 1 for a guess. This is the scale on which the search takes means.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn lead(self) -> f32 {
        self.0 as f32 * (1.0 / GUESSES as f32)
    }

    /// The log-odds, in units of [`LOGIT`].
    pub fn odds(self) -> i32 {
        let lead = self.lead().clamp(-0.999, 0.999);
        ((SCALE * LOGIT as f32 * lead / (1.0 - lead * lead).sqrt()) as i32).clamp(-SUREST, SUREST)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_won(self) -> bool {
        self.0 > GUESSES
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_lost(self) -> bool {
        self.0 < -GUESSES
    }

    /// For a proved win or loss, the slowest that it can be.
    pub fn score(self) -> Option<Score> {
        (self.0.abs() > GUESSES).then(|| Score::new((self.0 - self.0.signum() * GUESSES) as i16))
    }
}

impl Neg for Value {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Opinion {
    pub value: Value,
    /// Whether it is a proved win, loss or draw.
    pub is_settled: bool,
}

impl Opinion {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn proved(score: i32) -> Self {
        Self { value: Value::proved(score), is_settled: true }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn reversed(self) -> Self {
        Self { value: -self.value, ..self }
    }
}
