//! Rules and moves as the page writes them.

use connect4_engine::{Column, Game, RuleNumbers, Rules};
use serde::{Deserialize, Serialize};

use crate::Result;

/// The most players that the page has discs for.
pub const MAX_SEATS: usize = 4;

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Rules"))]
#[cfg_attr(test, ts(type = "{ columns: number, rows: number, connect: number, seats: number, }"))]
pub struct WireRules(pub RuleNumbers);

impl WireRules {
    pub fn checked(self) -> Result<Rules> {
        match self.0.seats {
            2..=MAX_SEATS => Ok(self.0.checked()?),
            seats => Err(format!("the page seats 2 to {MAX_SEATS} players, not {seats}").into()),
        }
    }
}

impl From<Rules> for WireRules {
    fn from(rules: Rules) -> Self {
        Self(rules.into())
    }
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    pub rules: WireRules,
    pub moves: Vec<usize>,
}

impl Position {
    pub fn game(&self) -> Result<Game> {
        replay(self.rules.checked()?, &self.moves)
    }
}

impl From<&Game> for Position {
    fn from(game: &Game) -> Self {
        Self { rules: game.rules().into(), moves: numbers(game.moves().iter().copied()) }
    }
}

pub fn replay(rules: Rules, moves: &[usize]) -> Result<Game> {
    Ok(Game::from_moves(rules, columns(moves)?)?)
}

pub fn columns(numbers: &[usize]) -> Result<Vec<Column>> {
    numbers.iter().map(|&number| column(number)).collect()
}

pub fn column(number: usize) -> Result<Column> {
    Ok(Column::from_number(number).ok_or_else(|| format!("there is no column {number}"))?)
}

pub fn numbers(columns: impl IntoIterator<Item = Column>) -> Vec<usize> {
    columns.into_iter().map(Column::number).collect()
}
