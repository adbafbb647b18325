//! Runs of `connect4 join` that last, as in a tournament or in the lobby.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::{NamedTempFile, TempDir};

use crate::{BINARY, Server, eventually};

/// A user's home folder, which keeps the real one clean.
pub struct Home(TempDir);

/// Dropping it is `kill -9`.
pub struct Run {
    child: Child,
    /// Standard output and standard error.
    output: NamedTempFile,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `arguments` are split as a shell would.
    pub fn command(&self, link: &str, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(["join", link]).args(shlex::split(arguments).unwrap());
        command.current_dir(&self.0).env("XDG_STATE_HOME", self.path("state"));
        command
    }

    pub fn join(&self, link: &str, arguments: &str) -> Run {
        Run::start(self.command(link, arguments))
    }

    /// A bot that plays the leftmost column. It first runs `prelude`, and adds its process to `pids`.
    #[cfg(unix)]
    pub fn script(&self, prelude: &str) -> &'static str {
        let play =
            r#"while read -r line; do legal=${line#*\"legal\":?}; echo "${legal%%[!0-9]*}"; done"#;
        fs::write(self.path("bot.sh"), format!("echo $$ >> pids\n{prelude}\n{play}\n")).unwrap();
        "'Leftie=exec:sh bot.sh'"
    }
}

impl Run {
    pub fn start(mut command: Command) -> Self {
        let output = NamedTempFile::new().unwrap();
        let appending = || File::options().append(true).open(&output).unwrap();
        let child = command.stdin(Stdio::piped()).stdout(appending()).stderr(appending()).spawn();
        Self { child: child.unwrap(), output }
    }

    /// Gives it all its input.
    pub fn typing(mut self, input: &str) -> Self {
        self.child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.output).unwrap()).into()
    }

    /// Waits until it has printed `words`.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        eventually(|| self.text().contains(words));
        self
    }

    /// Waits for its end, and gives all that it has printed.
    #[track_caller]
    pub fn ends(mut self, status: i32, words: &str) -> String {
        eventually(|| self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
        assert!(self.text().contains(words), "it never said: {words}");
        self.text()
    }

    #[cfg(unix)]
    pub fn interrupted(self) -> Self {
        assert!(signal("INT", &self.child.id().to_string()));
        self
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
        if std::thread::panicking() {
            eprintln!("join printed:\n{}", self.text());
        }
    }
}

/// False if there is no such process.
#[cfg(unix)]
pub fn signal(name: &str, process: &str) -> bool {
    Command::new("sh")
        .args(["-c", "kill -s $0 $1", name, process])
        .output()
        .unwrap()
        .status
        .success()
}

/// A server at the address of one that has been killed.
pub fn revive(host: &str, folder: &Path, flags: &str) -> Server {
    let mut command = Command::new(BINARY);
    command.args(["serve", "--listen", host, "--data"]).arg(folder).args(flags.split_whitespace());
    let mut revived = None;
    // Another test's connection may have the port for a moment.
    eventually(|| {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let server = revived.insert(Server { child, host: host.into(), _folder: None });
        BufReader::new(server.child.stdout.take().unwrap()).lines().next().is_some()
    });
    revived.unwrap()
}
