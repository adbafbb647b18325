use alloc::string::String;
use core::fmt;
use core::str::FromStr;

/// A way to write a position, for when a [`Parser`](super::Parser) is to accept no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A digit for each move: `4453`.
    Digits,
    /// Separated numbers: `4 4 5 3`, `4,4,5,3`, `4-4-5-3` or `[4, 4, 5, 3]`.
    Numbers,
    /// Letters or squares: `ddec` or `d1 d2 e1 c1`.
    Letters,
    /// Anything with `?pos=4453`.
    Link,
    /// A drawn board, top row first.
    Board,
    /// A JSON list of cells, top row first, or an object that has one as `board`.
    Kaggle,
    /// A row of the UCI data set: `b`, `x` or `o` for each cell, column by column from the bottom.
    Uci,
    /// A board as UGI hosts write it: `7/7/7/7/7/3ry2 r 1`.
    Fen,
    /// Moves alone, however they are grouped, and no label after them: `44 53 2` or `dd ec`.
    Moves,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = {
        use Format::*;
        &[Digits, Numbers, Letters, Link, Board, Kaggle, Uci, Fen, Moves]
    };

    /// The name that the format prints as and is parsed from.
    pub const fn name(self) -> &'static str {
        ["digits", "numbers", "letters", "link", "board", "kaggle", "uci", "fen", "moves"]
            [self as usize]
    }
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no format {0:?}")]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let known = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownFormat(name.into()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
