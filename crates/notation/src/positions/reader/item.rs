use std::fmt;
use std::sync::OnceLock;

use connect4_rules::{Game, Rules};

use super::{Caption, Cause, Parser, Position};
use crate::positions::text::{excerpt, plain, printable};
use crate::positions::{Format, ParseError, format_position};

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
    input: Box<str>,
    /// The moves as they are printed, unless the input itself is yet to be read.
    moves: Option<Box<str>>,
    is_board: bool,
    settings: (Rules, bool, Option<Format>),
    /// A game takes far more room than its text, so it is made only when it is asked for. For an
    /// easy position that is more work than solving it, so the one thread that reads should not.
    game: OnceLock<Result<Box<Game>, Box<ParseError>>>,
}

impl Entry {
    pub(super) fn new(parser: &Parser, line: usize, input: &str, caption: &Caption) -> Self {
        let is_list = input.len() < parser.rules.cells()
            && input.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b',')
            && parser.format != Some(Format::Fen);
        if !is_list {
            return Self::parsed(parser, line, input, parser.parse_beside(input, caption));
        }
        let (settings, game) = ((parser.rules, parser.zero_based, parser.format), OnceLock::new());
        Self { line, input: input.into(), moves: None, is_board: false, settings, game }
    }

    pub(super) fn parsed(
        parser: &Parser,
        line: usize,
        input: &str,
        it: Result<Position, Cause>,
    ) -> Self {
        let input = input.trim();
        let input =
            if input.len() < MAX_INPUT { printable(input).collect() } else { excerpt(input) };
        let is_board = it.as_ref().is_ok_and(|position| !position.has_move_order);
        let (moves, game) = match it {
            Ok(position) => (Some(format_position(&position.game).into()), OnceLock::new()),
            Err(cause) => (None, Err(Box::new(ParseError(cause))).into()),
        };
        Self {
            line,
            input: input.into(),
            moves,
            is_board,
            settings: (parser.rules, false, None),
            game,
        }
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
        let game = self.game.get_or_init(|| {
            let (rules, zero_based, format) = self.settings;
            let parser = Parser { zero_based, format, ..Parser::new(rules) };
            let position = parser.parse_plain(self.moves.as_ref().unwrap_or(&self.input));
            position.map(|it| Box::new(it.game)).map_err(|cause| Box::new(ParseError(cause)))
        });
        game.as_deref().map_err(Box::as_ref)
    }

    /// Whether the text listed the game's moves. For a board, they are any order that reaches it.
    pub fn has_move_order(&self) -> bool {
        !self.is_board && self.game().is_ok()
    }
}

/// A remark on how a line was read. It prints without the line's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(super) line: usize,
    pub(super) message: String,
}

impl Note {
    /// The number of the line, from 1.
    pub fn line(&self) -> usize {
        self.line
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
        let text = plain(text);
        let text = if text.contains('\n') { &text } else { text.trim() };
        Entry::new(self, 1, text, &Caption::default())
    }
}
