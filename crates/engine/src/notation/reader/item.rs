use std::fmt;
use std::sync::OnceLock;

use crate::notation::error::Cause;
use crate::notation::position::Position;
use crate::notation::text::{excerpt, plain, printable};
use crate::notation::{Format, ParseError, Parser, Remedy};
use crate::{Column, Game, Rules};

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
    rules: Rules,
    source: Source,
    doubt: Option<Box<Note>>,
    /// A game takes far more room than its text, so it is made only when it is asked for.
    game: OnceLock<Result<Box<Game>, Box<ParseError>>>,
}

#[derive(Clone, Debug)]
enum Source {
    /// The input, which is too short for a board. It is played out by whichever thread first asks
    /// for the game. For an easy position that is more work than solving it, so the one thread
    /// that reads should not do it all.
    Unread {
        zero_based: bool,
        format: Option<Format>,
    },
    Read {
        moves: Box<[Column]>,
        has_move_order: bool,
    },
}

impl Entry {
    pub(super) fn new(parser: &Parser, line: usize, input: &str) -> Self {
        let &Parser { rules, zero_based, format, .. } = parser;
        let is_list = input.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b',')
            && input.bytes().filter(|&byte| byte != b',').count() < rules.cells()
            && input.len() < MAX_INPUT
            && format != Some(Format::Fen);
        if !is_list {
            return Self::parsed(rules, line, input.trim(), parser.parse_plain(input));
        }
        let source = Source::Unread { zero_based, format };
        Self { line, input: input.into(), rules, source, doubt: None, game: OnceLock::new() }
    }

    pub(super) fn parsed(
        rules: Rules,
        line: usize,
        input: &str,
        position: Result<Position, Cause>,
    ) -> Self {
        let input =
            if input.len() < MAX_INPUT { printable(input).collect() } else { excerpt(input) };
        let (moves, has_move_order, doubt, game) = match position {
            Ok(it) => (it.game.moves().into(), it.has_move_order, it.doubt, OnceLock::new()),
            Err(cause) => (Box::default(), false, None, Err(Box::new(ParseError(cause))).into()),
        };
        let doubt = doubt.map(|(message, remedy)| Box::new(Note { line, message, remedy }));
        Self {
            line,
            input: input.into(),
            rules,
            source: Source::Read { moves, has_move_order },
            doubt,
            game,
        }
    }

    fn play(&self) -> Result<Game, Cause> {
        match self.source {
            Source::Unread { zero_based, format } => {
                let parser = Parser { zero_based, format, ..Parser::new(self.rules) };
                parser.parse_plain(&self.input).map(|position| position.game)
            }
            Source::Read { ref moves, .. } => {
                Game::from_moves(self.rules, moves.iter().copied()).map_err(|_| Cause::Unreachable)
            }
        }
    }

    /// Whether there is a game, without keeping it.
    pub(super) fn is_position(&self) -> bool {
        self.game.get().map_or_else(|| self.play().is_ok(), Result::is_ok)
    }

    pub(super) fn take_doubt(&mut self) -> Option<Note> {
        self.doubt.take().map(|note| *note)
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
        let game = self
            .game
            .get_or_init(|| self.play().map(Box::new).map_err(|cause| Box::new(ParseError(cause))));
        game.as_deref().map_err(Box::as_ref)
    }

    /// Whether the text listed the game's moves. For a board, they are any order that reaches it.
    pub fn has_move_order(&self) -> bool {
        match self.source {
            Source::Unread { .. } => self.game().is_ok(),
            Source::Read { has_move_order, .. } => has_move_order,
        }
    }

    /// What [`Parser::parse_entry`] had to assume, such as who moved first. A
    /// [`Reader`](super::Reader) gives that as an item of its own instead.
    pub fn doubt(&self) -> Option<&Note> {
        self.doubt.as_deref()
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
        let text = plain(text);
        Entry::new(self, 1, if text.contains('\n') { &text } else { text.trim() })
    }
}
