//! The last step into the sandbox before Linux 6.12, where only the filter can stop signals.
//!
//! A program must still be able to signal itself, as `abort` and `raise` do, but its number is not
//! known until it exists. So our own program is started in its place, in the sandbox. It adds the
//! filter for its own number, and then becomes the bot, which keeps that number.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{self, Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::fs::{Access, access};

use super::super::once_not_busy;
use super::{Failure, Sandbox, calls, files};

const LAUNCHER: &str = "/proc/self/exe";
/// The first argument. The readable places follow, then `--`, and then the bot's command.
const REQUEST: &str = "--finish-sandbox-and-run";
/// As in a shell.
const CANNOT_RUN: i32 = 126;

static IS_OFFERED: AtomicBool = AtomicBool::new(false);

pub(in super::super) fn offer_launcher() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == REQUEST) {
        let Err(cause) = become_bot(arguments);
        eprintln!("{cause}");
        process::exit(CANNOT_RUN);
    }
    IS_OFFERED.store(true, Ordering::Relaxed);
}

/// The command that runs `program` with no other variables than `environment`.
pub(in super::super) fn command(
    sandbox: &Sandbox,
    program: &Path,
    environment: Vec<(&str, OsString)>,
) -> Command {
    // A program that cannot be run is started directly, which gives the caller the true error.
    let is_launched = IS_OFFERED.load(Ordering::Relaxed)
        && !files::covers_signals()
        && access(program, Access::EXEC_OK).is_ok();
    let mut command = Command::new(if is_launched { LAUNCHER.as_ref() } else { program });
    command.env_clear().envs(environment);
    if is_launched {
        let places = files::readable(sandbox).filter_map(|place| path::absolute(place).ok());
        command.arg(REQUEST).args(places).arg("--").arg(program);
        keep_absolute_libraries(&mut command);
    }
    command
}

/// The launcher, if that is what `command` starts.
pub fn of(command: &Command) -> Option<&'static Path> {
    let is_asked = command.get_args().next().is_some_and(|first| first == REQUEST);
    let is_launcher = IS_OFFERED.load(Ordering::Relaxed) && command.get_program() == LAUNCHER;
    (is_launcher && is_asked).then_some(Path::new(LAUNCHER))
}

/// The launcher starts in the bot's folder, and a library from there would run before the filter.
fn keep_absolute_libraries(command: &mut Command) {
    const NAME: &str = "LD_LIBRARY_PATH";
    if let Some(all) = env::var_os(NAME) {
        let folders = env::split_paths(&all).filter(|folder| folder.is_absolute());
        command.env(NAME, env::join_paths(folders).unwrap_or_default());
    }
}

fn become_bot(mut arguments: impl Iterator<Item = OsString>) -> Result<Infallible, Failure> {
    // Our own program plays perfectly, so the bot must not be left able to run it.
    files::narrow_reading_to(
        arguments.by_ref().take_while(|word| word != "--").map(PathBuf::from),
    )?;
    calls::restrict_signals(Some(process::id()))?;
    let program = arguments.next().ok_or("the command is empty")?;
    let mut command = Command::new(&program);
    command.args(arguments);
    once_not_busy(|| Err(command.exec()))
        .map_err(|error| format!("{} cannot be started: {error}", program.display()).into())
}
