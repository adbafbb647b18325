//! The net's matches on the large boards that people play, from short and even openings.

use anyhow::Result;

use crate::bench::program::{Board, Program, Score};

const BOARDS: [Board; 3] = [Board::new(8, 7), Board::new(9, 8), Board::new(9, 9)];
const TIME: &str = "100ms";

pub fn of_commits(both: [&Program<'_>; 2], games: u64) -> Result<()> {
    let [ours, theirs] = both.map(|program| program.binary.display());
    let players = [format!("ours=ugi:'{ours}' ugi net"), format!("other=ugi:'{theirs}' ugi net")];
    println!("\n| `net` against that of the other commit | {} |", Score::HEADINGS);
    play(both[0], [&players[0], &players[1]], games, &format!("--move-time={TIME}"))
}

pub fn of_threads(ours: &Program<'_>, games: u64) -> Result<()> {
    println!("\n| `net:threads=2` against `net` | {} |", Score::HEADINGS);
    // `--move-time` is for outside bots alone.
    let players = [2, 1].map(|threads| format!("net:time={TIME},threads={threads}"));
    play(ours, [&players[0], &players[1]], games, "--jobs=1")
}

fn play(ours: &Program<'_>, players: [&str; 2], games: u64, flag: &str) -> Result<()> {
    for board in BOARDS {
        let score = ours.duel(board, players, games, &["--openings=balanced", flag])?;
        println!("| {board} | {score} |");
    }
    Ok(())
}
