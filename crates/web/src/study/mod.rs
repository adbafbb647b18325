//! The requests about a game that is being studied. The coach answers them.

pub mod analysis;
pub mod editor;
pub mod practice;
pub mod puzzles;
pub mod reasons;
pub mod review;
pub mod variations;

use connect4_coach::Worth;
use connect4_engine::{Game, Outlook, Score};
use connect4_net::Estimate;

use crate::wire;

wire! {
    /// A proved result for the side to move.
    #[cfg_attr(test, ts(rename = "Outlook"))]
    pub struct WireOutlook {
        result: Fate,
        moves: usize,
        score: i16,
        text: String,
    }

    /// The net's estimate for the side to move.
    #[cfg_attr(test, ts(rename = "Chance"))]
    pub struct WireChance {
        /// From -1 to 1.
        expected: f64,
        /// It is 0 or 100 only for a forced loss or win.
        percent: u8,
    }

    #[serde(untagged)]
    #[cfg_attr(test, ts(rename = "Worth"))]
    pub enum WireWorth {
        Proved(WireOutlook),
        Estimated(WireChance),
    }

    pub enum Fate {
        Win,
        Draw,
        Loss,
    }
}

impl WireOutlook {
    fn of(score: Score, game: &Game) -> Self {
        let outlook = score.outlook(game);
        let (result, moves) = match outlook {
            Outlook::Win(moves) => (Fate::Win, moves),
            Outlook::Draw => (Fate::Draw, 0),
            Outlook::Loss(moves) => (Fate::Loss, moves),
        };
        Self { result, moves, score: score.value(), text: outlook.to_string() }
    }
}

impl WireWorth {
    fn of(worth: Worth, game: &Game) -> Self {
        match worth {
            Worth::Proved(score) => Self::Proved(WireOutlook::of(score, game)),
            Worth::Estimated(estimate) => Self::Estimated(WireChance {
                expected: estimate.expected(),
                percent: estimate.percent(),
            }),
        }
    }

    /// What the page has sent back, kept within what any board can give.
    fn checked(&self) -> Worth {
        match self {
            Self::Proved(outlook) => Worth::Proved(Score::new(outlook.score.clamp(-1000, 1000))),
            Self::Estimated(chance) => Worth::Estimated(Estimate::new(chance.expected)),
        }
    }
}
