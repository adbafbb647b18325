//! The teacher's machine, whose trouble must never become a student's mark.

use std::io::Write;
use std::sync::{LazyLock, PoisonError, RwLock};

use regex::Regex;

/// With less room than this in the temporary folder, any failure may come from the disk.
const LEAST_ROOM: usize = 4 << 20;

/// No code of a student's has run when this fails.
pub const NO_HARNESS: &str = "the harness needs Python 3.10 or later, and cannot be set up";

pub const HAS_CHANGED: &str = "it no longer loads as it did for its grade, so something on this machine has changed. Put that back, or mark into a new folder";

static PROCESSORS: RwLock<()> = RwLock::new(());
static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
    let signs = [
        "No space left on device|Disk quota exceeded|not enough space on the disk",
        // No process, no memory and no file was to be had for the bot's start.
        r"\(os error (11|12|23|24)\)|its sandbox cannot be made|cannot run /bin/sh",
        r"the program (python3?|octave-cli|g?cc|c\+\+|make|javac?|rustc|cargo) was not found",
        NO_HARNESS,
        HAS_CHANGED,
        "No module named 'numpy'|This machine's kernel is the cause",
    ];
    Regex::new(&format!("(?m)^.*({}).*$", signs.join("|"))).expect("it is valid")
});

/// All work on the processors goes through here or [`alone`], and never one inside another.
pub fn beside_others<R>(work: impl FnOnce() -> R) -> R {
    let _shared = PROCESSORS.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Waits until every other job has ended its move or its build, and holds them there.
pub fn alone<R>(work: impl FnOnce() -> R) -> R {
    let _whole = PROCESSORS.write().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// The line of a failure's cause that shows it to be the machine's.
pub fn trouble_in(cause: &str) -> Option<String> {
    Some(format!("{:.300}", TROUBLE.find(cause)?.as_str().trim()))
}

/// The same for any of `causes`. A full disk is looked for too, since a bot may not name it.
pub fn trouble_among<'c>(causes: impl IntoIterator<Item = &'c str>) -> Option<String> {
    let mut causes = causes.into_iter().peekable();
    causes.peek()?;
    causes.find_map(trouble_in).or_else(|| check_room().err())
}

pub fn check_room() -> Result<(), String> {
    let written = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![0; LEAST_ROOM]));
    written.map_err(|error| format!("the temporary folder cannot be written to: {error}"))
}
