use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use connect4_machine::exclusive;
use connect4_rules::Rules;
use serde::Serialize;

use super::lines::{FORMAT, GameLine, HEADER_START, HeaderLine, Signature};
use super::reader::{LONGEST_LINE, is_content, is_torn, unmarked};
use super::{GameRecord, Header, RecordError};

/// Games reach the system at once, which no kill can undo. Only a power cut needs the far slower
/// wait for the disk, so quick games share one.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Adds games to a games file, each with a single write, and keeps other writers out.
#[derive(Debug)]
pub struct Writer {
    file: File,
    /// Where the last whole line ends.
    length: u64,
    rules: Rules,
    text: Vec<u8>,
    synced: Instant,
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Closing the file is not enough, since a process that was forked meanwhile shares its lock.
        let _ = self.file.unlock();
    }
}

impl Writer {
    /// Starts a new file. One that exists is left alone, and is an error.
    pub fn create(path: impl AsRef<Path>, header: &Header) -> Result<Self, RecordError> {
        let mut writer = Self::open(path.as_ref(), File::options().create_new(true), header)?;
        if let Err(error) = writer.write_line(&HeaderLine::of(header)) {
            // An empty file would be in the way of the next try.
            drop(writer);
            let _ = fs::remove_file(path);
            return Err(error.into());
        }
        Ok(writer)
    }

    /// Continues a file whose header the caller has found to match `header`, or starts it if it
    /// has no whole line yet. A last line that was cut short is removed.
    pub fn resume(path: impl AsRef<Path>, header: &Header) -> Result<Self, RecordError> {
        let mut writer =
            Self::open(path.as_ref(), File::options().read(true).create(true), header)?;
        writer.length = writer.mend()?;
        if writer.length == 0 {
            writer.write_line(&HeaderLine::of(header))?;
        }
        Ok(writer)
    }

    /// Appends a game. If that fails, as on a full disk, the file is left as it was.
    pub fn write(&mut self, record: &GameRecord) -> Result<(), RecordError> {
        self.write_line(&game_line(record, self.rules)?)?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// Waits until the disk has every game.
    pub fn finish(self) -> Result<(), RecordError> {
        Ok(self.file.sync_data()?)
    }

    fn open(path: &Path, options: &mut OpenOptions, header: &Header) -> Result<Self, RecordError> {
        let file = exclusive::open(path, options).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => RecordError::Exists,
            _ => error.into(),
        })?;
        Ok(Self {
            file: file.ok_or(RecordError::InUse)?,
            length: 0,
            rules: header.rules(),
            text: Vec::new(),
            synced: Instant::now(),
        })
    }

    fn write_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.text.clear();
        serde_json::to_writer(&mut self.text, line)?;
        self.text.push(b'\n');
        if let Err(error) = self.file.write_all(&self.text) {
            // Once there is room again, the next game would follow half a line.
            let _ = self.file.set_len(self.length);
            let _ = self.file.seek(SeekFrom::Start(self.length));
            return Err(error);
        }
        self.length += self.text.len() as u64;
        Ok(())
    }

    /// Makes the file end with a whole line, goes to its end, and gives its length.
    fn mend(&mut self) -> Result<u64, RecordError> {
        let head = self.read_from(0)?;
        let head = unmarked(&head).trim_ascii_start();
        let first_line = head.split(is_line_end).find(|line| is_content(line));
        let first_line = unmarked(first_line.unwrap_or_default());
        let is_begun = HEADER_START.starts_with(head) || first_line.starts_with(HEADER_START);
        let signature = serde_json::from_str::<Signature>(&String::from_utf8_lossy(first_line));
        if !is_begun && !signature.is_ok_and(|signature| signature.format == FORMAT) {
            return Err(RecordError::NotAppendable);
        }

        let start = self.file.metadata()?.len().saturating_sub(LONGEST_LINE as u64);
        let mut tail = self.read_from(start)?;
        // A power cut can leave zeros where the last write should be.
        while tail.pop_if(|byte| *byte == 0).is_some() {}
        self.file.set_len(start + tail.len() as u64)?;
        self.file.seek(SeekFrom::End(0))?;
        let mut last_start = tail.len();
        let last_line = tail.split_inclusive(is_line_end).rev().find(|line| {
            last_start -= line.len();
            is_content(line)
        });
        if last_line.is_none_or(is_torn) {
            self.file.set_len(start + last_start as u64)?;
        } else if !tail.ends_with(b"\n") {
            self.file.write_all(b"\n")?;
        }
        Ok(self.file.seek(SeekFrom::End(0))?)
    }

    fn read_from(&mut self, start: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        (&self.file).take(LONGEST_LINE as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The whole text of a games file, for a program without a file system.
pub fn format_games(header: &Header, games: &[GameRecord]) -> Result<String, RecordError> {
    let mut text = serde_json::to_string(&HeaderLine::of(header)).map_err(io::Error::from)?;
    for record in games {
        text.push('\n');
        let line = game_line(record, header.rules())?;
        text += &serde_json::to_string(&line).map_err(io::Error::from)?;
    }
    Ok(text + "\n")
}

fn game_line(record: &GameRecord, rules: Rules) -> Result<GameLine<'_>, RecordError> {
    let seats = rules.seats();
    let fits = record.players().len() == seats && [0, seats].contains(&record.times().len());
    if record.rules() == rules && fits {
        Ok(GameLine::of(record))
    } else {
        Err(RecordError::Mismatch)
    }
}
