use connect4_rules::Rules;

/// The order in which a text lists the cells of a board. Each row runs from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Row by row from the top, as a board is drawn.
    RowsDown,
    /// Row by row from the bottom.
    RowsUp,
    /// Column by column, each from the bottom.
    ColumnsUp,
    /// Column by column, each from the top.
    ColumnsDown,
}

impl Order {
    /// Every order.
    pub const ALL: [Self; 4] = [Self::RowsDown, Self::RowsUp, Self::ColumnsUp, Self::ColumnsDown];

    /// The order's name, such as `rows-down`.
    pub const fn name(self) -> &'static str {
        ["rows-down", "rows-up", "columns-up", "columns-down"][self as usize]
    }

    pub(super) const fn is_by_rows(self) -> bool {
        matches!(self, Self::RowsDown | Self::RowsUp)
    }

    /// Where the cell stands in the list; `row` counts from the bottom.
    pub(super) const fn place(self, rules: Rules, column: usize, row: usize) -> usize {
        let from_top = rules.rows() - 1 - row;
        match self {
            Self::RowsDown => from_top * rules.columns() + column,
            Self::RowsUp => row * rules.columns() + column,
            Self::ColumnsUp => column * rules.rows() + row,
            Self::ColumnsDown => column * rules.rows() + from_top,
        }
    }
}
