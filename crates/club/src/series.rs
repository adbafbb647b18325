//! The games of one pairing: when there have been enough, and what they add up to.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::Points;

/// Each player starts one of them.
pub(crate) const PLAY_OFF_GAMES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub games: usize,
    /// Only in a knockout: the seat that goes on if nothing else tells the two apart.
    pub lot: Option<usize>,
}

/// A game that has ended with a result.
#[derive(Clone, Copy, Debug)]
pub struct GameResult {
    pub winner: Option<usize>,
    /// The discs that the winner had on the board.
    pub discs: usize,
}

/// What settled a pairing, besides its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Decider {
    PlayOff,
    /// The play-off was tied too, and the winner had needed fewer discs for their wins.
    Discs,
    Lot,
    /// A player had left, or did not move.
    Forfeit,
    Organiser,
    /// It was stopped, as when the tournament is finished early.
    CutShort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub points: [Points; 2],
    pub winner: Option<usize>,
    pub decided_by: Option<Decider>,
    /// The seat that lost the rest of the pairing by not being there.
    pub forfeiter: Option<usize>,
}

impl Outcome {
    /// The winner is whoever has more points.
    pub fn of(points: [Points; 2], decided_by: Option<Decider>) -> Self {
        Self { points, winner: greater(points), decided_by, forfeiter: None }
    }
}

impl Series {
    pub fn points(games: &[GameResult]) -> [Points; 2] {
        let mut points = [Points::ZERO; 2];
        for game in games {
            match game.winner {
                Some(seat) => points[seat] += Points::of_games(1),
                None => points = points.map(|own| own + Points::HALF),
            }
        }
        points
    }

    /// None while another game is to be played.
    pub fn outcome(&self, games: &[GameResult]) -> Option<Outcome> {
        if games.len() < self.length(games) {
            return None;
        }
        let had_play_off = games.len() > self.games;
        let outcome = Outcome::of(Self::points(games), had_play_off.then_some(Decider::PlayOff));
        let (None, Some(lot)) = (outcome.winner, self.lot) else { return Some(outcome) };
        let discs = |seat| -> usize {
            games.iter().filter(|game| game.winner == Some(seat)).map(|game| game.discs).sum()
        };
        let (winner, decider) = greater([0, 1].map(discs))
            .map_or((lot, Decider::Lot), |slow| (1 - slow, Decider::Discs));
        Some(Outcome { winner: Some(winner), decided_by: Some(decider), ..outcome })
    }

    /// `seat` loses the games that have not been played, and a knockout's tie.
    pub fn forfeited(&self, games: &[GameResult], seat: usize) -> Outcome {
        let mut points = Self::points(games);
        points[1 - seat] += Points::of_games(self.length(games).saturating_sub(games.len()));
        Outcome {
            points,
            winner: greater(points).or(self.lot.map(|_| 1 - seat)),
            decided_by: Some(Decider::Forfeit),
            forfeiter: Some(seat),
        }
    }

    /// The games that have ended count, and nobody has won the pairing.
    pub fn cut_short(games: &[GameResult]) -> Outcome {
        Outcome { winner: None, ..Outcome::of(Self::points(games), Some(Decider::CutShort)) }
    }

    /// How many games it has, as far as those so far show.
    fn length(&self, games: &[GameResult]) -> usize {
        let is_tied = games.get(..self.games).is_some_and(|it| greater(Self::points(it)).is_none());
        self.games + if is_tied && self.lot.is_some() { PLAY_OFF_GAMES } else { 0 }
    }
}

fn greater<T: Ord>([first, second]: [T; 2]) -> Option<usize> {
    match first.cmp(&second) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    }
}
