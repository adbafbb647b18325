//! Finds the grid in a drawing or a printed array, under its frames, labels and brackets.

use alloc::vec::Vec;

use connect4_rules::{RuleNumbers, Rules};

use super::marks::{self, BLANK};
use super::{Caption, cells};
use crate::positions::error::Cause;
use crate::positions::position::Position;
use crate::positions::text::{is_garbled, uncommented};
use crate::positions::{Order, Parser, brackets};

/// Several times what the largest board takes in the longest spelling of a cell.
const MAX_BYTES: usize = 128 << 10;

type Row<'t> = Vec<&'t str>;

/// Whether `text`, which is no legal list of moves, is meant as a board.
pub fn resembles(rules: Rules, text: &str) -> bool {
    let text =
        &text[..text.floor_char_boundary(MAX_BYTES)].to_ascii_lowercase().replace("\\n", "\n");
    let list = brackets::unwrapped(text);
    let marks = marks::spaced(rules, list.unwrap_or(text));
    let kinds = marks::kinds(&marks).len();
    let empties = marks.iter().filter(|&&mark| matches!(mark, "0" | "." | "b")).count();
    list.and_then(brackets::inner_lists).is_some()
        || text.starts_with('|') && text.contains('\n')
        || marks.len() == rules.cells() && kinds <= rules.seats() + 1
        || empties > 2 * rules.rows() + 1 && kinds <= rules.seats() + 3
        || text.split(['\n', '/']).filter(|line| is_row(rules, line)).nth(1).is_some()
}

/// Whether `line` has the look of a row, or of a column.
pub fn is_row(rules: Rules, line: &str) -> bool {
    row_cells(rules, &line.to_ascii_lowercase()).is_some()
}

/// The marks of such a line in lower case, without those at its ends that may be labels or walls.
pub fn row_cells(rules: Rules, line: &str) -> Option<Row<'_>> {
    let line = without_comment(rules, Some(line).filter(|it| it.len() <= 40 * Rules::MAX_SIDE)?);
    let line = line.trim_start().strip_prefix("row").unwrap_or(line);
    let (short, long) = (rules.columns().min(rules.rows()), rules.columns().max(rules.rows()));
    let rows = [marks::boxed(rules, line), Some(marks::spaced(rules, line))];
    rows.into_iter().flatten().find_map(|row| {
        let surplus = row.len().saturating_sub(rules.columns()).div_ceil(2).min(2);
        let cells = &row[surplus..row.len() - surplus];
        let kinds = marks::kinds(cells);
        let odd = kinds.iter().filter(|(mark, _)| !marks::is_usual(rules, mark));
        let words = odd.clone().filter(|(mark, _)| mark.len() > 1 && mark.is_ascii()).count();
        let odd = odd.count();
        let is_row = (if odd > 0 { short } else { short.min(4) }..=2 * long + 4)
            .contains(&row.len())
            && kinds.len() <= rules.seats() + 1 + usize::from(words == 0)
            && (words == 0 || words == odd)
            && (!is_garbled(line) || line.contains(['|', '.', 'x']));
        is_row.then(|| cells.to_vec())
    })
}

/// Whether a line is only a frame or a rule.
pub fn is_frame(line: &str) -> bool {
    let is_edge = |c: char| "-=+~*/\\‾¯^".contains(c) || ('─'..='▟').contains(&c);
    line.contains(is_edge) && line.chars().all(|c| is_edge(c) || " \t|:'`".contains(c))
        || line.chars().all(|c| " []();".contains(c))
}

/// The number of columns that a line names, if it is `1 2 3 ...`, `0 1 2 ...` or `a b c ...`.
pub fn column_labels(rules: Rules, line: &str) -> Option<usize> {
    let line = line.to_ascii_lowercase().replace(['-', '='], " ");
    let labels = match marks::spaced(rules, &line)[..] {
        [word] => word.split_inclusive(|_| true).collect(),
        ref labels => labels.to_vec(),
    };
    (index(labels.first()?)? <= 1 && counts(&labels, 1)).then_some(labels.len())
}

/// Reads a board. `usual` is the order of its cells, if its source has one.
pub fn parse(
    parser: &Parser,
    text: &str,
    usual: Option<Order>,
    caption: &Caption,
) -> Result<Position, Cause> {
    let rules = parser.rules;
    if text.len() > MAX_BYTES {
        return Err(Cause::TooLarge);
    }
    let text = text.to_ascii_lowercase().replace("\\n", "\n");
    let text = text.lines().map(|it| without_comment(rules, it)).collect::<Vec<_>>().join("\n");
    let list = brackets::unwrapped(&text);
    let lines = match list {
        Some(list) => brackets::inner_lists(list)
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
        let is_uci = cells.iter().all(|&mark| matches!(mark, "b" | "x" | "o"));
        let usual = usual.or(is_uci.then_some(Order::ColumnsUp));
        return cells::read(parser, cells, &orders(parser, usual), caption);
    } else if list.is_some()
        && rows.len() == rules.columns()
        && rows.iter().any(|row| row.len() < rules.rows().min(rules.columns()))
        && rows.iter().all(is_stack)
    {
        rows.iter_mut().for_each(|stack| stack.resize(rules.rows(), BLANK));
        return cells::read(parser, &rows.concat(), &[Order::ColumnsUp], caption);
    }

    let fitting = |rows: &[Row<'_>]| {
        let width = |it: &Order| if it.is_by_rows() { rules.columns() } else { rules.rows() };
        let fits = |it: &Order| rows.iter().all(|row| row.len() == width(it));
        let is_whole = rows.iter().map(Vec::len).sum::<usize>() == rules.cells();
        orders(parser, usual).into_iter().filter(|it| is_whole && fits(it)).collect::<Vec<_>>()
    };
    let mut rows = undecorated(rules, rows);
    if fitting(&rows).is_empty()
        && let Some(boxed) = boxed_rows(rules, &lines)
    {
        rows = undecorated(rules, boxed);
    }
    match fitting(&rows)[..] {
        [] => Err(misfit(rules, &rows)),
        [order, ..] if !order.is_by_rows() && is_upright(parser, &rows) => {
            Err(Cause::RowsOrColumns)
        }
        ref orders => cells::read(parser, &rows.concat(), orders, caption),
    }
}

/// The orders that the cells may have, starting with the usual one.
fn orders(parser: &Parser, usual: Option<Order>) -> Vec<Order> {
    let mut orders = parser.order.map_or(Order::ALL.into(), |order| Vec::from([order]));
    orders.sort_by_key(|&order| Some(order) != usual);
    orders
}

/// Whether `rows`, in no stated order, are a board of their own size.
fn is_upright(parser: &Parser, rows: &[Row<'_>]) -> bool {
    let drawn = RuleNumbers { columns: rows[0].len(), rows: rows.len(), ..parser.rules.into() };
    drawn.checked().is_ok_and(|rules| {
        let parser = Parser { rules, ..*parser };
        let board = cells::read(&parser, &rows.concat(), &[Order::RowsDown], &Caption::default());
        parser.order.is_none() && board.err().is_none_or(|cause| cause.is_doubt())
    })
}

/// `line` keeps its outer white space, which may be blank cells, and `#` where that is a disc.
fn without_comment(rules: Rules, line: &str) -> &str {
    let is_row = |marks: Row<'_>| marks.len() == rules.columns() && marks::kinds(&marks).len() < 4;
    if !line.contains('#') || is_row(marks::spaced(rules, line)) { line } else { uncommented(line) }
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
        let is_label = counts(&edge, 1) || counts(&edge, -1);
        let is_wall = edge.iter().all(|&mark| mark == edge[0])
            && !rows.iter().any(|row| row[1..width - 1].contains(&edge[0]));
        let is_surplus = width > rules.columns() && rows.len() > 1;
        if is_label && rows.len() > rules.seats() + 1 || is_surplus && (is_label || is_wall) {
            rows.iter_mut().for_each(|row| _ = row.remove(at));
        }
    }
    rows
}

/// Whether each of `labels` is `step` more than the one before it.
fn counts(labels: &[&str], step: isize) -> bool {
    let expected = |at: usize| index(labels[0])?.checked_add_signed(step * at as isize);
    (0..labels.len()).all(|at| index(labels[at]).is_some_and(|it| Some(it) == expected(at)))
}

/// What a label counts: `3`, `c` and `row3` are all 3.
fn index(mark: &str) -> Option<usize> {
    match *mark.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a') + 1),
        _ => mark.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_').parse().ok(),
    }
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
