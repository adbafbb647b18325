//! Tells which form a text is in, and hands it to that form's reader.

use connect4_rules::{Column, Game, Rules};

use super::board::{Caption, drawing};
use super::error::Cause;
use super::position::Position;
use super::text::{is_garbled, is_quote, plain};
use super::{Format, Order, ParseError, Parser, fen, link, moves, object, open_spiel};

/// Reads one position in any form, with columns counted from 1. See [`Parser`] for more control.
pub fn parse_position(text: &str, rules: Rules) -> Result<Game, ParseError> {
    Parser::new(rules).parse(text)
}

impl Parser {
    /// Reads the whole of `text` as one position. A board gets a move order that reaches it.
    /// A text with two readings is refused.
    pub fn parse(&self, text: &str) -> Result<Game, ParseError> {
        self.parse_plain(&plain(text)).map(|position| position.game).map_err(ParseError)
    }

    /// Reads one column of the board, as a number or a letter.
    pub fn parse_column(&self, text: &str) -> Option<Column> {
        moves::column(self, plain(text).trim())
    }

    /// Whether `text` is a position, though it may leave open whose turn it is or which way is up.
    #[cfg(feature = "std")]
    pub(super) fn recognises(&self, text: &str) -> bool {
        self.parse_plain(text).err().is_none_or(|cause| cause.is_doubt())
    }

    pub(super) fn parse_plain(&self, text: &str) -> Result<Position, Cause> {
        self.parse_beside(text, &Caption::default())
    }

    pub(super) fn parse_beside(&self, padded: &str, caption: &Caption) -> Result<Position, Cause> {
        let text = padded.trim_matches(|c: char| c.is_whitespace() || is_quote(c));
        if text.is_empty() || text.eq_ignore_ascii_case("start") {
            return Ok(Position::listed(Game::new(self.rules)));
        }
        // The white space around a drawing may be blank cells.
        let drawn = if text.len() == padded.trim().len() { padded } else { text };
        let board = |usual| drawing::parse(self, drawn, usual, caption);
        match self.format {
            None | Some(Format::Kaggle) if object::resembles(text) => object::parse(self, text),
            _ if is_garbled(text) => Err(Cause::NotUnicode),
            Some(Format::Digits | Format::Numbers | Format::Letters | Format::Moves) => {
                moves::parse(self, text)
            }
            Some(Format::Link) => link::parse(self.rules, text),
            Some(Format::Board | Format::Kaggle) => board(None),
            Some(Format::Uci) => board(Some(Order::ColumnsUp)),
            Some(Format::Fen) => fen::parse(self, text),
            None if drawn.contains('\n') && drawing::resembles(self.rules, drawn) => board(None),
            // A line that is a legal list of moves is never anything else.
            None => moves::parse(self, text).or_else(|cause| match text {
                _ if link::is_link(text) => link::parse(self.rules, text),
                _ if open_spiel::resembles(text) => open_spiel::parse(self.rules, text),
                _ if fen::resembles(self.rules, text) => fen::parse(self, text),
                _ if drawing::resembles(self.rules, text) => board(None),
                _ => Err(cause),
            }),
        }
    }
}
