//! Positions from a file or a pipe, as editors, spreadsheets and other programs write them.
//!
//! The bytes become `lines`. Their start decides the `layout`, once: a `list`, a `table`, or
//! `blocks` of several lines. The layout cuts the lines into pieces, and the `survey` of the first
//! pieces settles, or refuses, each piece that has two readings by itself. No step looks at when
//! the bytes arrive.

mod blocks;
mod collection;
mod columns;
mod extent;
mod item;
mod label;
mod layout;
mod lines;
mod list;
mod piece;
mod rows;
mod survey;
mod table;

use std::collections::VecDeque;
use std::io::{self, Read};

pub use item::{Entry, Item, Note};

use self::layout::Layout;
use self::lines::{Line, Lines};
use self::piece::{Kind, Piece};
use self::survey::Survey;
use super::Parser;
use super::board::{Caption, drawing, marks};
use super::error::Cause;
use super::position::Position;

/// How many lines, rows or positions at the start of an input decide how all of it is read.
const SAMPLE: usize = 100;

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
    /// The input has nothing but blank lines and comments.
    #[error("the input is empty: it has no positions")]
    Empty,
}

/// Reads the positions of a list, a table or drawn boards, in bounded memory.
///
/// A bad line is an [`Entry`] too, and reading goes on after it.
///
/// ```
/// use connect4_engine::Rules;
/// use connect4_engine::notation::{Item, Parser, Reader};
///
/// let input = "score;moves\r\n-2;4453\r\n0;1111111\r\n";
/// let mut plies = Vec::new();
/// for item in Reader::of_file(Parser::new(Rules::STANDARD), input.as_bytes()) {
///     if let Item::Entry(entry) = item? {
///         plies.push(entry.game().ok().map(|game| game.ply()));
///     }
/// }
/// assert_eq!(plies, [Some(4), None]);
/// # Ok::<(), connect4_engine::notation::ReadError>(())
/// ```
pub struct Reader<R> {
    parser: Parser,
    lines: Lines<R>,
    layout: Option<Layout>,
    survey: Survey,
    items: VecDeque<Item>,
    /// The error to end with, as long as no entry has come.
    lack: Option<ReadError>,
}

impl<R: Read> Reader<R> {
    /// A reader for a pipe. It yields a line's position as soon as the line is complete, so it can
    /// serve a program that waits for an answer. Only earlier lines can settle a line's doubt.
    pub fn new(parser: Parser, input: R) -> Self {
        let (lines, survey, lack) = (Lines::new(input), Survey::default(), Some(ReadError::Empty));
        Self { parser, lines, layout: None, survey, items: VecDeque::new(), lack }
    }

    /// A reader for input that nobody is waiting on. It looks at the first 100 positions before
    /// it yields one.
    pub fn of_file(parser: Parser, input: R) -> Self {
        let mut reader = Self::new(parser, input);
        reader.lines.may_wait = true;
        reader
    }

    /// Whether the next item is at hand. If not, the reader may wait for input, so this is the
    /// moment to flush the answers so far.
    pub fn is_ready(&self) -> bool {
        !self.items.is_empty()
    }

    /// The next pieces: of one line, row or block in a pipe, and enough for a sample in a file.
    fn pieces(&mut self) -> Vec<Piece> {
        let (lines, mut pieces) = (&mut self.lines, Vec::new());
        if self.layout.is_none() {
            match Layout::of(&mut self.parser, lines, &mut pieces) {
                Ok(layout) => self.layout = Some(layout),
                Err(refusal) => {
                    return Vec::from_iter(lines.close().map(|it| Piece::fault(&it, refusal)));
                }
            }
        }
        while let Some(layout) = &mut self.layout
            && pieces.len() < SAMPLE
            && lines.peek(0).is_some()
        {
            // A failure of the input may have cut the piece short.
            let piece = layout.read(&self.parser, lines).filter(|_| lines.failure.is_none());
            match piece.as_ref().and_then(|piece| collection::items(&self.parser, piece)) {
                Some(items) => pieces.extend(items),
                None => pieces.extend(piece),
            }
            if !lines.may_wait {
                break;
            }
        }
        pieces
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        // Lines that have arrived are read together, to be answered together.
        let goes_by_line = |layout: &Option<_>| !matches!(layout, Some(Layout::Blocks(_)));
        let is_drained = self.items.is_empty();
        while self.items.is_empty() && self.lines.peek(0).is_some()
            || is_drained
                && goes_by_line(&self.layout)
                && self.items.len() < 10 * SAMPLE
                && self.lines.is_at_hand()
        {
            let pieces = self.pieces();
            self.survey.learn(&mut self.parser, &pieces, self.lines.may_wait);
            self.items.extend(pieces.into_iter().map(|it| self.survey.item(&self.parser, it)));
        }
        let Some(item) = self.items.pop_front() else {
            return self.lines.failure.take().map(ReadError::Io).or(self.lack.take()).map(Err);
        };
        let is_note = matches!(item, Item::Note(_));
        self.lack = self.lack.take().filter(|_| is_note).map(|_| ReadError::NoPosition);
        Some(Ok(item))
    }
}
