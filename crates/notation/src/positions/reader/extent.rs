//! Where a position of several lines starts and ends.

use std::io::Read;

use super::lines::{Line, Lines, MAX_LINE, join};
use super::{Cause, Parser, drawing, label, list, marks};
use crate::positions::{Format, brackets, moves};

/// Enough for the tallest board with tall cells and rules between its rows, and for a move a line.
const MAX_LINES: usize = 700;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Drawing,
    /// An array or an object, up to its closing bracket.
    Brackets,
    /// Numbered moves.
    Game,
    OpenSpiel,
}

impl Block {
    /// The block that starts at the line `at`. A pipe's next line is waited for only after one that
    /// asks for it: a row, the columns' numbers, an open bracket, or a game's first round alone.
    pub fn starting_at(
        parser: &Parser,
        lines: &mut Lines<impl Read>,
        at: usize,
    ) -> Result<Option<Self>, Cause> {
        let line = lines.peek(at).filter(|line| line.is_blank() || !line.is_filler());
        let Some(line) = line.cloned() else { return Ok(None) };
        let (text, may_wait) = (line.text.trim(), lines.may_wait);
        let is_round = text.split_whitespace().filter_map(moves::split_number).count() == 1;
        let is_heading = || {
            drawing::column_labels(parser.rules, text) == Some(parser.rules.columns())
                && (text.contains([' ', '\t']) || !list::is_position(parser, &line))
        };
        let may_be_drawn = may_wait || is_heading() || is_sure_row(parser, &line);
        Ok(match parser.format {
            _ if matches!(text, "[Meta]" | "[Game]") => Some(Self::OpenSpiel),
            _ if is_unfinished(parser, text) => Some(Self::Brackets),
            Some(Format::Board) => is_drawn(parser, &line).then_some(Self::Drawing),
            Some(Format::Moves) => None,
            _ if (may_wait || is_round) && Self::Game.lines(parser, lines, at).len() > 1 => {
                Some(Self::Game)
            }
            None if may_be_drawn && is_drawing(parser, lines, at)? => Some(Self::Drawing),
            _ => None,
        })
    }

    /// The lines of the block that starts at the line `at`; none if no block starts there.
    pub fn lines(self, parser: &Parser, lines: &mut Lines<impl Read>, at: usize) -> Vec<Line> {
        let (mut block, mut bytes, mut depth) = (Vec::<Line>::new(), 0, 0);
        while bytes <= MAX_LINE
            && (self != Self::Brackets || block.is_empty() || depth > 0)
            && let Some(line) = lines.peek(at + block.len()).filter(|line| !line.is_cut)
            && self.takes(parser, &block, line)
        {
            // A comment stays as an empty line, so that the others keep their numbers.
            let is_comment = line.is_filler() && !is_drawn(parser, line);
            let text = if is_comment { String::new() } else { line.text.clone() };
            (depth, bytes) = (depth + depth_of(&text), bytes + text.len() + 1);
            block.push(Line { text, ..*line });
        }
        while block.pop_if(|line| line.text.is_empty()).is_some() {}
        if self == Self::Drawing && rows(parser, &block) == 0 { Vec::new() } else { block }
    }

    /// Whether `line` starts the block, or goes on with it.
    fn takes(self, parser: &Parser, block: &[Line], line: &Line) -> bool {
        let text = line.text.trim();
        match (self, block) {
            (Self::Brackets, [_, ..]) => true,
            _ if block.len() >= MAX_LINES => false,
            (Self::Drawing, _) if is_drawn(parser, line) => true,
            (_, []) if line.is_filler() => false,
            (Self::Drawing, _) => line.is_filler() && rows(parser, block) < parser.rules.rows(),
            (Self::Brackets, []) if is_unfinished(parser, text) => true,
            (Self::Brackets, []) => {
                brackets::start(text).is_some() && !list::is_title(parser, line)
            }
            (Self::Game, []) => label::is_numbered_game(parser, text),
            (Self::Game, _) => match moves::split_number(text) {
                Some((number, _)) => number > 1,
                // A long game may be wrapped inside a round.
                None => line.is_filler() || parser.recognises(&(join(block, " ") + " " + text)),
            },
            (Self::OpenSpiel, []) => matches!(text, "[Meta]" | "[Game]"),
            (Self::OpenSpiel, _) => {
                !matches!(text, "" | "[Meta]") || !join(block, "").contains("[State]")
            }
        }
    }
}

/// Whether the lines from `at` on are a board, or are surely meant as one.
fn is_drawing(parser: &Parser, lines: &mut Lines<impl Read>, at: usize) -> Result<bool, Cause> {
    let block = Block::Drawing.lines(parser, lines, at);
    let count =
        |test: fn(&Parser, &Line) -> bool| block.iter().filter(|it| test(parser, it)).count();
    let is_board =
        block.len() > 1 && parser.with_format(Format::Board).recognises(&join(&block, "\n"));
    if is_board && count(list::is_position) + count(|_, line| line.text.is_empty()) == block.len() {
        return Err(Cause::BoardOrMoves);
    }
    Ok(is_board || count(is_sure_row) + count(is_labels).min(1) > 1)
}

/// Whether `line` could be a row of a board, its frame, or the labels of its columns.
pub fn is_drawn(parser: &Parser, line: &Line) -> bool {
    let is_frame = !line.is_blank() && drawing::is_frame(&line.text);
    is_frame || is_labels(parser, line) || drawing::is_row(parser.rules, &line.text)
}

fn is_labels(parser: &Parser, line: &Line) -> bool {
    drawing::column_labels(parser.rules, &line.text) > Some(parser.rules.seats())
}

fn rows(parser: &Parser, block: &[Line]) -> usize {
    block
        .iter()
        .filter(|it| !it.is_filler() && !is_labels(parser, it) && !is_rule(parser, &it.text))
        .count()
}

/// Whether `text` is a frame, and could not be a row of dashes or of empty brackets.
fn is_rule(parser: &Parser, text: &str) -> bool {
    let has_cells = ["- -", "- | -", "[ ]"].iter().any(|cells| text.contains(cells));
    drawing::is_frame(text) && !has_cells && text.trim().len() != parser.rules.columns()
}

/// Whether `line` is a row that no one would send as moves, such as `...x...` or `0 0 0 1 0 0 0`.
fn is_sure_row(parser: &Parser, line: &Line) -> bool {
    let (rules, text) = (parser.rules, line.text.trim());
    let lowered = line.text.to_ascii_lowercase();
    let Some(cells) = drawing::row_cells(rules, &lowered) else { return false };
    let is_symbol = |mark: &str| !mark.is_ascii() && !mark.contains(char::is_alphabetic);
    let is_move = |mark: &&str| moves::column(&Parser::new(rules), mark).is_some();
    // `0011` and `0 0 1 1` are moves that count from 0.
    let is_numbers = text.chars().all(|c| c.is_ascii_digit() || " ,-".contains(c));
    let is_other_width =
        text.split([' ', ',']).any(|it| it.len() > 2 && it.len() != rules.columns());
    !(is_numbers && (is_other_width || cells.len() < rules.columns().min(rules.rows())))
        && cells.iter().all(|mark| marks::is_usual(rules, mark) || is_symbol(mark))
        && (text.starts_with('|') || !cells.iter().all(is_move))
        && !is_rule(parser, &line.text)
        && !list::is_position(parser, line)
}

/// How many more brackets `line` opens than it closes.
pub fn depth_of(line: &str) -> isize {
    let code = line.split(" #").next().unwrap_or_default();
    brackets::nesting(code).last().map_or(0, |(.., depth)| depth)
}

/// Whether `line` starts a list or an object that goes on. `[4, 4` is a slip, and does not.
fn is_unfinished(parser: &Parser, line: &str) -> bool {
    let list = brackets::start(line).map(|start| &line[start..]).filter(|_| depth_of(line) > 0);
    list.filter(|list| !list.starts_with('(') || list.starts_with("((")).is_some_and(|list| {
        line.ends_with(['{', '[', ',', ';'])
            || list[1..].contains('[')
            || drawing::is_row(parser.rules, list) && list.contains('0')
            || drawing::resembles(parser.rules, list)
    })
}
