use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use connect4_rules::Rules;
use serde_json::Value;

use super::lines::{FORMAT, GameLine, HEADER_START, HeaderLine, Signature, VERSION};
use super::{GameRecord, Header, RecordError, kaggle};
use crate::encoding::{Text, UNREADABLE};

pub(super) const LONGEST_LINE: usize = 1 << 20;
const LARGEST_REPLAY: u64 = 64 << 20;

/// Reads a games file a line at a time, or the one game of a Kaggle replay.
///
/// Files may be joined end to end: a header among the games governs those after it. A last line
/// that was cut short is no error, and [`Reader::torn_line`] tells of it. The first error ends
/// the reading.
pub struct Reader {
    input: BufReader<Text<Box<dyn Read + Send>>>,
    header: Header,
    header_line: u64,
    replay: Option<GameRecord>,
    text: Vec<u8>,
    line: u64,
    torn_line: Option<u64>,
}

impl Reader {
    /// Opens a file, and reads its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordError> {
        Self::new(File::open(path)?)
    }

    /// Reads the header from `input`.
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, RecordError> {
        let mut reader = Self {
            input: BufReader::new(Text::new(Box::new(input))),
            header: Header::new(Rules::STANDARD),
            header_line: 0,
            replay: None,
            text: Vec::new(),
            line: 0,
            torn_line: None,
        };
        reader.next_line()?;
        if reader.text.len() > LONGEST_LINE && line_text(&reader.text).contains(FORMAT) {
            return Err(reader.damaged("a header may have 1 MiB at most".to_owned()));
        }
        if reader.text.contains(&0) && line_text(&reader.text).contains(FORMAT) {
            return Err(reader.damaged("the text has zero bytes: save it as UTF-8".to_owned()));
        }
        if !reader.take_header()? {
            (&mut reader.input).take(LARGEST_REPLAY).read_to_end(&mut reader.text)?;
            let (header, game) = match kaggle::read(&reader.text) {
                Err(RecordError::UnknownFormat) if has_misplaced_header(&reader.text) => {
                    let cause =
                        "a games file starts with its header, and has one JSON object a line";
                    return Err(reader.damaged(cause.to_owned()));
                }
                replay => replay?,
            };
            reader.check_names(header.players())?;
            (reader.header, reader.replay) = (header, Some(game));
        }
        Ok(reader)
    }

    /// The header of the game read last, or of the first game.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The number of that header's line, which tells the parts of a joined file apart. It is 0
    /// for a replay.
    pub fn header_line(&self) -> u64 {
        self.header_line
    }

    /// The number of a last line that was cut short and left out, once the games are read.
    pub fn torn_line(&self) -> Option<u64> {
        self.torn_line
    }

    /// Refuses a name that was saved in a code page, since it would count as another player's.
    fn check_names(&self, names: &[String]) -> Result<(), RecordError> {
        match names.iter().find(|name| name.contains(UNREADABLE)) {
            Some(name) if !self.input.get_ref().is_unicode() => Err(self
                .damaged(format!("the name {name:?} is not in Unicode: save the file as UTF-8"))),
            _ => Ok(()),
        }
    }

    /// Reads the next line that is not blank or a comment, and says whether there is one.
    fn next_line(&mut self) -> io::Result<bool> {
        loop {
            self.text.clear();
            self.line += 1;
            let mut limited = (&mut self.input).take(LONGEST_LINE as u64 + 1);
            if limited.read_until(b'\n', &mut self.text)? == 0 {
                return Ok(false);
            }
            if self.text.len() > LONGEST_LINE {
                return Ok(true);
            }
            self.text.drain(..self.text.len() - unmarked(&self.text).len());
            // A power cut can leave zeros where the last write should be.
            while self.text.pop_if(|byte| *byte == 0).is_some() {}
            if is_content(&self.text) {
                return Ok(true);
            }
        }
    }

    /// Makes the current line the header, if it is one.
    fn take_header(&mut self) -> Result<bool, RecordError> {
        match serde_json::from_slice(&self.text) {
            Ok(Signature { format, version: VERSION }) if format == FORMAT => {}
            Ok(Signature { format, version }) if format == FORMAT => {
                return Err(RecordError::Version(version));
            }
            Err(error) if self.text.ends_with(b"\n") && self.text.starts_with(HEADER_START) => {
                return Err(self.damaged(plainly(&error)));
            }
            _ => return Ok(false),
        }
        let line: HeaderLine =
            serde_json::from_slice(&self.text).map_err(|error| self.damaged(plainly(&error)))?;
        let header = line.check().map_err(|error| self.damaged(error.to_string()))?;
        self.check_names(header.players())?;
        (self.header, self.header_line) = (header, self.line);
        Ok(true)
    }

    fn next_game(&mut self) -> Result<Option<GameRecord>, RecordError> {
        while self.next_line()? {
            if self.text.len() > LONGEST_LINE {
                return Err(self.damaged("a line may have 1 MiB at most".to_owned()));
            }
            let error = match serde_json::from_slice::<GameLine>(&self.text) {
                Ok(line) => {
                    let game =
                        line.check(self.header.rules).map_err(|cause| self.damaged(cause))?;
                    self.check_names(game.players())?;
                    return Ok(Some(game));
                }
                Err(error) => error,
            };
            if self.take_header()? {
                continue;
            }
            let (line, damaged) = (self.line, self.damaged(plainly(&error)));
            if !is_torn(&self.text) || self.next_line()? {
                return Err(damaged);
            }
            self.torn_line = Some(line);
        }
        Ok(None)
    }

    fn damaged(&self, cause: String) -> RecordError {
        RecordError::Line { line: self.line, cause }
    }
}

impl Iterator for Reader {
    type Item = Result<GameRecord, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.replay.take().map(Ok).or_else(|| self.next_game().transpose());
        if let Some(Err(_)) = next {
            self.input = BufReader::new(Text::new(Box::new(io::empty())));
        }
        next
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("header", &self.header).finish_non_exhaustive()
    }
}

/// Without byte-order marks, which any line may start with once files are joined.
pub(super) fn unmarked(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix("\u{feff}".as_bytes()) {
        line = rest;
    }
    line
}

/// Without the zeros that a power cut can leave.
fn line_text(line: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(line);
    if line.contains(&0) { text.replace('\0', "").into() } else { text }
}

/// People leave comments in files, and copy the fence of a Markdown block along with it.
pub(super) fn is_content(line: &[u8]) -> bool {
    let line = line_text(unmarked(line));
    let line = line.trim_ascii();
    !(line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark)))
}

/// Whether `text`, whose first line is no header, is a games file that was sorted or reformatted.
fn has_misplaced_header(text: &[u8]) -> bool {
    text.contains(&b'\n') && line_text(text).contains(&format!("\"{FORMAT}\""))
}

/// Whether `line`, the last of a file, is what a write that was cut short leaves: the start of a
/// JSON value, and after a power cut perhaps zeros.
pub(super) fn is_torn(line: &[u8]) -> bool {
    let written = line_text(unmarked(line));
    serde_json::from_str::<Value>(written.trim_ascii()).is_err_and(|error| error.is_eof())
}

/// The error without its place, which counts lines from the start of this one.
fn plainly(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    if error.is_data() { cause.to_owned() } else { format!("this is not valid JSON: {cause}") }
}
