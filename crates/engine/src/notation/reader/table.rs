//! Which cells of a table hold the positions, judged by its header and its first rows.

use std::cmp::Reverse;

use super::cells::{cells, filled_width};
use super::header::{self, Header, MAX_COLUMNS};
use super::label;
use crate::notation::error::Cause;
use crate::notation::grid::{self, Order};
use crate::notation::position::Position;
use crate::notation::text::excerpt;
use crate::notation::{Parser, marks};

/// A number in a table seldom passes for this many moves.
const LONG: usize = 4;

/// How the rows of a table are laid out.
pub(super) struct Table {
    pub separator: char,
    pub width: usize,
    /// The column with the positions, or with the first cell of a board.
    column: usize,
    /// Set if each cell of the board has a column of its own.
    order: Option<Order>,
    /// The column's heading or number, for messages.
    name: String,
}

/// What a row holds.
pub(super) enum Content<'t> {
    Text(&'t str),
    Board(Box<Result<Position, Cause>>),
}

impl Table {
    /// The table that starts with `rows`, or `None` if they are plain lines.
    pub fn of(
        parser: &Parser,
        header: Option<&Header>,
        rows: &[&str],
    ) -> Result<Option<Self>, Cause> {
        let fits = |header: &&Header| {
            let is_too_long = filled_width(rows[0], header.separator) > header.headings.len();
            cells(rows[0], header.separator).nth(1).is_some()
                && (!is_too_long || header.named > Some(0))
        };
        if let Some(header) = header.filter(fits) {
            return Sample::new(parser, Some(header), header.separator, rows)
                .headed(header)
                .map(Some);
        }
        let samples =
            ['\t', ';', '|', ',', ' '].into_iter().map(|it| Sample::new(parser, None, it, rows));
        let mut samples = samples.filter(|sample| sample.rows[0].len() > 1);
        match parser.field.filter(|_| !rows[0].trim_start().starts_with('{')) {
            Some(field) => match samples.find_map(|sample| sample.by_number(&field)) {
                None if &field != "1" && header.is_none_or(|it| it.named.is_none()) => {
                    Err(Cause::NoSuchField(excerpt(&field)))
                }
                table => Ok(table),
            },
            None => samples.find_map(|sample| sample.headless(rows[0]).transpose()).transpose(),
        }
    }

    /// Which cells are read, in words.
    pub fn description(&self, parser: &Parser) -> String {
        match self.order {
            Some(order) => {
                let (count, order) = (parser.rules.cells(), order.description());
                format!("the {count} cells from column {} on as a board, {order}", self.name)
            }
            None => format!("column {}", self.name),
        }
    }

    pub fn read<'t>(&self, parser: &Parser, row: &'t str) -> Result<Content<'t>, Cause> {
        let found = filled_width(row, self.separator);
        if found > self.width {
            return Err(Cause::RowTooLong { expected: self.width, found });
        }
        let mut cells = cells(row, self.separator).skip(self.column);
        if let Some(order) = self.order {
            let cells: Vec<_> = cells.take(parser.rules.cells()).collect();
            return Ok(Content::Board(Box::new(board(parser, &cells, order))));
        }
        let cell = cells.next().filter(|cell| !cell.is_empty());
        cell.map(Content::Text).ok_or_else(|| Cause::EmptyCell(self.name.clone()))
    }
}

/// Whether a cell after the first holds a position, so that `line` is neither title nor header.
pub(super) fn has_position(parser: &Parser, line: &str) -> bool {
    ['\t', ';', '|', ','].into_iter().any(|separator| {
        let sample = Sample::new(parser, None, separator, &[line]);
        (1..sample.width).any(|column| {
            sample.moves(column) >= Some(LONG)
                && !sample.rows[0][column].starts_with(char::is_alphabetic)
        }) || sample.width > 1 && sample.boards(0..sample.width).is_some()
    })
}

fn board(parser: &Parser, cells: &[&str], order: Order) -> Result<Position, Cause> {
    let (expected, found) = (parser.rules.cells(), cells.len());
    if found != expected {
        return Err(Cause::CellCount { expected, found });
    }
    let cells: Vec<_> = cells.iter().map(|cell| cell.to_ascii_lowercase()).collect();
    let marks: Vec<_> =
        cells.iter().map(|cell| marks::cell(parser.rules, cell).unwrap_or(cell)).collect();
    grid::read(parser, &marks, &[order])
}

/// The first rows of a table, in cells.
struct Sample<'s> {
    parser: &'s Parser,
    header: Option<&'s Header>,
    separator: char,
    rows: Vec<Vec<&'s str>>,
    width: usize,
}

impl<'s> Sample<'s> {
    fn new(
        parser: &'s Parser,
        header: Option<&'s Header>,
        separator: char,
        rows: &[&'s str],
    ) -> Self {
        let rows: Vec<Vec<_>> =
            rows.iter().map(|row| cells(row, separator).take(MAX_COLUMNS).collect()).collect();
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self {
            parser,
            header,
            separator,
            rows,
            width: header.map_or(widest, |it| it.headings.len()),
        }
    }

    fn headed(&self, header: &Header) -> Result<Table, Cause> {
        if let Some(field) = &self.parser.field {
            let named = header.named.map(|column| self.starting_at(column));
            return named
                .or_else(|| self.by_number(field))
                .ok_or_else(|| Cause::NoSuchField(excerpt(field)));
        }
        if let Some(column) = header.named.filter(|&column| !self.counts_moves(column)) {
            return Ok(self.table(column, None));
        }
        let runs: Vec<_> = header.cell_runs(self.parser.rules.cells()).collect();
        let boards = if runs.is_empty() { self.boards(0..self.width) } else { self.boards(runs) };
        if let Some(table) = boards {
            return Ok(table);
        }
        let mut holders = self.holders();
        let is_suggested = |column: &usize| header::suggests_positions(&header.headings[*column]);
        let is_long = |column: &usize| self.moves(*column) >= Some(LONG);
        if holders.iter().any(is_suggested) {
            holders.retain(is_suggested);
        } else if holders.iter().any(is_long) && holders[0] != 0 {
            holders.retain(is_long);
        }
        let is_dwarfed = holders.iter().any(|&column| {
            is_long(&column) && self.moves(column) > self.moves(0).map(|moves| 2 * moves)
        });
        match holders[..] {
            [0, ..] if is_suggested(&0) || !is_dwarfed => Ok(self.table(0, None)),
            [only] if is_suggested(&only) || self.moves(only) > Some(1) => {
                Ok(self.table(only, None))
            }
            [] if !header::names_a_counter(&header.headings[0])
                && self.column(0).any(|cell| self.plies(cell).is_some()) =>
            {
                Ok(self.table(0, None))
            }
            _ => Err(self.doubt(&holders)),
        }
    }

    /// Lines without a header are a table only if their start cannot be the position.
    fn headless(&self, first_row: &str) -> Result<Option<Table>, Cause> {
        let start = label::split(self.parser, first_row.trim()).position;
        let plies = self.plies(start);
        if plies.is_some() && (start.len() > self.rows[0][0].len() || !self.counts_rows(0)) {
            return Ok(None);
        }
        if let Some(table) = self.boards(0..self.width) {
            return Ok(Some(table));
        }
        // A single line that starts with digits has a slip in its position, and no name before it.
        let is_slip = self.rows.len() == 1
            && self.rows[0][0].starts_with(char::is_numeric)
            && !self.counts_rows(0);
        let mut holders = self.holders();
        if is_slip || holders.first() == Some(&0) {
            return Ok(None);
        }
        holders.retain(|&column| self.moves(column) >= Some(LONG));
        match holders[..] {
            [] => Ok(None),
            [only] => Ok(Some(self.table(only, None))),
            _ => Err(self.doubt(&holders)),
        }
    }

    fn by_number(&self, field: &str) -> Option<Table> {
        let column = field.parse::<usize>().ok()?.checked_sub(1)?;
        (column < self.width).then(|| self.starting_at(column))
    }

    /// The user may name the first cell of a board.
    fn starting_at(&self, column: usize) -> Table {
        self.boards([column]).unwrap_or_else(|| self.table(column, None))
    }

    /// Of the runs of cells from one of `starts`, the one that is a board in the most rows.
    fn boards(&self, starts: impl IntoIterator<Item = usize>) -> Option<Table> {
        let (rules, count) = (self.parser.rules, self.parser.rules.cells());
        let fits = |&start: &usize| {
            count >= 4
                && start + count <= self.width
                && (self.rows.len() == 1 || !self.counts_rows(start))
        };
        let readings = starts.into_iter().filter(fits).take(16).flat_map(|start| {
            let is_square = |order: Order, column: usize, row: usize| {
                let heading =
                    self.header.map(|it| &it.headings[start + order.place(rules, column, row)]);
                let square = format!("{}{}", char::from(b'a' + column as u8), row + 1);
                heading.is_some_and(|heading| heading.eq_ignore_ascii_case(&square))
            };
            let spelt = Order::ALL.into_iter().find(|&order| {
                is_square(order, 0, 0) && is_square(order, 1.min(rules.columns() - 1), 0)
            });
            let is_uci = self
                .column(start)
                .chain(self.column(start + count - 1))
                .all(|cell| ["b", "x", "o"].contains(&cell));
            let orders = spelt
                .unwrap_or(if is_uci { Order::ColumnsUp } else { Order::RowsDown })
                .and_others();
            orders
                .into_iter()
                .take(if spelt.is_some() { 1 } else { 4 })
                .map(move |order| (start, order))
        });
        let boards = |&(start, order): &(usize, Order)| {
            let is_board = |row: &&Vec<&str>| {
                row.get(start..start + count)
                    .is_some_and(|cells| board(self.parser, cells, order).is_ok())
            };
            self.rows.iter().filter(is_board).count()
        };
        let scored = readings.map(|reading| (boards(&reading), reading));
        let (boards, (start, order)) = scored.min_by_key(|&(boards, _)| Reverse(boards))?;
        (boards > 0).then(|| self.table(start, Some(order)))
    }

    /// The columns that hold positions, and count neither rows nor moves.
    fn holders(&self) -> Vec<usize> {
        let is_suggested = |column: usize| {
            self.header.is_some_and(|it| header::suggests_positions(&it.headings[column]))
        };
        let holds = |&column: &usize| {
            self.moves(column).is_some()
                && (is_suggested(column) || !self.counts_rows(column))
                && !self.counts_moves(column)
        };
        (0..self.width.min(64)).filter(holds).collect()
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &'s str> {
        self.rows.iter().map(move |row| row.get(column).copied().unwrap_or_default())
    }

    fn plies(&self, cell: &str) -> Option<usize> {
        (!cell.is_empty()).then(|| self.parser.parse_plain(cell).ok())?.map(|it| it.game.ply())
    }

    /// The moves of the column's longest position, if most of its cells are positions.
    fn moves(&self, column: usize) -> Option<usize> {
        let plies: Vec<_> = self.column(column).filter_map(|cell| self.plies(cell)).collect();
        plies.iter().copied().max().filter(|_| 2 * plies.len() >= self.rows.len())
    }

    fn counts_rows(&self, column: usize) -> bool {
        let numbers: Option<Vec<u32>> = self
            .column(column)
            .map(|cell| cell.trim_end_matches(['.', ')', ':']).parse().ok())
            .collect();
        self.header.is_some_and(|it| header::names_a_counter(&it.headings[column]))
            || numbers.is_some_and(|numbers| {
                let is_rising =
                    numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
                is_rising && (numbers[0] <= 1 || numbers.len() > 1 && numbers[0] < 1000)
            })
    }

    /// Whether the column gives the length of the games in another.
    fn counts_moves(&self, column: usize) -> bool {
        let is_length = |(count, cell): (&str, &str)| {
            count.parse().is_ok_and(|count| self.plies(cell) == Some(count))
        };
        (0..self.width.min(64)).any(|other| {
            self.column(column).zip(self.column(other)).all(is_length)
                && self.moves(other) >= Some(LONG)
        })
    }

    fn name(&self, column: usize) -> String {
        match self.header.map(|header| &header.headings[column]).filter(|it| !it.is_empty()) {
            Some(heading) => format!("{:?}", excerpt(heading)),
            None => (column + 1).to_string(),
        }
    }

    fn table(&self, column: usize, order: Option<Order>) -> Table {
        Table {
            separator: self.separator,
            width: self.width,
            column,
            order,
            name: self.name(column),
        }
    }

    fn doubt(&self, holders: &[usize]) -> Cause {
        let names: Vec<_> = holders.iter().take(5).map(|&column| self.name(column)).collect();
        Cause::WhichField(match &names[..] {
            [] | [_] => "no column of the table clearly holds positions".into(),
            _ => format!("the positions could be in column {}", names.join(" or ")),
        })
    }
}
