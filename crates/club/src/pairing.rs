use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Decider, Outcome, Points};

/// Two players who meet, or one who has a bye.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    /// From 0.
    pub table: usize,
    pub first: usize,
    pub second: Option<usize>,
    /// Whether both were there, so that it has games.
    pub is_contested: bool,
    /// None while it is being played.
    pub(crate) played: Option<Outcome>,
    pub(crate) ended: Duration,
    /// The organiser's result, which stands in place of the one that was played.
    pub(crate) ruling: Option<[Points; 2]>,
    /// A corrected result has put another player into its place in the bracket.
    pub is_annulled: bool,
}

/// Why a pairing's games have to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stoppage {
    /// The player in this seat has left.
    Forfeit(usize),
    CutShort,
}

impl Pairing {
    /// By seat.
    pub fn players(&self) -> impl Iterator<Item = usize> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    pub fn opponent_of(&self, player: usize) -> Option<usize> {
        self.players().find(|&other| other != player)
    }

    /// Whether its games have yet to end.
    pub fn is_open(&self) -> bool {
        self.played.is_none()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ruling.map(|points| Outcome::of(points, Some(Decider::Organiser))).or(self.played)
    }

    /// The player who has won it.
    pub fn winner(&self) -> Option<usize> {
        self.players().nth(self.outcome()?.winner?)
    }
}
