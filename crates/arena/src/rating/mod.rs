//! The mathematics of ratings, which knows nothing of Connect Four.

mod fit;
mod matrix;
mod sprt;
#[cfg(test)]
mod tests;

pub(crate) use fit::{Anchors, Duel, Fit, Sample};
pub(crate) use sprt::Hypotheses;

/// The half-width of a 95% interval, in standard errors.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The expected score of a player who is ahead by `logits`.
fn logistic(logits: f64) -> f64 {
    1.0 / (1.0 + (-logits).exp())
}

/// The likelihood of superiority: the chance that a lead with this 95% error is real.
pub(crate) fn superiority(lead: f64, error: f64) -> f64 {
    0.5 * libm::erfc(-lead / (error / Z_95) / std::f64::consts::SQRT_2)
}
