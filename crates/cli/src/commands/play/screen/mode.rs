//! What the keys are about at the moment.

use connect4_coach::{KeyMove, Reason, Review, Story};
use connect4_engine::Seat;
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

/// A review, with its story once every move is judged.
#[derive(Clone)]
pub struct Study {
    pub review: Review,
    pub story: Option<Story>,
    /// The reason of every move, once the deep ones have been looked into.
    pub reasons: Vec<Option<Reason>>,
}

impl Study {
    pub fn of(review: Review) -> Self {
        Self { review, story: None, reasons: Vec::new() }
    }
}

pub struct Reviewing {
    study: Growing<Study>,
    /// The move on show, from 0.
    pub index: usize,
    /// The people whose first key move is shown once it is known, unless a key is pressed before.
    awaiting: Option<Vec<Seat>>,
}

impl Reviewing {
    pub fn new(study: Growing<Study>, people: Vec<Seat>) -> Self {
        Self { index: study.value.review.game().ply() - 1, study, awaiting: Some(people) }
    }

    pub fn review(&self) -> &Review {
        &self.study.value.review
    }

    pub fn story(&self) -> Option<&Story> {
        self.study.value.story.as_ref()
    }

    /// What is wrong with the move on show.
    pub fn reason(&self) -> Option<Reason> {
        let deepened = || self.study.value.reasons.get(self.index)?.clone();
        let key = self.key_move().map(|key| key.reason.clone());
        key.or_else(deepened).or_else(|| self.review().reason(self.index))
    }

    pub fn key_move(&self) -> Option<&KeyMove> {
        self.story()?.key_move(self.index)
    }

    pub fn is_growing(&self) -> bool {
        self.study.is_growing()
    }

    pub fn collect(&mut self) {
        self.study.collect();
        if let Some(story) = &self.study.value.story
            && let Some(people) = self.awaiting.take()
        {
            self.index = story.first_move_for(&people).unwrap_or(self.index);
        }
    }

    pub fn step(&mut self, moves: isize) {
        let last = self.review().game().ply() - 1;
        (self.index, self.awaiting) = (self.index.saturating_add_signed(moves).min(last), None);
    }

    /// Goes through the key moves in their order, and then to the end of the game.
    pub fn go_to_next_key_move(&mut self) {
        let Some(story) = self.story() else { return };
        let mut stops: Vec<usize> = story.key_moves.iter().map(|key| key.index).collect();
        stops.push(self.review().game().ply() - 1);
        stops.dedup();
        let next = stops.iter().position(|&stop| stop == self.index).map_or(0, |place| place + 1);
        self.index = stops[next % stops.len()];
    }
}
