//! Matches against minimax.

use anyhow::Result;

use crate::bench::program::{Board, Program, Score};

const USUAL: [(usize, usize); 5] = [(7, 7), (8, 7), (8, 9), (9, 9), (9, 8)];
const SHAPES: [(usize, usize); 6] = [(8, 8), (9, 8), (10, 8), (13, 4), (6, 13), (20, 5)];

/// A random opening can be lost beyond any skill. From the empty board, only the seeds vary play.
const STARTS: [(&str, &str); 2] =
    [("random openings", "--openings=random"), ("the empty board", "--openings=none")];

pub fn against_minimax(ours: &Program<'_>, games: u64) -> Result<()> {
    println!("| `net:50ms` against `minimax:time=50ms` | {} |", Score::HEADINGS);
    for board in USUAL.map(|(columns, rows)| Board::new(columns, rows)) {
        for (start, flag) in STARTS {
            let score = ours.duel(board, ["net:50ms", "minimax:time=50ms"], games, &[flag])?;
            println!("| {board}, from {start} | {score} |");
        }
    }
    Ok(())
}

/// A difference between boards shows only in many games that are not one-sided.
pub fn on_many_shapes(ours: &Program<'_>, games: u64) -> Result<()> {
    let players = ["net:nodes=20,solver=off", "minimax:6"];
    println!("| `{}` against `{}` | {} |", players[0], players[1], Score::HEADINGS);
    for board in SHAPES.map(|(columns, rows)| Board::new(columns, rows)) {
        println!("| {board} | {} |", ours.duel(board, players, games, &["--openings=random"])?);
    }
    Ok(())
}
