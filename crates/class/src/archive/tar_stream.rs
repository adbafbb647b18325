//! The bytes of a tar, rationed. The library reads a member's long name and its attributes into
//! memory, however long they claim to be.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom, Take};

/// The most that may describe one member. macOS puts a file's icon there.
pub const LONGEST_RECORD: u64 = 1 << 20;

/// The library seeks past what it does not keep, so all that it reads is held in memory or written.
pub struct TarStream<'a, R> {
    input: Take<R>,
    position: u64,
    /// What may be read before this is raised again.
    readable: &'a Cell<u64>,
}

impl<'a, R: Read> TarStream<'a, R> {
    pub fn new(input: R, most: u64, readable: &'a Cell<u64>) -> Self {
        Self { input: input.take(most), position: 0, readable }
    }

    pub fn bytes_left(&self) -> u64 {
        self.input.limit()
    }
}

impl<R: Read> Read for TarStream<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A plain end here could pass for the end of the archive.
        if self.readable.get() == 0 || self.bytes_left() == 0 {
            return Err(too_large());
        }
        let length = self.input.by_ref().take(self.readable.get()).read(buffer)?;
        self.readable.update(|left| left - length as u64);
        self.position += length as u64;
        Ok(length)
    }
}

impl<R: Read> Seek for TarStream<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(ahead @ 0..) = to else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let ahead = ahead.unsigned_abs();
        if ahead > self.bytes_left() {
            return Err(too_large());
        }
        if io::copy(&mut self.input.by_ref().take(ahead), &mut io::sink())? < ahead {
            return Err(io::Error::other("it is cut short"));
        }
        self.position += ahead;
        Ok(self.position)
    }
}

fn too_large() -> io::Error {
    io::Error::other("it is too large")
}
