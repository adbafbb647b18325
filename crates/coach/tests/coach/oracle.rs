//! Perfect play by trying every move, with nothing of the solver's.

use std::collections::HashMap;

use connect4_engine::{Column, Game, Outcome};

/// Remembers the score of each board, which it knows by the discs of each column.
#[derive(Default)]
pub struct Oracle(HashMap<[u8; 8], i16>);

impl Oracle {
    /// What playing `column` is worth to the mover: for a win, the discs that it has to spare and one.
    pub fn score_of(&mut self, game: &mut Game, column: Column) -> i16 {
        let spare = (game.rules().cells() - game.ply()).div_ceil(2);
        game.play(column).unwrap();
        let score = match game.outcome() {
            Some(Outcome::Win(_)) => spare as i16,
            Some(Outcome::Draw) => 0,
            None => -self.best_score(game),
        };
        game.undo();
        score
    }

    pub fn best_score(&mut self, game: &mut Game) -> i16 {
        let mut discs = [1; 8];
        for (ply, column) in game.moves().iter().enumerate() {
            discs[column.index()] = discs[column.index()] * 2 + ply as u8 % 2;
        }
        if let Some(&score) = self.0.get(&discs) {
            return score;
        }
        let columns = game.legal_columns();
        let best = columns.iter().map(|column| self.score_of(game, column)).max().unwrap();
        self.0.insert(discs, best);
        best
    }
}
