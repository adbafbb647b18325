use std::fmt;
use std::sync::OnceLock;

use crate::notation::error::Cause;
use crate::notation::position::Position;
use crate::notation::text::{excerpt, plain, printable};
use crate::notation::{ParseError, Parser, Remedy};
use crate::{Game, Rules};

/// What a [`Reader`](super::Reader) finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// A position, or a line that should have been one.
    Entry(Entry),
    /// Something that the user should hear of, such as a skipped title.
    Note(Note),
}

/// Room for the longest game, with a comma and a space after each move.
const MAX_INPUT: usize = 4 * Rules::MAX_SIDE * Rules::MAX_SIDE;

/// A position of the input, or the reason why a line has none.
#[derive(Clone, Debug)]
pub struct Entry {
    line: usize,
    input: String,
    parser: Parser,
    position: OnceLock<Result<Box<Position>, ParseError>>,
}

impl Entry {
    /// The moves are played out by whichever thread first asks for the game. For an easy position
    /// that is more work than solving it, so the one thread that reads should not do it all.
    pub(super) fn new(parser: Parser, line: usize, input: &str) -> Self {
        if input.len() < MAX_INPUT && input.bytes().all(|byte| byte.is_ascii_graphic()) {
            Self { line, input: input.into(), parser, position: OnceLock::new() }
        } else {
            Self::parsed(parser, line, input, parser.parse_plain(input))
        }
    }

    pub(super) fn parsed(
        parser: Parser,
        line: usize,
        input: &str,
        position: Result<Position, Cause>,
    ) -> Self {
        let input =
            if input.len() < MAX_INPUT { printable(input).collect() } else { excerpt(input) };
        Self { line, input, parser, position: position.map(Box::new).map_err(ParseError).into() }
    }

    fn position(&self) -> &Result<Box<Position>, ParseError> {
        self.position
            .get_or_init(|| self.parser.parse_plain(&self.input).map(Box::new).map_err(ParseError))
    }

    /// The number of the line, or of a drawing's first line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The text that was read, without its label: on one line, and cut short if it is very long.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The position.
    pub fn game(&self) -> Result<&Game, &ParseError> {
        self.position().as_ref().map(|position| &position.game)
    }

    /// Whether the text listed the game's moves. For a board, they are any order that reaches it.
    pub fn has_move_order(&self) -> bool {
        self.position().as_ref().is_ok_and(|position| position.has_move_order)
    }
}

/// A remark on how a line was read. It prints without the line's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(super) line: usize,
    pub(super) message: String,
    pub(super) remedy: Option<Remedy>,
}

impl Note {
    /// The number of the line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The setting that settles the doubt, if the note has one.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Parser {
    /// Reads the whole of `text`, such as a program's argument, as an entry of line 1.
    pub fn parse_entry(&self, text: &str) -> Entry {
        Entry::new(*self, 1, plain(text).trim())
    }
}
