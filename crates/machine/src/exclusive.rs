//! Files that one writer has to itself, while anybody may read them.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file for writing, as `options` say, and keeps other writers out until it is closed.
/// Gives `None` if another writer has it.
#[cfg(not(windows))]
pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.write(true).open(path)?;
    // Some network file systems have no locks, and are written to without one.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// A lock on Windows would keep readers out too, so the file is shared with all but writers.
#[cfg(windows)]
pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    match options.write(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_second_writer_is_kept_out_and_a_reader_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let take = || open(&path, File::options().append(true).create(true)).unwrap();
        let mut first = take().unwrap();
        first.write_all(b"44").unwrap();
        assert!(take().is_none());
        assert_eq!(std::fs::read(&path).unwrap(), b"44");
        drop(first);
        assert!(take().is_some());
    }
}
