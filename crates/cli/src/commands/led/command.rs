//! The text of a script, as commands.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use connect4_notation::encoding;

const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy)]
pub enum ScriptCommand {
    Left,
    Right,
    Press,
    Wait(u64),
    Frame,
}

/// All the commands, or the first fault.
pub fn read(source: impl Read) -> Result<Vec<ScriptCommand>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "a script may have {} MiB", MAX_BYTES >> 20);
    parse(&encoding::decode(&bytes))
}

fn parse(text: &str) -> Result<Vec<ScriptCommand>> {
    let mut commands = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().to_lowercase();
        let line = line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}\"".contains(c));
        if !line.is_empty() {
            commands.push(parse_command(line).with_context(|| format!("line {}", index + 1))?);
        }
    }
    Ok(commands)
}

fn parse_command(line: &str) -> Result<ScriptCommand> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let command = match word {
        "left" => ScriptCommand::Left,
        "right" => ScriptCommand::Right,
        "press" => ScriptCommand::Press,
        "frame" => ScriptCommand::Frame,
        "wait" => return parse_wait(rest.trim()),
        _ => bail!("{} is not left, right, press, wait or frame", quoted(word)),
    };
    ensure!(rest.is_empty(), "nothing may follow `{word}`, but {} does", quoted(rest.trim()));
    Ok(command)
}

fn parse_wait(time: &str) -> Result<ScriptCommand> {
    let Ok(duration) = humantime::parse_duration(time) else {
        bail!("`wait` needs a time with a unit, like 1500ms or 2s, not {}", quoted(time));
    };
    ensure!(duration.subsec_nanos() % 1_000_000 == 0, "the clock counts whole milliseconds");
    Ok(ScriptCommand::Wait(duration.as_millis().try_into().context("the wait is too long")?))
}

fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
