//! `play`, `lab`, `move`, `solve`, `analyze`, `picture` and `completions`, through the binary.

mod batches;
mod checkpoints;
mod choose_move;
mod coach;
mod estimates;
mod omissions;
mod picture;
mod play;
mod resume;
#[cfg(unix)]
mod signals;
mod solve;
mod usage;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

/// A position that no search of a test's length can solve.
const HARD: &str = "--columns 9 --rows 9 start";

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(&self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.err.contains(cause),
            "status {}: {}",
            self.status,
            self.err
        );
    }
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect4"));
    command.args(arguments.split_whitespace());
    command
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    run_command(command(arguments), input)
}

fn run_command(command: Command, input: impl Into<Vec<u8>>) -> Run {
    finished(assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap())
}

fn finished(output: std::process::Output) -> Run {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The program, kept running.
struct Conversation {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Conversation {
    fn start(mut command: Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        Self { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends `lines`, and waits for one line.
    fn ask(&mut self, lines: &str) -> String {
        let stdin = self.child.stdin.as_mut().unwrap();
        stdin.write_all(format!("{lines}\n").as_bytes()).unwrap();
        self.hear()
    }

    fn hear(&mut self) -> String {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        line.trim_end().into()
    }

    fn finish(self) -> Run {
        let out = std::io::read_to_string(self.out).unwrap();
        Run { out, ..finished(self.child.wait_with_output().unwrap()) }
    }
}
