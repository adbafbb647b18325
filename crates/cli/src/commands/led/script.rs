use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use connect4_engine::notation::format_moves;
use connect4_led::{Settings, Simulator};
use serde::Serialize;

use super::command::{self, ScriptCommand};
use crate::output;

const CLICK_MS: u64 = 100;

#[derive(Serialize)]
struct FrameLine {
    state: String,
    moves: String,
    pixels: Vec<String>,
    #[serde(flatten)]
    wire: Option<Wire>,
}

#[derive(Serialize)]
struct Wire {
    time_ms: u64,
    wire: String,
    milliamps: u32,
}

/// Runs the script at `path`, if all of it is valid. With settings, frames show the `wire` too.
pub fn run(path: &Path, mut simulator: Simulator, wire: Option<&Settings>) -> Result<()> {
    let name = if path == "-" { Path::new("standard input") } else { path }.display();
    let read =
        || if path == "-" { command::read(io::stdin()) } else { command::read(File::open(path)?) };
    let commands = read().with_context(|| name.to_string())?;
    if !commands.iter().any(|command| matches!(command, ScriptCommand::Frame)) {
        output::note("the script has no `frame`, so it prints nothing");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for command in commands {
        match command {
            ScriptCommand::Left => simulator.turn_left(),
            ScriptCommand::Right => simulator.turn_right(),
            ScriptCommand::Press => simulator.press(CLICK_MS),
            ScriptCommand::Wait(milliseconds) => simulator.wait(milliseconds),
            ScriptCommand::Frame => output::json_line(&mut out, &frame_line(&simulator, wire))?,
        }
    }
    Ok(out.flush()?)
}

fn frame_line(simulator: &Simulator, wire: Option<&Settings>) -> FrameLine {
    let cabinet = simulator.cabinet();
    let frame = cabinet.frame();
    let moves = cabinet.game().map(|game| format_moves(game.rules(), game.moves()));
    FrameLine {
        state: cabinet.state().to_string(),
        moves: moves.unwrap_or_default(),
        pixels: frame.pixels().iter().map(ToString::to_string).collect(),
        wire: wire.map(|settings| Wire {
            time_ms: simulator.now(),
            wire: frame.wire_bytes(settings).iter().map(|byte| format!("{byte:02x}")).collect(),
            milliamps: frame.milliamps(settings),
        }),
    }
}
