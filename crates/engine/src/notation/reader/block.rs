//! Lines that are held back because they may be one position together.

use super::lines::MAX_LINE;
use crate::notation::drawing::{self, Likeness};
use crate::notation::{Format, Parser, lists, moves};

/// Enough for the tallest board, with tall cells and a rule between its rows, for a move on each
/// line, and for a cell of a table.
const MAX_LINES: usize = 1000;

pub(super) struct Block {
    /// The number of the first line.
    pub start: usize,
    /// A line that was passed over is kept as an empty one, so that the others keep their numbers.
    pub text: String,
    pub kind: Kind,
    lines: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// It has this many rows so far. Lines such as `1212121` are a drawing only if they make a
    /// whole board.
    Drawing { rows: usize, likeness: Likeness },
    /// A list or an object with this many brackets open.
    Brackets(isize),
    /// Numbered moves.
    Numbered,
    /// The sections of an OpenSpiel state.
    Sections { has_state: bool },
    /// A row of a table, with line ends in a quoted cell.
    Row { is_open: bool },
}

impl Block {
    /// The block that `line` opens, if any.
    pub fn open(parser: &Parser, number: usize, line: &str) -> Option<Self> {
        let allows = |format| parser.format.is_none_or(|chosen| chosen == format);
        let trimmed = line.trim();
        let kind = if matches!(trimmed, "[Meta]" | "[Game]") {
            Kind::Sections { has_state: false }
        } else if is_unfinished(parser, trimmed) {
            Kind::Brackets(0)
        } else if allows(Format::Board) && is_drawn(parser, line) && !starts_game(parser, trimmed) {
            let likeness = parser.format.map_or(Likeness::Possible, |_| Likeness::Unmistakable);
            Kind::Drawing { rows: 0, likeness }
        } else if starts_game(parser, trimmed) {
            Kind::Numbered
        } else {
            return None;
        };
        let mut block = Self { start: number, text: String::new(), kind, lines: 0 };
        block.push(parser, number, line);
        Some(block)
    }

    /// The block of a row whose first line ends inside quotes.
    pub fn row(number: usize, line: &str) -> Self {
        Self { start: number, text: line.into(), kind: Kind::Row { is_open: true }, lines: 1 }
    }

    /// Whether the line with this number belongs to the block.
    pub fn takes(&self, parser: &Parser, number: usize, line: &str) -> bool {
        let trimmed = line.trim();
        match self.kind {
            _ if self.text.len() + line.len() + (number - self.start) > MAX_LINE => false,
            Kind::Brackets(depth) => depth > 0,
            _ if self.lines >= MAX_LINES => false,
            Kind::Row { is_open } => is_open,
            Kind::Sections { has_state } => {
                !has_state || !trimmed.is_empty() && trimmed != "[Meta]"
            }
            Kind::Numbered => {
                let mut numbers = trimmed.split_whitespace().filter_map(moves::split_number);
                match numbers.next() {
                    Some((number, _)) => number > 1,
                    // A long game may be wrapped before its last move.
                    None => {
                        trimmed.is_empty()
                            || self.lines > 1
                                && parser.parse_plain(&format!("{} {line}", self.text)).is_ok()
                    }
                }
            }
            Kind::Drawing { rows, likeness } => {
                let lacks_rows = rows < parser.rules.rows();
                if trimmed.is_empty() && !line.contains('\t') {
                    return lacks_rows;
                }
                // A row with a slip in it gets its error as part of the board.
                let is_slip = || {
                    likeness == Likeness::Unmistakable
                        && lacks_rows
                        && rows > 1
                        && parser.parse_plain(line).is_err()
                };
                is_drawn(parser, line) && !is_unfinished(parser, trimmed) || is_slip()
            }
        }
    }

    pub fn push(&mut self, parser: &Parser, number: usize, line: &str) {
        match &mut self.kind {
            Kind::Brackets(depth) => *depth += depth_of(line),
            Kind::Row { is_open } => *is_open ^= line.matches('"').count() % 2 == 1,
            Kind::Sections { has_state } => *has_state |= line.trim() == "[State]",
            Kind::Numbered => {}
            Kind::Drawing { rows, likeness } => {
                let rules = parser.rules;
                let is_labels =
                    drawing::column_labels(rules, line).is_some_and(|count| count > rules.seats());
                let is_dashes =
                    drawing::likeness(rules, line) > Likeness::None && line.contains("- -");
                if !is_labels && (!drawing::is_frame(line) || is_dashes) {
                    *rows += 1;
                    *likeness = drawing::likeness(rules, line).max(*likeness);
                }
            }
        }
        let passed = number - self.start + 1 - self.lines;
        self.text.extend(std::iter::repeat_n('\n', passed - usize::from(self.lines == 0)));
        self.text.push_str(line);
        self.lines += passed;
    }

    /// Whether the lines could be positions of their own, whose sender waits for an answer.
    pub fn may_be_complete(&self) -> bool {
        matches!(
            self.kind,
            Kind::Drawing { likeness: Likeness::Possible, .. }
                | Kind::Brackets(..=0)
                | Kind::Numbered
                | Kind::Row { is_open: false }
        )
    }

    /// Each line with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.start..).zip(self.text.split('\n'))
    }
}

fn depth_of(line: &str) -> isize {
    lists::nesting(line.split(" #").next().unwrap_or_default())
        .last()
        .map_or(0, |(.., depth)| depth)
}

/// Whether `line` starts a list or an object that goes on. `[4, 4` is a slip, and does not.
fn is_unfinished(parser: &Parser, line: &str) -> bool {
    if !line.contains(['[', '{', '(']) || depth_of(line) <= 0 {
        return false;
    }
    let Some(start) = lists::start(line) else { return false };
    let list = &line[start..];
    let is_parenthesis = list.starts_with('(') && !list.starts_with("((");
    if is_parenthesis {
        return false;
    }
    line.ends_with(['{', '[', ',', ';'])
        || list[1..].contains('[')
        || drawing::likeness(parser.rules, list) > Likeness::None && list.contains('0')
        || drawing::resembles(parser.rules, list)
}

/// Whether `line` could be a row of a board, its frame, or the labels of its columns.
fn is_drawn(parser: &Parser, line: &str) -> bool {
    let rules = parser.rules;
    drawing::likeness(rules, line) > Likeness::None
        || !line.trim().is_empty() && drawing::is_frame(line)
        || line.len() < 1000
            && drawing::column_labels(rules, line)
                .is_some_and(|count| count == rules.columns() || count > 3)
}

/// Whether `line` is the first of numbered moves, and not the first of numbered positions.
fn starts_game(parser: &Parser, line: &str) -> bool {
    let is_round = |(_, rest): (usize, &str)| {
        let words = rest.split([' ', '\t', ',', '-']).filter(|word| !word.is_empty());
        rest.contains("2.")
            || rest.contains("2)")
            || words.clone().count() <= parser.rules.seats()
                && words
                    .clone()
                    .all(|word| parser.parse_plain(word).map_or(true, |it| it.game.ply() == 1))
    };
    let is_row_of_decimals = || {
        drawing::likeness(parser.rules, line) > Likeness::None && parser.parse_plain(line).is_err()
    };
    moves::is_numbered(line)
        && moves::split_number(line).is_some_and(is_round)
        && !is_row_of_decimals()
}
