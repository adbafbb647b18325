//! Positions from a file or a pipe, as editors, spreadsheets and other programs write them.

mod block;
mod cells;
mod header;
mod item;
mod label;
mod lines;
mod scanner;
mod table;

use std::io::{self, Read};

pub use item::{Entry, Item, Note};

use self::lines::Splitter;
use self::scanner::Scanner;
use super::Parser;
use crate::encoding::{CHUNK, PlainText};

/// Why a [`Reader`] could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input has text, but no position.
    #[error("the input has no position")]
    NoPosition,
}

/// Reads a position from each line, or one from each drawn board, in bounded memory.
///
/// It yields a line's position as soon as the line is complete, so it can serve a program that
/// waits for an answer. A bad line is an [`Entry`] too, and reading goes on after it.
///
/// ```
/// use connect4_engine::Rules;
/// use connect4_engine::notation::{Item, Parser, Reader};
///
/// let input = "score;moves\r\n-2;4453\r\n0;1111111\r\n";
/// let mut plies = Vec::new();
/// for item in Reader::new(Parser::new(Rules::STANDARD), input.as_bytes()) {
///     if let Item::Entry(entry) = item? {
///         plies.push(entry.game().ok().map(|game| game.ply()));
///     }
/// }
/// assert_eq!(plies, [Some(4), None]);
/// # Ok::<(), connect4_engine::notation::ReadError>(())
/// ```
pub struct Reader<R> {
    /// Dropped at its end.
    input: Option<PlainText<R>>,
    lines: Splitter,
    scanner: Scanner,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(parser: Parser, input: R) -> Self {
        let input = Some(PlainText::new(input));
        Self { input, lines: Splitter::default(), scanner: Scanner::new(parser) }
    }

    /// Whether the next item is at hand. If not, the reader may wait for input, so this is the
    /// moment to flush the answers so far.
    pub fn is_ready(&self) -> bool {
        !self.scanner.items.is_empty()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.scanner.items.is_empty() {
            let Some(input) = &mut self.input else {
                return self.scanner.take_lack_of_positions().then_some(Err(ReadError::NoPosition));
            };
            // The positions of one read are all held at once, so its size bounds the memory.
            let mut chunk = [0; CHUNK];
            match input.read(&mut chunk) {
                Ok(0) => {
                    self.input = None;
                    self.lines.push(b"\n", |line| self.scanner.push(line));
                    self.scanner.finish();
                }
                Ok(length) => {
                    self.lines.push(&chunk[..length], |line| self.scanner.push(line));
                    if !self.lines.is_in_line() && input.has_paused() {
                        self.scanner.pause();
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.input = None;
                    self.scanner.take_lack_of_positions();
                    return Some(Err(error.into()));
                }
            }
        }
        self.scanner.items.pop_front().map(Ok)
    }
}
