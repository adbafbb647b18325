//! What the coach marks on the board while it speaks.

use connect4_engine::{Column, Game, Seat};

use crate::words::whereabouts;
use crate::{Square, threats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub square: Square,
    pub seat: Seat,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Showing {
    /// Moves to come, in their order.
    pub steps: Vec<Mark>,
    /// Winning cells, once the steps are played.
    pub threats: Vec<Mark>,
    /// The cells of the lines that are spoken of, whether empty or not.
    pub lines: Vec<Mark>,
}

/// Words, with the marks that go with them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment {
    pub text: String,
    pub showing: Showing,
}

impl Mark {
    pub(crate) fn all(squares: &[Square], seat: Seat) -> Vec<Self> {
        squares.iter().map(|&square| Self { square, seat }).collect()
    }

    /// Where the discs of `line` land, from `game` on.
    pub(crate) fn steps(game: &Game, line: &[Column]) -> Vec<Self> {
        let mut game = game.clone();
        let step = |&column: &Column| {
            let seat = game.to_move();
            Some(Self { square: Square { column, row: game.play(column).ok()?.row() }, seat })
        };
        line.iter().map_while(step).collect()
    }
}

impl Comment {
    /// Marks the threats of `game` that `text` names.
    pub(crate) fn about(game: &Game, text: impl Into<String>) -> Self {
        let text = text.into();
        let named =
            threats(game).into_iter().filter(|it| text.contains(&whereabouts(&[it.square])));
        let threats = named.map(|it| Mark { square: it.square, seat: it.seat }).collect();
        Self { text, showing: Showing { threats, ..Showing::default() } }
    }
}
