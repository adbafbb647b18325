//! The main jobs of the program, wherever a download has put it.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Cmd, Shell};

use crate::ci::server;

/// Plays, solves, runs a tournament with an outside bot, and serves rooms. `connect4` makes the command.
pub fn check<'s>(user: &'s Shell, connect4: impl Fn() -> Cmd<'s>) -> Result<()> {
    let run = |words: &str| connect4().args(words.split(' '));
    let game = run("play human human").stdin("1\n2\n1\n2\n1\n2\n1\n").read()?;
    ensure!(game.contains("Player 1 wins!"), "the game went:\n{game}");

    for (position, score) in [("start", 1), ("4453 --no-book --threads=2", -2)] {
        let answer: Value = run(&format!("solve --json {position}")).read()?.parse()?;
        ensure!(answer["score"] == score, "the solver answered {answer}");
    }

    user.write_file("leftmost.py", "def agent(seen, _):\n    return seen.board.index(0)\n")?;
    let players = "leftmost.py net:nodes=200 mcts:sims=200";
    check_no_forfeits(run(&format!("tournament {players} --games=2")))?;

    let mut serve = Command::from(run("serve --listen=127.0.0.1:0"));
    let mut serve = serve.stdout(Stdio::piped()).spawn()?;
    let served = server::check_page(serve.stdout.as_mut().context("the output is piped")?);
    serve.kill()?;
    serve.wait()?;
    served
}

pub fn check_no_forfeits(tournament: Cmd<'_>) -> Result<()> {
    let table: Value = tournament.args(["--move-time=30s", "--json"]).read()?.parse()?;
    let forfeits = &table["first_forfeits"];
    ensure!(forfeits.as_array().is_some_and(Vec::is_empty), "games were forfeited: {forfeits}");
    Ok(())
}
