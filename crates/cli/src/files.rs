//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};

use anyhow::{Context, Result};
use connect4_machine::exclusive;

/// A failure, as on a full disk, leaves what was at `path` as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    naming(path, replace(path, bytes, &mut None))
}

/// The same for a file that is `held` against other writers, as the new one then is. It keeps the
/// permissions of the old one.
pub fn replace(path: &Path, bytes: &[u8], held: &mut Option<File>) -> io::Result<()> {
    if is_windows_device(path) {
        // `fs::write` would try to empty it first.
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    let Some(draft) = draft_of(path) else { return fs::write(path, bytes) };
    let mut write = || {
        let mut file = start_draft(path, &draft)?;
        // Some file systems have no permissions to set.
        let _ = path.metadata().and_then(|old| file.set_permissions(old.permissions()));
        file.write_all(bytes)?;
        file.sync_all()?;
        // On Windows, only some file systems can replace a file that is open.
        let is_let_go = cfg!(windows) && held.take().is_some();
        let renamed = fs::rename(&draft, path);
        if renamed.is_ok() {
            *held = Some(file);
        } else if is_let_go {
            *held = exclusive::open(path, &mut File::options())?;
        }
        renamed
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Fails now if [`write_whole`] could not create its file after hours of work.
pub fn check_writable(path: &Path) -> Result<()> {
    let Some(draft) = draft_of(path) else { return Ok(()) };
    naming(path, start_draft(path, &draft).map(drop).and_then(|()| fs::remove_file(draft)))
}

/// Creates the draft, which stays locked while it is open, and clears those of killed runs.
fn start_draft(path: &Path, draft: &Path) -> io::Result<File> {
    let file = exclusive::open(draft, File::options().create(true).truncate(true))?;
    let file = file.ok_or(io::ErrorKind::ResourceBusy)?;
    let folder = draft.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let other = path.with_file_name(entry.file_name());
        if entry.file_type().is_ok_and(|kind| kind.is_file()) && is_abandoned_draft(path, &other) {
            let _ = fs::remove_file(other);
        }
    }
    Ok(file)
}

/// A draft's name tells of a writer on this machine, where there is `/proc`, and its lock of any.
fn is_abandoned_draft(path: &Path, other: &Path) -> bool {
    let writer = || Path::new(other.file_stem()?).extension()?.to_str()?.parse::<u32>().ok();
    writer().is_some_and(|process| {
        other == draft_by(path, process)
            && process != std::process::id()
            && !Path::new("/proc").join(process.to_string()).exists()
            && matches!(exclusive::open(other, &mut File::options()), Ok(Some(_)))
    })
}

fn draft_by(path: &Path, process: u32) -> PathBuf {
    path.with_added_extension(format!("{process}.writing"))
}

/// A device, a pipe or a link has none: renaming would replace it, and not write to it.
fn draft_of(path: &Path) -> Option<PathBuf> {
    let is_special = path.symlink_metadata().is_ok_and(|found| !found.is_file());
    (!is_special).then(|| draft_by(path, std::process::id()))
}

/// Such as `NUL` and `CON`, which lie in no folder.
pub fn is_windows_device(path: &Path) -> bool {
    let is_device = |whole: PathBuf| match whole.components().next() {
        Some(Component::Prefix(start)) => {
            matches!(start.kind(), Prefix::DeviceNS(_)) && whole.parent().is_none()
        }
        _ => false,
    };
    path::absolute(path).is_ok_and(is_device)
}

fn naming(path: &Path, result: io::Result<()>) -> Result<()> {
    result.with_context(|| format!("cannot write {}", path.display()))
}
