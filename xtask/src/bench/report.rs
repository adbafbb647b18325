//! How the time and the memory of `report` grow with the number of Kaggle replays.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use connect4_engine::players::Random;
use connect4_engine::{Budget, Game, Player, derive_seed};
use serde_json::{Value, json};
use xshell::Shell;

use super::usage::Usage;
use crate::tools;

const FEW: usize = 2000;
const MANY: usize = 20_000;
const TEAMS: u64 = 100;
/// The system counts time in hundredths of a second, so the mean of several runs is taken.
const RUNS: u32 = 10;

pub fn run(shell: &Shell) -> Result<()> {
    let binary = tools::release_binary(shell)?;
    let folder = tempfile::tempdir()?;
    let names: Vec<_> = (0..MANY).map(|number| format!("{number}.json")).collect();
    for (name, seed) in names.iter().zip(0..) {
        fs::write(folder.path().join(name), replay(seed)?.to_string())?;
    }

    let mut rows = [FEW, MANY].map(|files| (files, Usage { seconds: 0.0, peak_mb: 0.0 }));
    for _ in 0..RUNS {
        for (files, mean) in &mut rows {
            let mut command = Command::new(&binary);
            command.args(["report", "--json"]).args(&names[..*files]).current_dir(&folder);
            let (usage, table) = Usage::of(&mut command)?;
            ensure!(table.parse::<Value>()?["games"] == *files, "a replay was not counted");
            mean.seconds += usage.seconds / f64::from(RUNS);
            mean.peak_mb = mean.peak_mb.max(usage.peak_mb);
        }
    }
    println!("| Replay files | Processor time | Ratio | Peak memory |\n|--:|--:|--:|--:|");
    for (files, Usage { seconds, peak_mb }) in &rows {
        let ratio = seconds / rows[0].1.seconds;
        println!("| {files} | {seconds:.2} s | {ratio:.1}x | {peak_mb:.1} MB |");
    }
    Ok(())
}

/// A random game between two of the teams, with the board at every step, as Kaggle saves it.
fn replay(seed: u64) -> Result<Value> {
    let (mut game, mut player) = (Game::default(), Random::new());
    player.new_game(seed);
    let mut steps = vec![step(&game)];
    while !game.is_over() {
        game.play(player.choose(&game, &Budget::new())?.column())?;
        steps.push(step(&game));
    }
    let first = derive_seed(seed, 1) % TEAMS;
    let second = (first + 1 + derive_seed(seed, 2) % (TEAMS - 1)) % TEAMS;
    Ok(json!({
        "name": "connectx",
        "configuration": {"columns": 7, "rows": 6, "inarow": 4},
        "info": {"TeamNames": [format!("Team {first}"), format!("Team {second}")]},
        "steps": steps,
    }))
}

fn step(game: &Game) -> Value {
    let (mut board, mut heights) = (vec![0; 42], [0; 7]);
    for (ply, column) in game.moves().iter().map(|column| column.index()).enumerate() {
        heights[column] += 1;
        board[(6 - heights[column]) * 7 + column] = ply % 2 + 1;
    }
    let action = game.moves().last().map_or(0, |column| column.index());
    let agent = |mark: usize| {
        let is_next = game.to_move().index() + 1 == mark;
        let playing = if is_next { "ACTIVE" } else { "INACTIVE" };
        json!({
            "action": if is_next { 0 } else { action },
            "observation": {"board": board, "mark": mark, "step": game.ply()},
            "status": if game.is_over() { "DONE" } else { playing },
        })
    };
    json!([agent(1), agent(2)])
}
