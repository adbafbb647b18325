//! The requests about a game that is being studied. The coach answers them.

pub mod analysis;
pub mod editor;
pub mod puzzles;
pub mod review;
pub mod variations;

use connect4_engine::{Game, Outlook, Score};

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

    /// The score that the page has sent back, kept within what any board can give.
    fn score(&self) -> Score {
        Score::new(self.score.clamp(-1000, 1000))
    }
}
