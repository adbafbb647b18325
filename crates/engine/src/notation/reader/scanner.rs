//! Decides what each line is: a title, a header, a row, part of a drawing, or a position.

use std::collections::VecDeque;

use super::block::{Block, Kind};
use super::cells::{cells, is_failed_formula, is_open};
use super::header::{Header, names_positions};
use super::label::{self, Remark};
use super::lines::Line;
use super::table::{self, Content, Table};
use super::{Entry, Item, Note};
use crate::notation::drawing::{self, Likeness};
use crate::notation::error::Cause;
use crate::notation::grid::Order;
use crate::notation::position::Position;
use crate::notation::text::{excerpt, is_quote, plain, split_while};
use crate::notation::{Parser, Remedy, moves, open_spiel, uci};

/// After this many lines of text, the input is not a file of positions with a title.
const MAX_TITLES: usize = 100;
/// Enough rows to tell a column of positions from one of numbers.
const SAMPLE_ROWS: usize = 20;

enum Stage {
    /// Until a line is a position, lines may be titles or a header.
    Titles,
    /// The first rows, each with its number, are held back to see whether they are a table.
    Sample(Vec<(usize, String)>),
    Lines,
    Table(Table),
    /// The table was refused, and its rows are passed over.
    Refused,
}

pub(super) struct Scanner {
    pub items: VecDeque<Item>,
    parser: Parser,
    stage: Stage,
    /// The last title, if it has several cells.
    header: Option<Header>,
    block: Option<Block>,
    titles: usize,
    has_entry: bool,
    has_left_unread: bool,
    /// The latest doubts, which a file of many boards would repeat for each.
    doubts: VecDeque<String>,
}

impl Scanner {
    pub fn new(parser: Parser) -> Self {
        Self {
            items: VecDeque::new(),
            parser,
            stage: Stage::Titles,
            header: None,
            block: None,
            titles: 0,
            has_entry: false,
            has_left_unread: false,
            doubts: VecDeque::new(),
        }
    }

    pub fn push(&mut self, line: Line<'_>) {
        if line.is_cut {
            self.close_block();
            return self.position(line.number, line.text, Err(Cause::LineTooLong));
        }
        let text = plain(line.text);
        let trimmed = text.trim();
        if trimmed.starts_with("```") || is_comment(trimmed) && !self.is_row(&text) {
            return;
        }
        match &mut self.block {
            Some(block) if block.takes(&self.parser, line.number, &text) => {
                return block.push(&self.parser, line.number, &text);
            }
            Some(_) => self.close_block(),
            None => {}
        }
        let is_usual = label::usual_end(trimmed).is_some() && !trimmed.starts_with('0');
        self.block = match (&self.stage, self.layout()) {
            (_, Some((separator, _))) if is_open(&text, separator) => {
                Some(Block::row(line.number, &text))
            }
            (Stage::Table(_) | Stage::Refused, _) => None,
            _ if self.header.as_ref().is_some_and(|header| header.named.is_some()) => None,
            (Stage::Sample(_) | Stage::Lines, _) if is_usual => None,
            _ => Block::open(&self.parser, line.number, &text),
        };
        if self.block.is_none() {
            self.single_line(line.number, &text);
        }
    }

    /// No more input is at hand.
    pub fn pause(&mut self) {
        if self.block.as_ref().is_some_and(Block::may_be_complete) {
            self.close_block();
        }
        self.settle();
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.close_block();
        self.settle();
        self.skip_header();
    }

    /// Whether the input had text but no position; true only once.
    pub fn take_lack_of_positions(&mut self) -> bool {
        !std::mem::replace(&mut self.has_entry, true) && self.titles > 0
    }

    /// The separator and the number of cells, if the lines are those of a table or may be.
    fn layout(&self) -> Option<(char, usize)> {
        match (&self.stage, &self.header) {
            (Stage::Table(table), _) => Some((table.separator, table.width)),
            (_, header) => header.as_ref().map(|it| (it.separator, it.headings.len())),
        }
    }

    /// Whether a line that starts like a comment is a row, or a header with `#` over the numbers.
    fn is_row(&self, line: &str) -> bool {
        let is_header = || {
            matches!(self.stage, Stage::Titles) && line.trim()[1..].starts_with([',', ';', '\t'])
        };
        let is_full =
            |(separator, width)| separator != ' ' && cells(line, separator).count() == width;
        self.layout().is_some_and(is_full)
            && !matches!(self.block, Some(Block { kind: Kind::Drawing { .. }, .. }))
            || is_header()
    }

    /// Reads the lines held back as one position if they are one, and else one by one.
    fn close_block(&mut self) {
        let Some(block) = self.block.take() else { return };
        let (parser, text) = (&self.parser, block.text.trim_end_matches('\n'));
        let has_several = text.trim().contains('\n') || text.contains("\t\n");
        let position = match block.kind {
            Kind::Row { is_open: false } => return self.single_line(block.start, text),
            Kind::Numbered => {
                self.settle();
                self.skip_header();
                return self.plain_line(block.start, text.replace('\n', " ").trim());
            }
            Kind::Sections { .. } => Some(open_spiel::parse(parser.rules, text)),
            Kind::Brackets(..=0) => Some(parser.parse_plain(text)),
            Kind::Drawing { rows, likeness } => {
                // No list of moves fills a column with one digit, as an empty row of zeros does.
                let is_zeros = |line: &str| {
                    line.matches('0').count() > parser.rules.rows() && !line.contains(['3', '4'])
                };
                let is_meant =
                    likeness == Likeness::Unmistakable || rows > 2 && text.lines().any(is_zeros);
                Some(drawing::parse(parser, text, Order::RowsDown)).filter(|board| {
                    [board.is_ok(), is_meant, has_several].into_iter().filter(|&it| it).count() >= 2
                })
            }
            Kind::Row { .. } | Kind::Brackets(_) => None,
        };
        match position {
            Some(position) => self.position(block.start, text.trim(), position),
            None => block.lines().for_each(|(number, line)| self.single_line(number, line)),
        }
    }

    /// `row` keeps its outer tabs, which stand for empty cells.
    fn single_line(&mut self, number: usize, row: &str) {
        let line = row.trim();
        if line.chars().all(|c| is_quote(c) || ",; \t".contains(c)) {
            return;
        }
        let is_rule = self.layout().is_some() && drawing::is_frame(line);
        if is_rule && !matches!(self.stage, Stage::Titles)
            || matches!(self.stage, Stage::Titles) && self.skips_title(number, row)
        {
            return;
        }
        match &mut self.stage {
            Stage::Titles => self.stage = Stage::Sample(vec![(number, row.into())]),
            Stage::Sample(rows) => {
                rows.push((number, row.into()));
                if rows.len() == SAMPLE_ROWS {
                    self.settle();
                }
            }
            Stage::Lines if is_comment(line) => {}
            Stage::Lines => self.plain_line(number, line),
            Stage::Table(table) => match table.read(&self.parser, row) {
                Ok(Content::Text(cell)) => self.entry(Entry::new(&self.parser, number, cell)),
                Ok(Content::Board(board)) => self.position(number, line, *board),
                Err(cause) => self.position(number, line, Err(cause)),
            },
            Stage::Refused => {}
        }
    }

    fn plain_line(&mut self, number: usize, line: &str) {
        let labelled = label::split(&self.parser, line);
        if labelled.position.is_empty() {
            return self.position(number, line, Err(Cause::NoPosition));
        }
        let entry = Entry::new(&self.parser, number, labelled.position);
        match labelled.remark(&self.parser).filter(|_| entry.is_position()) {
            Some(Remark::Ambiguous(message)) => self.note(number, message, None),
            Some(Remark::Unread(message, remedy)) if !self.has_left_unread => {
                self.has_left_unread = true;
                self.note(number, message, remedy);
            }
            _ => {}
        }
        self.entry(entry);
    }

    /// Decides whether the rows held back are a table, and reads them.
    fn settle(&mut self) {
        let rows = match &mut self.stage {
            Stage::Sample(rows) if !rows.is_empty() => std::mem::take(rows),
            _ => return,
        };
        let texts: Vec<_> = rows.iter().map(|(_, row)| row.as_str()).collect();
        let table = Table::of(&self.parser, self.header.as_ref(), &texts);
        self.stage = Stage::Lines;
        match table {
            Ok(Some(table)) => {
                let columns = table.description(&self.parser);
                let remedy = self.parser.field.is_none().then_some(Remedy::Field);
                match self.header.take() {
                    Some(header) => {
                        let remedy = remedy.filter(|_| header.named.is_none());
                        self.note(
                            header.line,
                            format!("header skipped; reading {columns}"),
                            remedy,
                        );
                    }
                    None if remedy.is_some() => self.note(
                        rows[0].0,
                        format!("the table has no header; reading {columns}"),
                        remedy,
                    ),
                    None => {}
                }
                self.stage = Stage::Table(table);
            }
            Ok(None) => self.skip_header(),
            Err(cause) => {
                let (number, text) =
                    self.header.take().map_or_else(|| rows[0].clone(), |it| (it.line, it.text));
                self.position(number, text.trim(), Err(cause));
                self.stage = Stage::Refused;
            }
        }
        rows.iter().for_each(|(number, row)| self.single_line(*number, row));
    }

    /// Passes over a title or a header. What may be a header gets its note once the rows are seen.
    fn skips_title(&mut self, number: usize, row: &str) -> bool {
        let (parser, line) = (self.parser, row.trim());
        if self.header.is_some() && drawing::is_frame(line) {
            return true;
        }
        let header = Header::of(&parser, number, row);
        let is_named =
            header.as_ref().map_or(names_positions(&parser, line), |it| it.named.is_some())
                && !line.starts_with(|c: char| c.is_ascii_digit() || c == '{');
        let heads_cells =
            header.as_ref().is_some_and(|it| it.cell_runs(parser.rules.cells()).next().is_some())
                && parser.parse_plain(line).is_err();
        if !is_named
            && !heads_cells
            && (self.titles >= MAX_TITLES || !self.is_prose(line) || self.is_first_row(row))
        {
            return false;
        }
        self.titles += 1;
        self.skip_header();
        if header.is_none() {
            self.note(
                number,
                format!("skipped {:?}, which is not a position", excerpt(line)),
                None,
            );
        }
        if is_named && header.is_none() {
            (self.stage, self.parser.field) = (Stage::Lines, None);
        } else if is_named || heads_cells {
            self.stage = Stage::Sample(Vec::new());
        }
        self.header = header;
        true
    }

    /// Whether `row`, which starts with words, has a position further on.
    fn is_first_row(&self, row: &str) -> bool {
        let is_position = |cell: &str| {
            !cell.is_empty()
                && !cell.starts_with(char::is_alphabetic)
                && self.parser.parse_plain(cell).is_ok()
        };
        let fills_header = self.layout().is_some_and(|(separator, width)| {
            cells(row, separator).count() == width && cells(row, separator).any(is_position)
        });
        fills_header || table::has_position(&self.parser, row)
    }

    /// Gives its note to a line that turned out to head no table.
    fn skip_header(&mut self) {
        if let Some(Header { line, text, .. }) = self.header.take() {
            self.note(
                line,
                format!("skipped {:?}, which is not a position", excerpt(text.trim())),
                None,
            );
        }
    }

    /// Whether `line` is words, rather than a position or a slip in writing one.
    fn is_prose(&self, line: &str) -> bool {
        let rules = self.parser.rules;
        let position = label::split(&self.parser, line).position;
        let is_position = !position.is_empty() && self.parser.parse_plain(position).is_ok();
        let text = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let (word, rest) = split_while(text, char::is_alphabetic);
        if is_position {
            // "A list" and "Bad openings" start with letters that are columns.
            let is_capitalised = word.starts_with(char::is_uppercase)
                && word.chars().skip(1).all(char::is_lowercase);
            let has_more_words =
                rest.starts_with(' ') && rest.trim_start().starts_with(char::is_alphabetic);
            // MATLAB prints a matrix under its name, as in "b =".
            return word == position
                && (is_capitalised && has_more_words && word != "Start" || rest.trim() == "=");
        }
        let is_column = |c: char| moves::column(&self.parser, c.encode_utf8(&mut [0; 4])).is_some();
        let is_data = line.starts_with('{')
            || position.contains("pos=")
            || uci::resembles(rules, line)
            || line.len() >= rules.cells()
                && line.contains(['/', '['])
                && drawing::resembles(rules, line);
        let is_size = ['x', '×']
            .iter()
            .any(|by| line.starts_with(&format!("{}{by}{} ", rules.rows(), rules.columns())));
        !is_data && (text.is_empty() || is_size || !word.chars().all(is_column))
    }

    fn position(&mut self, line: usize, input: &str, position: Result<Position, Cause>) {
        self.settle();
        self.skip_header();
        self.entry(Entry::parsed(self.parser.rules, line, input, position));
    }

    fn entry(&mut self, mut entry: Entry) {
        if let Some(doubt) = entry.take_doubt().filter(|it| !self.doubts.contains(&it.message)) {
            self.doubts.truncate(8);
            self.doubts.push_front(doubt.message.clone());
            self.items.push_back(Item::Note(doubt));
        }
        self.has_entry = true;
        self.items.push_back(Item::Entry(entry));
    }

    fn note(&mut self, line: usize, message: String, remedy: Option<Remedy>) {
        self.items.push_back(Item::Note(Note { line, message, remedy }));
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !is_failed_formula(line)
}
