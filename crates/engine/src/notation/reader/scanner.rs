//! Decides what each line is: a title, a header, part of a drawing, or a position.

use std::collections::VecDeque;

use super::block::{Block, Kind};
use super::lines::Line;
use super::table::{Table, is_failed_formula, names_positions};
use super::{Entry, Item, Note, label};
use crate::notation::error::Cause;
use crate::notation::text::{excerpt, is_quote, plain, split_while};
use crate::notation::{Parser, drawing, moves, uci};

/// After this many lines of text, the input is not a file of positions with a title.
const MAX_TITLES: usize = 100;

pub(super) struct Scanner {
    pub items: VecDeque<Item>,
    parser: Parser,
    /// Until a line is a position, lines may be titles, a header or drawings.
    in_preamble: bool,
    titles: usize,
    has_entry: bool,
    table: Option<Table>,
    block: Option<Block>,
}

impl Scanner {
    pub fn new(parser: Parser) -> Self {
        Self {
            items: VecDeque::new(),
            parser,
            in_preamble: true,
            titles: 0,
            has_entry: false,
            table: None,
            block: None,
        }
    }

    pub fn push(&mut self, line: Line<'_>) {
        if line.is_cut {
            self.finish();
            return self.failure(line.number, line.text, Cause::LineTooLong);
        }
        let text = plain(line.text);
        let trimmed = text.trim();
        let is_comment =
            trimmed.starts_with('#') && !self.is_header(trimmed) && !is_failed_formula(trimmed);
        if is_comment || trimmed.starts_with("```") {
            return;
        }
        match &mut self.block {
            Some(block) if block.takes(&self.parser, trimmed) => {
                return block.push(&self.parser, line.number, trimmed);
            }
            Some(_) => self.finish(),
            None => {}
        }
        self.block = match &self.table {
            Some(table) if table.is_open(&text) => {
                Some(Block::row(&self.parser, line.number, &text))
            }
            _ if self.in_preamble => Block::open(&self.parser, line.number, trimmed),
            _ => None,
        };
        if self.block.is_none() {
            self.single_line(line.number, &text);
        }
    }

    /// No more input is at hand.
    pub fn pause(&mut self) {
        if self.block.as_ref().is_some_and(Block::may_be_complete) {
            self.finish();
        }
    }

    /// Reads the lines held back.
    pub fn finish(&mut self) {
        let Some(block) = self.block.take() else { return };
        let text = block.text();
        let (first, has_several) = (block.lines[0].0, block.lines.len() > 1);
        let drawn = || drawing::parse(self.parser.rules, &text);
        let game = match block.kind {
            Kind::Row { is_open: false } => return self.single_line(first, &text),
            Kind::Json(..=0) => Some(self.parser.parse_plain(&text)),
            Kind::Drawing => Some(drawn()).filter(|game| game.is_ok() || has_several),
            Kind::DrawingOrMoves => Some(drawn()).filter(|game| game.is_ok() && has_several),
            Kind::Row { .. } | Kind::Json(_) => None,
        };
        match game {
            Some(game) => self.add(Entry::parsed(self.parser, first, &text, game)),
            None => block.lines.iter().for_each(|(number, line)| self.single_line(*number, line)),
        }
    }

    /// Whether the input had text but no position; true only once.
    pub fn take_lack_of_positions(&mut self) -> bool {
        !std::mem::replace(&mut self.has_entry, true) && self.titles > 0
    }

    /// Whether a line that starts like a comment is a header, with `#` over the row numbers.
    fn is_header(&self, line: &str) -> bool {
        self.in_preamble
            && line[1..].starts_with([',', ';', '\t'])
            && Table::under(line).is_some_and(|table| table.is_certain())
    }

    /// `row` keeps its outer tabs, which stand for empty cells.
    fn single_line(&mut self, number: usize, row: &str) {
        let line = row.trim();
        if line.chars().all(|c| is_quote(c) || ",; \t".contains(c)) {
            return;
        }
        if self.in_preamble && self.skips_heading(number, row) {
            return;
        }
        if std::mem::take(&mut self.in_preamble) {
            self.table.take_if(|table| !table.fits(row) || uci::resembles(self.parser.rules, line));
        }
        if let Some(table) = &self.table {
            if drawing::is_frame(&line.replace(':', "")) {
                return;
            }
            return match table.position(row) {
                Ok(cell) => self.entry(number, cell),
                Err(cause) => self.failure(number, line, cause),
            };
        }
        let label::Labelled { position, doubtful_label } = label::split(&self.parser, line);
        if let Some(label) = doubtful_label {
            let advice = format!("for two moves, write {position},{label}");
            self.note(number, format!("read as position {position} and a label; {advice}"));
        }
        match position {
            "" => self.failure(number, line, Cause::NoPosition),
            _ => self.entry(number, position),
        }
    }

    /// Passes over a title or a header, with a note.
    fn skips_heading(&mut self, number: usize, row: &str) -> bool {
        let line = row.trim();
        let table = Table::under(row);
        let names_column = table.as_ref().map_or(names_positions(line), Table::is_certain)
            && !line.starts_with(|c: char| c.is_ascii_digit() || c == '{');
        if !names_column && (self.titles >= MAX_TITLES || !self.is_prose(line)) {
            return false;
        }
        self.titles += 1;
        self.in_preamble = !names_column;
        let message = match &table {
            Some(table) if names_column => {
                format!("header skipped; reading column {:?}", table.heading())
            }
            Some(table) => format!(
                "skipped {:?}; no column is headed moves or position, so the first is read, {:?}",
                excerpt(line),
                table.heading()
            ),
            None if line.split_whitespace().skip(1).any(names_positions) => format!(
                "skipped {:?}, and reading the start of each line; to pick a column by its \
                 heading, put commas or tabs between the columns",
                excerpt(line)
            ),
            None => format!("skipped {:?}, which is not a position", excerpt(line)),
        };
        self.note(number, message);
        self.table = table;
        true
    }

    /// Whether `line` is words, rather than a position or a slip in writing one.
    fn is_prose(&self, line: &str) -> bool {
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
            return word == position && is_capitalised && has_more_words && word != "Start";
        }
        let is_column = |c: char| moves::column(&self.parser, c.encode_utf8(&mut [0; 4])).is_some();
        let is_data = line.starts_with('{')
            || position.contains("pos=")
            || uci::resembles(self.parser.rules, line)
            || position.contains('/') && drawing::resembles(self.parser.rules, line);
        !is_data && (text.is_empty() || !word.chars().all(is_column))
    }

    fn entry(&mut self, line: usize, input: &str) {
        self.add(Entry::new(self.parser, line, input));
    }

    fn failure(&mut self, line: usize, input: &str, cause: Cause) {
        self.add(Entry::parsed(self.parser, line, input, Err(cause)));
    }

    fn add(&mut self, entry: Entry) {
        self.has_entry = true;
        self.items.push_back(Item::Entry(entry));
    }

    fn note(&mut self, line: usize, message: String) {
        self.items.push_back(Item::Note(Note { line, message, remedy: None }));
    }
}
