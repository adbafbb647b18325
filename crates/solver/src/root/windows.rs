//! Which questions to ask at the root, so that they close in on the score cheaply.
//!
//! A question far from 0 has a near horizon, and costs little. So the search first closes in from
//! both extremes, which finds quick wins and losses for next to nothing. When that has taken a fair
//! share of what a position of this size usually costs, the score is probably small, and the
//! search steps outwards from 0: each answer leaves the table well filled for the next. It starts on
//! the side that the guide favours, since a win that is proved there settles the other side too.

use connect4_rules::Bounds;

/// How many scores one question from an extreme rules out.
const STEP: i32 = 2;

/// The next `beta`, given the scores still `open`, the root's `empty` cells and the nodes `spent`.
pub fn next_beta(open: Bounds, empty: i32, spent: u64, looks_lost: impl FnOnce() -> bool) -> i32 {
    let beta = if spent >= allowance(empty) {
        i32::from(open.upper > 0 && !(open.lower < 0 && looks_lost()))
    } else if open.upper >= -open.lower {
        (open.upper + 1 - STEP).max(1)
    } else {
        (open.lower + STEP).min(0)
    };
    beta.clamp(open.lower + 1, open.upper)
}

/// The nodes to spend on the extremes, which are a few percent of a usual solve.
fn allowance(empty: i32) -> u64 {
    (1 << (empty * 2 / 5)) / 6
}
