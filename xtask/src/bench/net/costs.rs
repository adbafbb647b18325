//! The memory of one player, the wait for a review, and the download of the static site.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::bench::program::{Board, Program};
use crate::bench::usage::Usage;
use crate::{site, tools};

const BOARD: Board = Board::new(9, 9);

pub fn run(program: &Program<'_>) -> Result<()> {
    let games = program.games(BOARD, ["a=net:nodes=5000", "b=net:nodes=5000"], 20)?;
    let game = games.iter().max_by_key(|game| game.moves.len()).context("no game was played")?;
    let moves = game.moves.len();

    // A whole game fills the tables of both the net and the solver.
    let mut play = Command::new(&program.binary);
    play.args(["tournament", "net:1s", "net:nodes=5000", "--games=2", "--jobs=1", "--json"]);
    let (usage, _) = Usage::of(play.args(BOARD.flags()))?;
    println!("The whole process of a match of `net:1s` on {BOARD}: {:.1} MB", usage.peak_mb);

    let (start, binary, position) = (Instant::now(), &program.binary, game.position(moves));
    cmd!(program.shell, "{binary} review {position}").args(BOARD.flags()).read()?;
    println!("A review of {moves} moves on {BOARD}: {:.1} s", start.elapsed().as_secs_f64());

    let folder = tools::target_dir().join("site");
    site::build(program.shell, &folder)?;
    let packed = cmd!(program.shell, "gzip --recursive --stdout {folder}").output()?.stdout;
    println!("The static site, each file compressed: {:.2} MB", packed.len() as f64 / 1e6);
    Ok(())
}
