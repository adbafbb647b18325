use super::Format;

/// The setting that would put an error right, or settle a doubt.
///
/// A message states only the cause. Each front end words the remedy in its own terms: as a flag,
/// an argument or a check box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Count columns from 0, with [`Parser::with_zero_based`](super::Parser::with_zero_based).
    ZeroBased,
    /// Count columns from 0, and read each digit as a move although the board is wide.
    ZeroBasedDigits,
    /// Name the form, with [`Parser::with_format`](super::Parser::with_format).
    Format(Format),
    /// Name a table's column, with [`Parser::with_field`](super::Parser::with_field).
    Field,
    /// Name the disc that moved first, with [`Parser::with_first`](super::Parser::with_first).
    First,
    /// Name the order of a board's cells, with [`Parser::with_order`](super::Parser::with_order).
    Order,
    /// Say that a line is all moves, with [`Format::Moves`], or that its position is in field 1.
    MovesOrLabel,
    /// Say that the lines are one board, with [`Format::Board`], or each a list of [`Format::Moves`].
    BoardOrMoves,
    /// Play on a board of this size.
    Size {
        /// The number of columns.
        columns: usize,
        /// The number of rows.
        rows: usize,
    },
    /// Play for lines of this length.
    Connect(usize),
    /// Play with this many players.
    Seats(usize),
}
