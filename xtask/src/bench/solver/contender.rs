//! A solver as a program that times its own searches, so that starting up and reading do not count.

use std::ffi::OsString;
use std::io::{Read, Seek, Write};
use std::iter::Sum;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::sets::Set;
use crate::bench::program::Board;
use crate::tools;

/// On 7x6, every solver first gets this position, untimed. It is hard enough to touch all of a table, so
/// that no solver's time includes the system's work of handing out the memory.
pub const WARM_UP: &str = "261466566";

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub nodes: u64,
    pub time: Duration,
}

impl Sum for Timing {
    fn sum<I: Iterator<Item = Self>>(timings: I) -> Self {
        timings.fold(Self::default(), |sum, next| Self {
            nodes: sum.nodes + next.nodes,
            time: sum.time + next.time,
        })
    }
}

pub struct Contender {
    pub name: String,
    command: Vec<OsString>,
    /// Ours answers in JSON, and calls the empty board `start`; a rival gets an empty line.
    is_ours: bool,
}

impl Contender {
    pub fn ours(shell: &Shell, board: Board) -> Result<Self> {
        let mut command = vec![tools::release_binary(shell)?.into()];
        command.extend(
            ["solve", "--json", "--no-book", "--threads=1", "--memory=64MB"].map(OsString::from),
        );
        command.extend(board.flags().map(OsString::from));
        Ok(Self { name: "connect4".into(), command, is_ours: true })
    }

    pub fn bitbully(shell: &Shell) -> Result<Self> {
        let python = tools::python(shell, "bitbully", &["bitbully==0.0.79"])?;
        let script = tools::root().join("xtask/peers/time_bitbully.py");
        Ok(Self {
            name: "BitBully".into(),
            command: vec![python.into(), script.into()],
            is_ours: false,
        })
    }

    pub fn connect_four_ai(shell: &Shell) -> Result<Self> {
        let target = tools::target_dir().join("peers");
        cmd!(shell, "cargo build --quiet --release --locked --manifest-path xtask/peers/connect-four-ai/Cargo.toml --target-dir {target}")
            .env("RUSTFLAGS", "-C target-cpu=native")
            .run()?;
        let command = vec![target.join("release/time-connect-four-ai").into()];
        Ok(Self { name: "connect-four-ai".into(), command, is_ours: false })
    }

    pub fn from_argument(argument: &str) -> Result<Self> {
        let (name, command) = argument.split_once('=').context("--rival takes NAME=COMMAND")?;
        let command: Vec<OsString> = command.split_whitespace().map(OsString::from).collect();
        ensure!(!command.is_empty(), "--rival {name} has no command");
        Ok(Self { name: name.into(), command, is_ours: false })
    }

    /// The score and timing of each position; `None` if the program is still at it after `timeout`.
    pub fn solve(
        &self,
        warm_up: &str,
        set: &Set,
        timeout: Duration,
    ) -> Result<Option<Vec<(i16, Timing)>>> {
        let mut input = tempfile::tempfile()?;
        writeln!(input, "{warm_up}")?;
        for (moves, _) in &set.positions {
            writeln!(input, "{}", if moves.is_empty() && self.is_ours { "start" } else { moves })?;
        }
        input.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input).stdout(Stdio::piped());
        // Our table is on huge pages, so glibc is asked to give the rivals' the same.
        command.env("GLIBC_TUNABLES", if self.is_ours { "" } else { "glibc.malloc.hugetlb=1" });
        let mut child = command.spawn().with_context(|| format!("cannot start {}", self.name))?;
        let mut stdout = child.stdout.take().context("the output is piped")?;
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut text = String::new();
            sender.send(stdout.read_to_string(&mut text).map(|_| text))
        });
        let Ok(text) = receiver.recv_timeout(timeout) else {
            child.kill()?;
            child.wait()?;
            return Ok(None);
        };
        ensure!(child.wait()?.success(), "{} failed on {}", self.name, set.name);
        let answer = |line| {
            let answer = if self.is_ours { read_json(line) } else { read_fields(line) };
            answer.with_context(|| {
                format!("{} answered {line:?}, not MOVES SCORE NODES MICROSECONDS", self.name)
            })
        };
        text?.lines().skip(1).map(answer).collect::<Result<_>>().map(Some)
    }
}

fn read_json(line: &str) -> Option<(i16, Timing)> {
    let answer: serde_json::Value = serde_json::from_str(line).ok()?;
    let time = Duration::try_from_secs_f64(answer["seconds"].as_f64()?).ok()?;
    Some((
        answer["score"].as_i64()?.try_into().ok()?,
        Timing { nodes: answer["nodes"].as_u64()?, time },
    ))
}

fn read_fields(line: &str) -> Option<(i16, Timing)> {
    let mut fields = line.split_whitespace().rev();
    let time = Duration::try_from_secs_f64(fields.next()?.parse::<f64>().ok()? / 1e6).ok()?;
    let nodes = fields.next()?.parse().ok()?;
    Some((fields.next()?.parse().ok()?, Timing { nodes, time }))
}
