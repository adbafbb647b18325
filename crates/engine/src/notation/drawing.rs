//! Finds the grid in a drawing or a printed array, under its frames, labels and brackets.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::error::Cause;
use super::grid::{self, Order};
use super::marks::{self, BLANK};
use super::position::Position;
use super::text::uncommented;
use super::{Parser, Remedy, lists};
use crate::Rules;

/// Several times what the largest board takes in the longest spelling of a cell.
const MAX_BYTES: usize = 128 << 10;

type Row<'t> = Vec<&'t str>;

/// How much a line looks like a row of a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// It could be something else, as `1212121` could.
    Possible,
    Unmistakable,
}

/// Whether `text`, which is no legal list of moves, is meant as a board.
pub(super) fn resembles(rules: Rules, text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(MAX_BYTES)].to_ascii_lowercase();
    let list = lists::unwrapped(text);
    let marks = marks::spaced(rules, list.unwrap_or(text));
    let rows = text.split(['\n', '/']).map(|line| likeness(rules, line));
    list.and_then(lists::inner_lists).is_some()
        || marks.len() == rules.cells() && marks::kinds(&marks).len() <= rules.seats() + 1
        || marks.iter().filter(|&&mark| mark == "0" || mark == ".").count() > 2 * rules.rows() + 1
            && marks::kinds(&marks).len() <= rules.seats() + 3
        || rows.map(|likeness| likeness as usize).sum::<usize>() > 1
}

pub(super) fn likeness(rules: Rules, line: &str) -> Likeness {
    if line.len() > 40 * Rules::MAX_SIDE {
        return Likeness::None;
    }
    let line = without_comment(line).to_ascii_lowercase();
    let (short, long) = (rules.columns().min(rules.rows()), rules.columns().max(rules.rows()));
    let is_usual = |mark: &&str| marks::is_usual(rules, mark);
    let is_move = |mark: &&str| {
        index(mark).is_some_and(|index| index <= rules.columns()) || matches!(*mark, "-" | BLANK)
    };
    let judge = |row: Row<'_>| {
        // Either end may be a label or a wall.
        let inner = row.get(1..row.len().saturating_sub(1)).unwrap_or_default();
        let inner = if row.len() > rules.columns() + 2 { &inner[1..] } else { inner };
        let has_few_kinds = marks::kinds(inner).len() <= rules.seats() + 2
            && inner.iter().all(|mark| is_usual(mark) || mark.parse::<f64>().is_err());
        let is_whole_board = row.len() >= rules.cells().max(long + 4);
        let is_plain = !is_whole_board
            && row.len() >= rules.columns().min(4)
            && inner.iter().all(is_usual)
            && (row.len() > rules.columns() || row.iter().all(is_usual));
        let cells = if row.len() > rules.columns() { inner } else { &row };
        if is_plain && (line.trim_start().starts_with('|') || !cells.iter().all(is_move)) {
            Likeness::Unmistakable
        } else if (short..=long + 3).contains(&row.len()) && has_few_kinds {
            let is_words =
                row.iter().all(|mark| mark.len() > 1 && mark.is_ascii() && !is_usual(mark));
            let is_prose = is_words && marks::kinds(&row).len() > rules.seats() + 1;
            if is_prose { Likeness::None } else { Likeness::Possible }
        } else {
            Likeness::None
        }
    };
    judge(marks::spaced(rules, &line)).max(marks::boxed(rules, &line).map_or(Likeness::None, judge))
}

/// Whether a line is only a frame or a rule.
pub(super) fn is_frame(line: &str) -> bool {
    let is_edge = |c: char| "-=+~*/\\‾¯^".contains(c) || ('─'..='▟').contains(&c);
    line.contains(is_edge) && line.chars().all(|c| is_edge(c) || " \t|:'`".contains(c))
        || line.chars().all(|c| " []();".contains(c))
}

/// The number of columns that a line names, if it is `1 2 3 ...`, `0 1 2 ...` or `a b c ...`.
pub(super) fn column_labels(rules: Rules, line: &str) -> Option<usize> {
    let line = line.to_ascii_lowercase();
    let labels: String = marks::spaced(rules, &line).into_iter().map(unprefixed).collect();
    let labels = labels.replace([' ', '-', '='], "");
    let spells = |name: &dyn Fn(usize) -> String| {
        let mut rest = labels.as_str();
        (0..Rules::MAX_SIDE).find_map(|index| {
            rest = rest.strip_prefix(&name(index)).unwrap_or("?");
            rest.is_empty().then_some(index + 1)
        })
    };
    let letter = |index: usize| char::from(b'a' + index as u8);
    let letters = line.chars().filter(|c| c.is_alphanumeric());
    let count = letters.clone().count();
    spells(&|index| (index + 1).to_string())
        .or_else(|| spells(&|index| index.to_string()))
        .or_else(|| spells(&|index| letter(index).into()))
        .or_else(|| {
            let is_alphabet = count <= Rules::MAX_SIDE && letters.eq((0..count).map(letter));
            (is_alphabet && count > 3).then_some(count)
        })
}

/// Reads a board. Where gravity allows several orders of its cells, `usual` is taken.
pub(super) fn parse(parser: &Parser, text: &str, usual: Order) -> Result<Position, Cause> {
    let rules = parser.rules;
    if text.len() > MAX_BYTES {
        return Err(Cause::TooLarge);
    }
    let text = text.to_ascii_lowercase().replace("\\n", "\n");
    let text = text.lines().map(without_comment).collect::<Vec<_>>().join("\n");
    let list = lists::unwrapped(&text);
    let lines = match list {
        Some(list) => lists::inner_lists(list)
            .unwrap_or_else(|| list.split(';').filter(|row| !row.trim().is_empty()).collect()),
        None => drawn_lines(rules, &text),
    };
    let mut rows: Vec<_> = lines.iter().map(|line| marks::spaced(rules, line)).collect();
    let is_stack = |row: &Row<'_>| {
        row.len() <= rules.rows() && !row.iter().any(|&mark| marks::is_empty(mark) || mark == "0")
    };
    if let [cells] = &rows[..]
        && cells.len() == rules.cells()
    {
        return grid::read(parser, cells, &usual.and_others());
    } else if list.is_some()
        && rows.len() == rules.columns()
        && rows.iter().any(|row| row.len() < rules.rows().min(rules.columns()))
        && rows.iter().all(is_stack)
    {
        rows.iter_mut().for_each(|stack| stack.resize(rules.rows(), BLANK));
        return grid::read(parser, &rows.concat(), &[Order::ColumnsUp]);
    }

    let mut rows = undecorated(rules, rows);
    if orders(rules, &rows, usual).is_empty()
        && let Some(boxed) = boxed_rows(rules, &lines)
    {
        rows = undecorated(rules, boxed);
    }
    match &orders(rules, &rows, usual)[..] {
        [] => Err(misfit(rules, &rows)),
        orders => {
            let position = grid::read(parser, &rows.concat(), orders)?;
            // The same lines may be an upright board of another size.
            let (columns, height) = (rows[0].len(), rows.len());
            let other = Rules::new(columns, height, rules.connect())
                .and_then(|it| it.with_seats(rules.seats()));
            let is_upright = |rules| {
                grid::read(&Parser { rules, ..*parser }, &rows.concat(), &[Order::RowsDown]).is_ok()
            };
            if !orders[0].is_by_rows() && other.is_ok_and(is_upright) {
                let remedy = Remedy::Size { columns, rows: height };
                let message = "each line was read as a column, but may be a row of another board";
                return Ok(position.doubted(message.into(), Some(remedy)));
            }
            Ok(position)
        }
    }
}

/// `line` keeps its outer white space, which may be blank cells.
fn without_comment(line: &str) -> &str {
    if line.contains('#') { uncommented(line) } else { line }
}

/// The lines that hold cells.
fn drawn_lines(rules: Rules, text: &str) -> Vec<&str> {
    let with = |keeps: &dyn Fn(&str) -> bool| {
        let lines = text.lines().filter(|line| !is_frame(line) || keeps(line));
        let mut lines: Vec<_> = lines.flat_map(|line| line.split_terminator('/')).collect();
        // On a narrow board a row of discs can read "1 2", so there labels must be a line too many.
        let is_border = |lines: &[&str], at: usize| {
            let is_surplus = lines.len() > rules.rows();
            column_labels(rules, lines[at])
                .is_some_and(|count| count > rules.seats() + 1 || is_surplus)
                || is_surplus && is_plain_border(rules, lines, at)
        };
        for _ in 0..2 {
            if !lines.is_empty() && is_border(&lines, lines.len() - 1) {
                lines.pop();
            }
            if !lines.is_empty() && is_border(&lines, 0) {
                lines.remove(0);
            }
        }
        lines
    };
    let lines = with(&|_| false);
    if lines.len() >= rules.rows() {
        return lines;
    }
    // Where the empty cell is a dash, an empty row looks like a rule.
    let is_empty_row = |line: &str| {
        let marks = marks::spaced(rules, line);
        marks.len() == rules.columns() && marks::kinds(&marks).len() == 1
    };
    let mut longer = with(&is_empty_row);
    if longer.len() == rules.rows() + 1 {
        longer.pop_if(|floor| is_frame(floor));
    }
    if longer.len() == rules.rows() { longer } else { lines }
}

/// Whether the line `at` repeats one mark, and is unlike the rows that it borders.
fn is_plain_border(rules: Rules, lines: &[&str], at: usize) -> bool {
    let [(mark, _)] = marks::kinds(&marks::spaced(rules, lines[at]))[..] else { return false };
    let middle = &lines[1..lines.len().max(2) - 1];
    let has_inside = |line: &&str| {
        let marks = marks::spaced(rules, line);
        let walls = usize::from(marks.len() > rules.columns());
        marks[walls..marks.len() - walls].contains(&mark)
    };
    let may_be_row = marks::is_empty(mark) || marks::is_neutral(mark) && !mark.ends_with("square");
    !lines[at].contains('|') && middle.iter().all(|line| line.contains('|'))
        || !may_be_row && !middle.iter().any(has_inside)
}

/// The rows, if their cells have walls between them.
fn boxed_rows<'t>(rules: Rules, lines: &[&'t str]) -> Option<Vec<Row<'t>>> {
    let boxed: Vec<_> = lines.iter().map(|line| marks::boxed(rules, line)).collect();
    boxed.iter().any(Option::is_some).then_some(())?;
    let row = |(row, line): (Option<Row<'t>>, &&'t str)| {
        row.unwrap_or_else(|| marks::spaced(rules, line))
    };
    let mut rows: Vec<_> = boxed.into_iter().zip(lines).map(row).collect();
    let starts_outside = lines.iter().all(|line| line.trim_start().starts_with('|'));
    let ends_outside = lines.iter().all(|line| line.trim_end().ends_with('|'));
    // Cells that were joined by bars have none around them, and may end in a blank.
    let is_joined = rows.iter().all(|row| row.len() == rules.columns())
        && (!starts_outside || !ends_outside || lines.iter().any(|line| line.ends_with(' ')));
    for row in rows.iter_mut().filter(|_| !is_joined) {
        row.pop_if(|mark| ends_outside && *mark == BLANK);
        if starts_outside && row.first() == Some(&BLANK) {
            row.remove(0);
        }
    }
    Some(single_spaced(rules, rows))
}

/// One line for each row, where cells are drawn several lines tall.
fn single_spaced(rules: Rules, lines: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let height = lines.len().div_ceil(rules.rows()).max(1);
    let rows = lines.chunks(height).map(|lines| {
        let mut inked = lines.iter().filter(|line| !line.iter().all(|mark| marks::is_empty(mark)));
        let row = inked.next().unwrap_or(&lines[0]);
        let has_blanks = lines.iter().any(|line| line.contains(&BLANK));
        let is_one_row =
            inked.all(|line| line == row) && (has_blanks || lines.iter().all(|line| line == row));
        is_one_row.then(|| row.clone())
    });
    rows.collect::<Option<Vec<_>>>().filter(|rows| rows.len() == rules.rows()).unwrap_or(lines)
}

/// `rows` without the labels and the walls at their ends.
fn undecorated(rules: Rules, mut rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    for from_left in [true, false, true, false] {
        let width = rows.first().map_or(0, Vec::len);
        if width < 2 || rows.iter().any(|row| row.len() != width) {
            break;
        }
        let at = if from_left { 0 } else { width - 1 };
        let edge: Row<'_> = rows.iter().map(|row| row[at]).collect();
        let counts = |step| {
            edge.windows(2).all(|pair| {
                index(pair[0])
                    .zip(index(pair[1]))
                    .is_some_and(|(a, b)| a.checked_add_signed(step) == Some(b))
            })
        };
        let is_label = index(edge[0]).is_some() && (counts(1) || counts(-1));
        let is_wall = edge.iter().all(|&mark| mark == edge[0])
            && !rows.iter().any(|row| row[1..width - 1].contains(&edge[0]));
        let is_surplus = width > rules.columns() && rows.len() > 1;
        if is_label && rows.len() > rules.seats() + 1 || is_surplus && (is_label || is_wall) {
            rows.iter_mut().for_each(|row| _ = row.remove(at));
        }
    }
    rows
}

/// What a label counts: `3`, `c` and `row3` are all 3.
fn index(mark: &str) -> Option<usize> {
    match *mark.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
        _ => unprefixed(mark).parse().ok(),
    }
}

fn unprefixed(mark: &str) -> &str {
    let number = mark.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    if number.is_empty() { mark } else { number }
}

/// The orders that the shape of `rows` allows.
fn orders(rules: Rules, rows: &[Row<'_>], usual: Order) -> Vec<Order> {
    let has_shape = |count, width| rows.len() == count && rows.iter().all(|row| row.len() == width);
    let fits = |order: &Order| match order.is_by_rows() {
        true => has_shape(rules.rows(), rules.columns()),
        false => has_shape(rules.columns(), rules.rows()),
    };
    usual.and_others().into_iter().filter(fits).collect()
}

fn misfit(rules: Rules, rows: &[Row<'_>]) -> Cause {
    let width = rows.first().map_or(0, Vec::len);
    let is_ragged = rows.iter().any(|row| row.len() != width);
    match rows.iter().position(|row| row.len() != rules.columns()) {
        Some(odd) if is_ragged => {
            Cause::RowWidth { row: odd + 1, expected: rules.columns(), found: rows[odd].len() }
        }
        _ if rows.len() < 2 => Cause::CellCount { expected: rules.cells(), found: width },
        _ => Cause::BoardSize { drawn: (width, rows.len()), ours: (rules.columns(), rules.rows()) },
    }
}
