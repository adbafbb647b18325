//! The sandbox on Linux: Landlock for files and signals, and a seccomp filter for the rest.

mod calls;
mod files;
mod launcher;
mod stand_ins;
mod watch;

use std::error::Error;
use std::path::Path;
use std::process::{Child, Command};
use std::{io, thread};

use rustix::process::{Pid, Resource, Rlimit, prlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

pub(super) use self::launcher::{command, offer_launcher};
pub(super) use self::stand_ins::add_stand_ins;
pub use self::watch::Watch;
use super::{Access, Sandbox};

/// A bot that logs in an endless loop is stopped long before the disk is full.
const LARGEST_FILE: u64 = 1 << 30;

type Failure = Box<dyn Error + Send + Sync>;

pub fn check_sandbox() -> Result<(), String> {
    let home = tempfile::tempdir().map_err(|error| error.to_string())?;
    let empty = Sandbox { access: Access::default(), installed: vec![], hidden: vec![], home };
    inside(&empty, 0, None, || ()).map_err(|error| error.to_string())
}

pub(super) fn spawn(sandbox: &Sandbox, command: &mut Command, group: u32) -> io::Result<Child> {
    let launcher = launcher::of(command);
    let child =
        inside(sandbox, group, launcher, || command.spawn()).map_err(io::Error::other)??;
    for (resource, most) in [(Resource::Fsize, LARGEST_FILE), (Resource::Core, 0)] {
        let limit = Rlimit { current: Some(most), maximum: Some(most) };
        // It may have ended already, or have a lower limit from the user.
        let _ = prlimit(Some(Pid::from_child(&child)), resource, limit);
    }
    Ok(child)
}

/// Does `work` on a new thread that has entered the sandbox. Every restriction holds for that
/// thread and what it starts, so nothing has to run between `fork` and `exec`.
fn inside<R: Send>(
    sandbox: &Sandbox,
    group: u32,
    launcher: Option<&Path>,
    work: impl FnOnce() -> R + Send,
) -> Result<R, Failure> {
    let enter_and_work = || {
        files::restrict(sandbox, launcher)?;
        // Once Landlock has forbidden new privileges, not even root gets these back by `exec`.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        calls::restrict(group)?;
        if launcher.is_none() && !files::covers_signals() {
            calls::restrict_signals(None)?;
        }
        Ok(work())
    };
    thread::scope(|scope| {
        let entered = thread::Builder::new().spawn_scoped(scope, enter_and_work)?;
        entered.join().map_err(|_| "the sandbox could not be entered")?
    })
}
