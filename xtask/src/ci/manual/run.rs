//! Runs one example. It must end in time, unless it is a server, which must serve.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::examples::Example;
use crate::ci::server;

/// The statuses by which `timeout` says that it stopped a command, and that it had to kill it.
const STOPPED: [i32; 2] = [124, 137];

/// A command that is still at work after `seconds` has hung.
pub fn run(shell: &Shell, example: &Example, seconds: f64) -> Result<()> {
    let script = format!("exec 2>&1; {}", example.command.replace("~/", "./"));
    let limit = seconds.to_string();
    let limited = cmd!(shell, "timeout --kill-after=10 {limit} sh -c {script}");
    let result =
        if example.is_server() { run_server(shell, limited) } else { run_to_end(limited, example) };
    result.with_context(|| format!("`{}`", example.command))
}

fn run_server(shell: &Shell, limited: Cmd) -> Result<()> {
    let mut child = Command::from(limited).stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let served = server::check_page(child.stdout.as_mut().context("the output is piped")?);
    // `timeout` leads a process group, and loses a signal that comes just after its fork.
    let id = child.id().to_string();
    cmd!(shell, "sh -c 'kill -s TERM -- -$0' {id}").quiet().ignore_status().run()?;
    // The server may outlive its shell by a moment, and holds its folder until its output ends.
    child.wait_with_output()?;
    served
}

fn run_to_end(limited: Cmd, example: &Example) -> Result<()> {
    let ran = limited.stdin("").ignore_status().output()?;
    let printed = String::from_utf8_lossy(&ran.stdout);
    let has_ended = ran.status.code().is_some_and(|code| !STOPPED.contains(&code));
    ensure!(has_ended, "it hung, after printing:\n{printed}");
    let is_right = match &example.output {
        Some(shown) => {
            let agrees = |(shown, line): (&String, &str)| match shown.split_once(" ...") {
                Some((start, _)) => line.starts_with(start),
                None => shown == line.trim_end(),
            };
            shown.len() == printed.lines().count() && shown.iter().zip(printed.lines()).all(agrees)
        }
        None => ran.status.success() || printed.contains("the matrix needs a terminal"),
    };
    ensure!(is_right, "it ended with {}, and printed:\n{printed}", ran.status);
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// Runs `command` with a `connect4` that only runs `body`, and gives the failure.
    fn failure(body: &str, command: &str, output: Option<&str>, seconds: f64) -> String {
        let example = Example {
            command: format!("connect4() {{ {body}; }}; {command}"),
            output: output.map(|line| vec![line.to_owned()]),
        };
        let result = run(&Shell::new().unwrap(), &example, seconds);
        result.map_or_else(|error| format!("{error:#}"), |()| String::new())
    }

    #[test]
    fn a_command_must_end_well() {
        assert_eq!(failure("echo 1", "connect4 solve", Some("1"), 60.0), "");
        assert!(failure("echo 2", "connect4 solve", Some("1"), 60.0).contains("printed:\n2"));
        assert!(failure("exit 1", "connect4 solve", None, 60.0).contains("it ended with"));
        for output in [None, Some("1")] {
            assert!(failure("echo 1; sleep 1000", "connect4 solve", output, 0.1).contains("hung"));
        }
        assert!(failure("sleep 1000", "connect4 web --help", None, 0.1).contains("hung"));
    }

    #[test]
    fn a_server_must_serve_its_page() {
        assert!(failure("sleep 1000", "connect4 web", None, 0.1).contains("no address"));
        for (status, cause) in [(200, None), (500, Some("it served"))] {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let body = format!("echo at http://{}/; sleep 1000", listener.local_addr().unwrap());
            std::thread::spawn(move || {
                let (mut stream, _) = listener.accept().unwrap();
                BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
                write!(stream, "HTTP/1.0 {status}\r\n\r\n<html>").unwrap();
            });
            let found = failure(&body, "connect4 web", None, 60.0);
            assert!(cause.map_or(found.is_empty(), |cause| found.contains(cause)), "{found}");
        }
    }
}
