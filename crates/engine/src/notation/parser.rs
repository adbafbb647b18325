use arrayvec::ArrayString;

use super::error::Cause;
use super::grid::Order;
use super::position::Position;
use super::text::{is_quote, plain};
use super::{Format, ParseError, drawing, fen, link, moves, object, open_spiel, uci};
use crate::{Column, Game, Rules};

/// Reads one position in any form, with columns counted from 1. See [`Parser`] for more control.
pub fn parse_position(text: &str, rules: Rules) -> Result<Game, ParseError> {
    Parser::new(rules).parse(text)
}

/// Reads positions by one set of rules.
///
/// ```
/// use connect4_engine::Rules;
/// use connect4_engine::notation::{Parser, format_position};
///
/// let parser = Parser::new(Rules::STANDARD).with_zero_based(true);
/// assert_eq!(format_position(&parser.parse("3342")?), "4453");
/// # Ok::<(), connect4_engine::notation::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parser {
    pub(super) rules: Rules,
    pub(super) zero_based: bool,
    pub(super) format: Option<Format>,
    pub(super) field: Option<Name>,
    pub(super) first: Option<Name>,
}

/// It is held in place, so that a parser can be copied.
type Name = ArrayString<80>;

fn name(text: &str) -> Result<Option<Name>, ParseError> {
    let too_long = |_| ParseError(Cause::NameTooLong(Name::new().capacity()));
    Name::from(plain(text).trim()).map(Some).map_err(too_long)
}

impl Parser {
    /// A parser that counts columns from 1 and recognises every form.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, zero_based: false, format: None, field: None, first: None }
    }

    /// Counts column numbers from 0, except in links.
    #[must_use]
    pub const fn with_zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// Accepts only `format`, and `start`.
    #[must_use]
    pub const fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Takes positions from the column of a table that has this heading or this number, from 1,
    /// and from this key of an object. It fails if `field` is longer than 80 bytes.
    pub fn with_field(self, field: &str) -> Result<Self, ParseError> {
        Ok(Self { field: name(field)?, ..self })
    }

    /// Takes `disc`, such as `o`, `-1`, `blue` or `🔵`, to have moved first on a drawn board.
    /// It fails if `disc` is longer than 80 bytes.
    pub fn with_first(self, disc: &str) -> Result<Self, ParseError> {
        Ok(Self { first: name(disc)?, ..self })
    }

    /// The rules that positions are played out by.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Reads the whole of `text` as one position. A board gets a move order that reaches it.
    ///
    /// To hear of what had to be assumed, use `parse_entry` instead.
    pub fn parse(&self, text: &str) -> Result<Game, ParseError> {
        self.parse_plain(&plain(text)).map(|position| position.game).map_err(ParseError)
    }

    /// Reads one column of the board, as a number or a letter.
    pub fn parse_column(&self, text: &str) -> Option<Column> {
        moves::column(self, plain(text).trim())
    }

    pub(super) fn parse_plain(&self, padded: &str) -> Result<Position, Cause> {
        let text = padded.trim_matches(|c: char| c.is_whitespace() || is_quote(c));
        if text.is_empty() || text.eq_ignore_ascii_case("start") {
            return Ok(Position::listed(Game::new(self.rules)));
        }
        // The white space around a drawing may be blank cells.
        let drawn = || {
            drawing::parse(
                self,
                if text.len() == padded.trim().len() { padded } else { text },
                Order::RowsDown,
            )
        };
        match self.format {
            Some(Format::Digits | Format::Numbers | Format::Letters) => moves::parse(self, text),
            Some(Format::Link) => link::parse(self.rules, text),
            Some(Format::Kaggle) if object::resembles(text) => object::parse(self, text),
            Some(Format::Board | Format::Kaggle) => drawn(),
            Some(Format::Uci) => uci::parse(self, text),
            Some(Format::Fen) => fen::parse(self, text),
            None if object::resembles(text) => object::parse(self, text),
            // A legal list of moves is never anything else, unless it is a board on several lines.
            None if text.contains('\n') => drawn().or_else(|_| self.guess(text, drawn)),
            None => self.guess(text, drawn),
        }
    }

    fn guess(
        &self,
        text: &str,
        drawn: impl Fn() -> Result<Position, Cause>,
    ) -> Result<Position, Cause> {
        moves::parse(self, text).or_else(|cause| {
            if link::is_link(text) {
                link::parse(self.rules, text)
            } else if open_spiel::resembles(text) {
                open_spiel::parse(self.rules, text)
            } else if uci::resembles(self.rules, text) {
                uci::parse(self, text)
            } else if fen::resembles(self.rules, text) {
                fen::parse(self, text)
            } else if drawing::resembles(self.rules, text) {
                drawn()
            } else {
                Err(cause)
            }
        })
    }
}
