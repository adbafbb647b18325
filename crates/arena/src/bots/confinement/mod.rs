//! What an outside program is kept from: a sandbox, and limits on its memory and processes.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;
mod toolchains;

#[cfg(not(target_os = "linux"))]
use elsewhere as system;
#[cfg(target_os = "linux")]
use linux as system;

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, io, thread};

use tempfile::TempDir;

pub(super) use self::system::Watch;
pub use self::toolchains::PYTHON;
use self::toolchains::Toolchain;

const SANDBOXED_MEMORY: usize = 2 << 30;
/// Any other variable of the user's could hold a password.
const PASSED_ON: [&str; 8] = [
    "PATH",
    "LANG",
    "LC_ALL",
    "TZ",
    "LD_LIBRARY_PATH",
    "OCTAVE_HOME",
    "OMP_NUM_THREADS",
    "PYTHONPATH",
];

/// How the programs of a run are confined. By default they are not.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    is_sandboxed: bool,
    memory: Option<usize>,
    hidden: Vec<PathBuf>,
    readable: Vec<PathBuf>,
}

impl Confinement {
    /// Fails, with the cause, if this system cannot do what is asked.
    pub fn new(is_sandboxed: bool, memory: Option<usize>) -> Result<Self, String> {
        if is_sandboxed {
            system::check_sandbox()
                .map_err(|cause| format!("this system offers no sandbox: {cause}"))?;
        }
        if memory.is_some() && !cfg!(target_os = "linux") {
            return Err("a bot's memory can be limited only on Linux".to_owned());
        }
        let memory = memory.or(is_sandboxed.then_some(SANDBOXED_MEMORY));
        Ok(Self { is_sandboxed, memory, ..Self::default() })
    }

    /// A program calls this first in its `main`, so that its bots can signal themselves before
    /// Linux 6.12. It never returns in a process that was started to become a bot.
    pub fn offer_launcher() {
        system::offer_launcher();
    }

    /// Keeps `path` unreadable even if it lies among the system's programs.
    #[must_use]
    pub fn hiding(mut self, path: impl Into<PathBuf>) -> Self {
        self.hidden.push(path.into());
        self
    }

    /// Lets programs read `path`, such as a course's data.
    #[must_use]
    pub fn reading(mut self, path: impl Into<PathBuf>) -> Self {
        self.readable.push(path.into());
        self
    }

    pub fn is_sandboxed(&self) -> bool {
        self.is_sandboxed
    }

    /// The most memory that a bot may hold, in bytes.
    pub fn memory(&self) -> Option<usize> {
        self.memory
    }

    /// The same with room for a compiler, however little a bot is allowed.
    pub(super) fn for_building(&self) -> Self {
        Self { memory: self.memory.map(|own| own.max(SANDBOXED_MEMORY)), ..self.clone() }
    }

    /// The cell for `program`, which needs `access` beyond the system and its own toolchain.
    pub(super) fn cell(&self, program: &Path, access: Access) -> io::Result<Cell> {
        let mut toolchain = Toolchain::of(program, self.is_sandboxed);
        let sandbox = match self.is_sandboxed {
            true => {
                let installed = toolchain.folders.iter().chain(&self.readable).cloned().collect();
                let (hidden, home) = (self.hidden.clone(), tempfile::tempdir()?);
                system::add_stand_ins(&mut toolchain, home.path())?;
                Some(Sandbox { access, installed, hidden, home })
            }
            false => None,
        };
        Ok(Cell { toolchain, sandbox, memory: self.memory })
    }
}

/// What one program may touch of the user's files.
#[derive(Debug, Default)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
pub(super) struct Access {
    pub reads: Vec<PathBuf>,
    /// Folders in which it may see the names alone.
    pub lists: Vec<PathBuf>,
    pub writes: Vec<PathBuf>,
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
struct Sandbox {
    access: Access,
    /// Readable, but for what is `hidden` in them.
    installed: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
    /// Its home, and its place for temporary files.
    home: TempDir,
}

/// The confinement of one program, which may be started in it many times.
pub(super) struct Cell {
    toolchain: Toolchain,
    sandbox: Option<Sandbox>,
    memory: Option<usize>,
}

impl Cell {
    pub fn command(&self) -> Command {
        let Toolchain { program, environment, .. } = &self.toolchain;
        let Some(sandbox) = &self.sandbox else { return Command::new(program) };
        let passed_on = PASSED_ON.iter().filter_map(|&name| Some((name, env::var_os(name)?)));
        let home = ["HOME", "TMPDIR"].map(|name| (name, sandbox.home.path().into()));
        system::command(
            sandbox,
            program,
            passed_on.chain(home).chain(environment.clone()).collect(),
        )
    }

    /// Starts `command`, which is set to join the process group `group`.
    pub fn spawn(&self, command: &mut Command, group: u32) -> io::Result<(Child, Option<Watch>)> {
        let watch = self.memory.map(|memory| Watch::over(group, memory)).transpose()?;
        let child = once_not_busy(|| match &self.sandbox {
            Some(sandbox) => system::spawn(sandbox, command, group),
            None => command.spawn(),
        })?;
        Ok((child, watch))
    }
}

/// A program that was just copied stays open in any process that another thread is starting.
fn once_not_busy<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..100 {
        match start() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {}
            started => return started,
        }
        thread::sleep(Duration::from_millis(5));
    }
    start()
}
