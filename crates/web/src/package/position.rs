//! Rules and positions as JavaScript gives them.

use connect4_engine::notation::Parser;
use connect4_engine::{Column, Game, MoveError, Rules};

use super::{Code, Fault};
use crate::position::WireRules;
use crate::wire;

wire! {
    #[cfg_attr(test, ts(rename = "GivenPosition"))]
    pub enum Position {
        Text(String),
        Moves(Vec<i64>),
        Game(Played),
    }

    /// What a `Game` of the package is made from.
    pub struct Played {
        pub rules: WireRules,
        pub moves: Vec<usize>,
        /// False for a board, whose moves are just one of the ways to reach it.
        pub has_move_order: bool,
    }
}

pub fn rules_of(numbers: WireRules) -> Result<Rules, Fault> {
    numbers.0.checked().map_err(Code::Rules.fault())
}

impl Position {
    /// Only a game has rules of its own, and those must be the parser's.
    pub fn game(&self, parser: Parser) -> Result<Game, Fault> {
        let rules = parser.rules();
        match self {
            Self::Text(text) => Ok(parser.parse(text)?),
            Self::Moves(moves) => replay(rules, moves.iter().copied()),
            Self::Game(played) => match played.game()? {
                game if game.rules() == rules => Ok(game),
                game => Err(Code::Rules
                    .because(format!("the game is played by {}, not by {rules}", game.rules()))),
            },
        }
    }

    pub fn has_move_order(&self, parser: Parser) -> bool {
        match self {
            Self::Text(text) => parser.parse_entry(text).has_move_order(),
            Self::Moves(_) => true,
            Self::Game(played) => played.has_move_order,
        }
    }
}

impl Played {
    pub fn game(&self) -> Result<Game, Fault> {
        replay(rules_of(self.rules)?, self.moves.iter().map(|&index| index as i64))
    }
}

fn replay(rules: Rules, moves: impl ExactSizeIterator<Item = i64>) -> Result<Game, Fault> {
    let advice = if moves.len() == rules.cells() { "; give a flat board as { board }" } else { "" };
    let mut game = Game::new(rules);
    for (place, index) in moves.enumerate() {
        play(&mut game, index)
            .map_err(|cause| Code::Position.because(format!("moves[{place}]: {cause}{advice}")))?;
    }
    Ok(game)
}

/// Words its errors itself, since those of the engine count columns from 1.
pub fn play(game: &mut Game, index: i64) -> Result<(), String> {
    let played = usize::try_from(index).ok().and_then(Column::from_index).map(|it| game.play(it));
    match played {
        Some(Ok(_)) => Ok(()),
        Some(Err(MoveError::ColumnFull(_))) => Err(format!("column {index} is full")),
        Some(Err(error @ MoveError::GameOver(_))) => Err(error.to_string()),
        _ => {
            let last = game.rules().columns() - 1;
            Err(format!("there is no column {index}: they count from 0 to {last}"))
        }
    }
}

pub fn indices(columns: impl IntoIterator<Item = Column>) -> Vec<usize> {
    columns.into_iter().map(Column::index).collect()
}

/// The row and the column of a cell in a game's grid, whose top row comes first.
pub fn place(rules: Rules, row_from_bottom: usize, column: Column) -> [usize; 2] {
    [rules.rows() - 1 - row_from_bottom, column.index()]
}
