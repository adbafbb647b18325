//! What the keys are about at the moment.

use connect4_coach::Review;
use connect4_session::Variation;

use crate::commands::play::job::Growing;

#[allow(clippy::large_enum_variant, reason = "the screen has just one")]
pub enum Mode {
    Playing,
    /// This player is asked whether it means to resign.
    Resigning(usize),
    Reviewing(Reviewing),
    /// The variations, with the index of the one on show.
    Browsing(Vec<Variation>, usize),
}

pub struct Reviewing {
    pub review: Growing<Review>,
    /// The move on show, from 0.
    pub index: usize,
}

impl Reviewing {
    pub fn step(&mut self, moves: isize) {
        let last = self.review.value.game().ply() - 1;
        self.index = self.index.saturating_add_signed(moves).min(last);
    }

    /// Goes to the next move that changed the outcome, starting over after the last.
    pub fn go_to_next_slip(&mut self) {
        let slips = || self.review.value.slips();
        let next = slips().find(|&index| index > self.index).or_else(|| slips().next());
        self.index = next.unwrap_or(self.index);
    }
}
