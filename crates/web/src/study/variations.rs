//! The tree of an analysis, which the page keeps as a list of lines.

use connect4_engine::{Game, Host};
use connect4_session::Study;

use crate::position::{Position, column, columns, numbers};
use crate::requests::Request;
use crate::view::View;
use crate::{Engine, Result, wire};

wire! {
    pub struct Explore {
        lines: Vec<Vec<usize>>,
        /// The line on show, which need not be one of `lines`.
        line: Position,
        /// The number of its moves that are on the board.
        cursor: usize,
        change: Option<StudyChange>,
    }

    pub enum StudyChange {
        Play(usize),
        /// Cuts off the move on the board, and all that follows it.
        Remove,
    }

    pub struct Explored {
        lines: Vec<Vec<usize>>,
        moves: Vec<usize>,
        cursor: usize,
        view: View,
        variations: Vec<StudyVariation>,
    }

    pub struct StudyVariation {
        /// The number of moves that it shares with the line on show.
        shared: usize,
        moves: Vec<usize>,
    }
}

impl Request for Explore {
    type Answer = Explored;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Explored> {
        let lines = self.lines.iter().map(|line| columns(line)).collect::<Result<Vec<_>>>()?;
        let mut study = Study::from_lines(lines.iter().map(Vec::as_slice))?;
        let game = self.line.game()?;
        let (mut moves, mut cursor) = (game.moves().to_vec(), self.cursor.min(game.ply()));
        match self.change {
            Some(StudyChange::Play(number)) => {
                moves = study.play(&moves, cursor, column(number)?)?;
                cursor += 1;
            }
            Some(StudyChange::Remove) => {
                study = study.without(&moves[..cursor]);
                cursor = cursor.saturating_sub(1);
                moves = study.continued(&moves[..cursor]);
            }
            None => {}
        }
        let variations = study.variations(&moves).into_iter();
        Ok(Explored {
            view: View::of(&Game::from_moves(game.rules(), moves[..cursor].iter().copied())?)?,
            variations: variations
                .map(|(shared, moves)| StudyVariation { shared, moves: numbers(moves) })
                .collect(),
            lines: study.lines().into_iter().map(numbers).collect(),
            moves: numbers(moves),
            cursor,
        })
    }
}
