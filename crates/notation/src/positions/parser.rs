use arrayvec::ArrayString;
use connect4_rules::Rules;

use super::error::Cause;
use super::text::plain;
use super::{Format, Order, ParseError};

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
    pub(super) order: Option<Order>,
    /// Other boards of the input stand the usual way, so a disc that floats is a slip.
    pub(super) keeps_usual_order: bool,
    /// Other boards of the input were begun by `o`, so `x` may not have begun this one.
    pub(super) doubts_custom: bool,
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
        Self {
            rules,
            zero_based: false,
            format: None,
            field: None,
            first: None,
            order: None,
            keeps_usual_order: false,
            doubts_custom: false,
        }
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

    /// Takes `disc`, such as `o`, `-1`, `blue` or `🔵`, to have moved first on a board where the
    /// counts of discs do not tell. It fails if `disc` is longer than 80 bytes.
    pub fn with_first(self, disc: &str) -> Result<Self, ParseError> {
        Ok(Self { first: name(disc)?, ..self })
    }

    /// Takes the cells of a board to be listed in `order`.
    #[must_use]
    pub const fn with_order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// The rules that positions are played out by.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether a number is so small that it could be the length of a game.
    pub(super) fn could_count_moves(&self, number: usize) -> bool {
        number <= self.rules.cells()
    }
}
