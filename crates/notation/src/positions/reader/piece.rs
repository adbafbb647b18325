use super::{Caption, Cause, Line};
use crate::positions::text::excerpt;

/// A part of the input that gets one item.
pub struct Piece {
    pub line: usize,
    pub text: String,
    /// What followed the position on its line.
    pub label: String,
    pub caption: Caption,
    pub kind: Kind,
}

/// What the text of a piece is, and what its line shows about the other lines.
#[derive(Clone, PartialEq)]
pub enum Kind {
    Position,
    /// Three or more separate moves, with nothing after them: `4 4 5 3`.
    Run,
    /// A position and its label: `13712 3`.
    Labelled,
    /// The same, on a line that is like a run but for one number: `4 4 5 -2` or `13712 4 2`.
    LabelledLikeRun,
    /// The label may be more moves, or the real position: `7 2` or `1523 4453`.
    Doubtful {
        is_score: bool,
    },
    Fault(Cause),
    /// A message for the user.
    Note,
}

impl Piece {
    pub fn new(line: usize, text: impl Into<String>, kind: Kind) -> Self {
        Self { line, text: text.into(), label: String::new(), caption: Caption::default(), kind }
    }

    pub fn fault(line: &Line, cause: Cause) -> Self {
        let cause = if line.is_cut { Cause::LineTooLong } else { cause };
        Self::new(line.number, line.text.trim(), Kind::Fault(cause))
    }

    /// The note for a title.
    pub fn skipped(line: &Line) -> Self {
        let message = format!("skipped {:?}, which is not a position", excerpt(line.text.trim()));
        Self::new(line.number, message, Kind::Note)
    }
}
