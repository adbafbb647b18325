//! Matches against minimax.

use anyhow::Result;

use crate::bench::program::{Board, Program, Score};

const TRAINED: [Board; 4] =
    [Board::new(7, 7), Board::new(8, 7), Board::new(8, 9), Board::new(9, 9)];
const LEFT_OUT: Board = Board::new(9, 8);
const NEIGHBOURS: [Board; 4] =
    [Board::new(8, 8), Board::new(9, 7), Board::new(9, 9), Board::new(10, 8)];

/// A random opening can be lost beyond any skill. From the empty board, only the seeds vary play.
const STARTS: [(&str, &str); 2] =
    [("random openings", "--openings=random"), ("the empty board", "--openings=none")];

pub fn against_minimax(ours: &Program<'_>, games: u64) -> Result<()> {
    println!("| `net:50ms` against `minimax:time=50ms` | {} |", Score::HEADINGS);
    for board in TRAINED.into_iter().chain([LEFT_OUT]) {
        for (start, flag) in STARTS {
            let score = ours.duel(board, ["net:50ms", "minimax:time=50ms"], games, &[flag])?;
            println!("| {board}, from {start} | {score} |");
        }
    }
    Ok(())
}

/// A difference between boards shows only in many games that are not one-sided.
pub fn on_the_board_left_out(ours: &Program<'_>, games: u64) -> Result<()> {
    let players = ["net:nodes=20,solver=off", "minimax:6"];
    println!("| `{}` against `{}` | {} |", players[0], players[1], Score::HEADINGS);
    for board in NEIGHBOURS.into_iter().chain([LEFT_OUT]) {
        println!("| {board} | {} |", ours.duel(board, players, games, &["--openings=random"])?);
    }
    Ok(())
}
