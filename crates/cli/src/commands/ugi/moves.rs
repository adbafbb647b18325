//! Moves as hosts and engines write them.

use std::str::FromStr;

use connect4_engine::notation::Parser;
use connect4_engine::{Column, Game};

/// How this engine writes its moves.
#[derive(Clone, Copy)]
pub enum Notation {
    Letters,
    /// With the row that the disc lands in, counted from 1 at the bottom, as in `d1`.
    Squares,
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "letters" => Ok(Self::Letters),
            "squares" => Ok(Self::Squares),
            _ => Err(format!("Notation is letters or squares, not {text:?}")),
        }
    }
}

impl Notation {
    /// The moves of `line`, which goes on from `game`.
    pub fn write(self, game: &Game, line: &[Column]) -> String {
        let word = |(ply, column): (usize, &Column)| {
            let letter = char::from(b'a' + column.index() as u8);
            let beneath = game.moves().iter().chain(&line[..ply]).filter(|&other| other == column);
            match self {
                Self::Letters => letter.to_string(),
                Self::Squares => format!("{letter}{}", beneath.count() + 1),
            }
        };
        line.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    }
}

/// Plays letters, squares and numbers in any mixture, since a host relays what each engine wrote.
pub fn play(mut game: Game, moves: &[&str]) -> Result<Game, String> {
    let parser = Parser::new(game.rules());
    for (word, number) in moves.iter().zip(1..) {
        // Gravity decides the row, from whichever side the writer counts it.
        let letter = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_square = matches!(letter.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        let column = parser
            .parse_column(if is_square { letter } else { word })
            .ok_or_else(|| format!("move {number}: there is no column {word}"))?;
        game.play(column).map_err(|error| format!("move {number}: {error}"))?;
    }
    Ok(game)
}
