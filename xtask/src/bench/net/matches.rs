//! Matches from random openings against the released program, which plays through UGI.

use anyhow::Result;

use crate::bench::program::{Board, Program, Score};

const TRAINED: [Board; 4] =
    [Board::new(7, 7), Board::new(8, 7), Board::new(8, 9), Board::new(9, 9)];
const LEFT_OUT: Board = Board::new(9, 8);
/// With 9x9, these are the sizes next to the one left out.
const NEIGHBOURS: [Board; 3] = [Board::new(8, 8), Board::new(9, 7), Board::new(10, 8)];

pub fn against_minimax(ours: &Program<'_>, released: &Program<'_>, games: u64) -> Result<()> {
    println!("| `net:50ms` against the released `minimax` at 50 ms | {} |", Score::HEADINGS);
    let peer = through_ugi(released, "minimax:time=50ms");
    for board in TRAINED.into_iter().chain(NEIGHBOURS).chain([LEFT_OUT]) {
        let flags = ["--openings=random", "--move-time=50ms"];
        let score = ours.duel(board, ["net:50ms", &peer], games, &flags)?;
        let remark = if board == LEFT_OUT { ", left out of training" } else { "" };
        println!("| {board}{remark} | {score} |");
    }
    Ok(())
}

pub fn against_level_8(ours: &Program<'_>, released: &Program<'_>, games: u64) -> Result<()> {
    println!("| `net:100ms` against the released `level:8` at 1 s | {} |", Score::HEADINGS);
    let peer = through_ugi(released, "level:8");
    for board in [Board::new(8, 7), Board::new(9, 9)] {
        let flags = ["--openings=random", "--move-time=1s"];
        println!("| {board} | {} |", ours.duel(board, ["net:100ms", &peer], games, &flags)?);
    }
    Ok(())
}

fn through_ugi(program: &Program<'_>, player: &str) -> String {
    format!("released=ugi:'{}' ugi {player}", program.binary.display())
}
