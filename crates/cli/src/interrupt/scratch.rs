//! One folder around all the temporary folders of a run, so that they can be removed without their
//! owners' help.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

static FOLDER: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Removes the folder when it is dropped, at the end of `main`.
pub struct Cleanup;

impl Drop for Cleanup {
    fn drop(&mut self) {
        // The lock is given back first, so that a second signal need not wait for this.
        let folder = folder().clone();
        if let Some(folder) = folder {
            remove(&folder);
        }
    }
}

/// Has `tempfile` use the folder from now on. If it cannot be made, neither can any other, and
/// whoever needs one reports that.
pub fn create() {
    let mut folder = folder();
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    if let Ok(made) = builder.prefix("connect4-run-").tempdir()
        && tempfile::env::override_temp_dir(made.path()).is_ok()
    {
        *folder = Some(made.keep());
    }
}

/// Ends the process, whatever its other threads and its bots are doing.
pub fn remove_and_exit(status: u8) -> ! {
    let folder = folder();
    if let Some(folder) = &*folder {
        // Turning into a shell stops all our threads at once, so none makes a new folder, or takes
        // the loss of its own for a bot's failure. It also closes the pipes that keep bots alive.
        #[cfg(unix)]
        let _ = std::os::unix::process::CommandExt::exec(&mut cleaner(folder, status));
        remove(folder);
    }
    process::exit(status.into())
}

fn remove(folder: &Path) {
    // A bot can make folders that are closed, or deeper than the standard library can follow.
    if fs::remove_dir_all(folder).is_err() && cfg!(unix) && folder.exists() {
        let _ = cleaner(folder, 0).status();
    }
}

/// A shell that removes `folder` and ends with `status`. Dying bots may write for a moment longer,
/// so it tries several times.
fn cleaner(folder: &Path, status: u8) -> Command {
    const SCRIPT: &str = r#"
        trap '' HUP INT TERM
        PATH=/usr/bin:/bin:$PATH
        for round in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
            rm -rf "$1" || chmod -R u+rwx "$1"
            sleep 0.1
            [ -e "$1" ] || break
        done 2>/dev/null
        exit "$2""#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, "sh"]).arg(folder).arg(status.to_string());
    shell
}

fn folder() -> MutexGuard<'static, Option<PathBuf>> {
    FOLDER.lock().unwrap_or_else(PoisonError::into_inner)
}
