//! An input that is a table: how it is recognised, and what each row gives.

use std::collections::BTreeSet;
use std::io::Read;

use super::columns::{self, Place, Sample};
use super::rows::Rows;
use super::{Caption, Cause, Kind, Line, Lines, Parser, Piece, SAMPLE, list};
use crate::positions::Format;

const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub struct Table {
    rows: Rows,
    /// Empty without a header.
    headings: Vec<String>,
    place: Place,
}

impl Table {
    /// The table under the line `header`. Without one, the lines from `start` on are a table only
    /// if the user names a column, or if they are no list and one column clearly has positions.
    pub fn of(
        parser: &Parser,
        lines: &mut Lines<impl Read>,
        header: Option<usize>,
        start: usize,
    ) -> Result<Option<Self>, Cause> {
        let mut at = header.unwrap_or(start);
        let Some(first) = lines.peek(at).map(|line| line.text.clone()) else { return Ok(None) };
        let mut rows = Rows::new(match header {
            Some(_) => as_header(parser, &first).0,
            None => DELIMITERS.into_iter().find(|&it| first.contains(it)).unwrap_or(' '),
        });
        let header = header.and_then(|header| rows.at(lines, header));
        at += header.as_ref().map_or(0, |row| row.lines);
        let headings = header.map_or(Vec::new(), |row| row.cells);
        let is_object = headings.is_empty() && first.trim_start().starts_with(['{', '[']);
        if is_object || headings.is_empty() && parser.field.is_none() && is_list(parser, lines, at)
        {
            return Ok(None);
        }
        let (mut sample, end) = (Vec::new(), at + 20 * SAMPLE);
        while sample.len() < SAMPLE
            && at < end
            && let Some(row) = rows.at(lines, at)
        {
            at += row.lines;
            sample.extend((!row.is_filler(headings.len())).then_some(row.cells));
            // A program may be waiting for its answer, unless a header leaves a choice to make.
            if !lines.may_wait && sample.len() == 1 {
                lines.may_wait = !Sample::new(parser, &headings, &sample).needs_no_more_rows();
                at = if lines.may_wait { at } else { end };
            }
        }
        let is_chosen = !headings.is_empty() || parser.field.is_some();
        match Sample::new(parser, &headings, &sample).place() {
            // As a list, each line gets the error that names its own fault.
            Ok(Place::Column(0)) | Err(_) if !is_chosen => Ok(None),
            place => Ok(Some(Self { rows, headings, place: place? })),
        }
    }

    /// Takes the header off `lines`, sets `parser` to read the cells, and says which they are.
    pub fn begin(&mut self, parser: &mut Parser, lines: &mut Lines<impl Read>) -> Option<Piece> {
        let row = self.rows.at(lines, 0)?;
        let (Place::Column(column) | Place::Cells(column)) = self.place;
        let mut message = format!("reading column {}", columns::name(&self.headings, column));
        if let Place::Cells(_) = self.place {
            parser.format = Some(Format::Board);
            message += " and those after it as a board";
        }
        if !self.headings.is_empty() {
            lines.skip(row.lines);
            message.insert_str(0, "header skipped; ");
        }
        let is_news = parser.field.take().is_none() || !self.headings.is_empty();
        is_news.then(|| Piece::new(row.line.number, message, Kind::Note))
    }

    /// Takes a row off `lines`, and gives its piece unless it is blank or a comment.
    pub fn read(&mut self, parser: &Parser, lines: &mut Lines<impl Read>) -> Option<Piece> {
        let (row, expected) = (self.rows.at(lines, 0)?, self.headings.len());
        lines.skip(row.lines);
        let found = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let text = self.place.text(parser, &self.headings, &row.cells);
        let cause = match self.place {
            _ if row.is_filler(expected) => return None,
            _ if row.cells.is_empty() => Cause::OpenQuotes,
            _ if found > text.len().div_ceil(2) && row.cells.iter().all(|it| it == "-") => {
                Cause::NoPosition
            }
            _ if found > expected && expected > 0 => Cause::RowTooLong { expected, found },
            Place::Column(it) | Place::Cells(it) if text.is_empty() => {
                Cause::EmptyCell(columns::name(&self.headings, it))
            }
            _ => {
                let fields = self.headings.iter().zip(&row.cells).map(|(key, it)| (&**key, &**it));
                let is_board = text.len() >= parser.rules.cells();
                let caption = Caption::of_fields(fields.take_while(|_| is_board));
                return Some(Piece {
                    caption,
                    ..Piece::new(row.line.number, text, Kind::Position)
                });
            }
        };
        Some(Piece::fault(&row.line, cause))
    }
}

/// Whether `line` is a header by itself: it names the positions' column, each cell of a board, or
/// one column of something else.
pub fn is_header(parser: &Parser, line: &Line) -> bool {
    let (text, fewest) = (line.text.trim(), parser.rules.cells().max(9));
    let (_, headings) = as_header(parser, text);
    let is_comment = line.is_filler() && headings.first().is_none_or(|first| first != "#");
    let is_named = headings.iter().any(|heading| columns::is_named(parser, heading));
    let is_wide =
        headings.iter().filter(|it| !it.contains('.')).collect::<BTreeSet<_>>().len() >= fewest;
    let is_other =
        !text.contains(' ') && headings.len() == 1 && columns::says(text, columns::OTHERS);
    (is_named && (headings.len() > 1 || parser.field.is_some()) || is_wide || is_other)
        && !is_comment
        && !text.starts_with(['{', '['])
        && (is_named && !text.starts_with(char::is_numeric) || !list::is_position(parser, line))
}

/// Whether `line`, which starts with words, has a position in a later cell.
pub fn is_row(parser: &Parser, line: &Line) -> bool {
    let (_, cells) = as_header(parser, &line.text);
    let is_position = |cell: &String| {
        // Short words such as "face" are moves too.
        let fewest = if cell.chars().all(char::is_alphabetic) { 6 } else { 4 };
        parser.parse_plain(cell).is_ok_and(|position| position.game.ply() >= fewest)
    };
    let marks = cells.iter().filter(|cell| (1..=4).contains(&cell.len())).count();
    marks >= parser.rules.cells().max(9) || cells.iter().any(is_position)
}

/// The last title above the line `start` that heads it.
pub fn header_above(parser: &Parser, lines: &mut Lines<impl Read>, start: usize) -> Option<usize> {
    (0..start).rev().find(|&at| {
        let Some(title) = lines.peek(at).cloned() else { return false };
        let (delimiter, headings) = as_header(parser, &title.text);
        let is_worded = headings.iter().skip(1).any(|it| it.contains(char::is_alphabetic))
            && headings.iter().all(|it| it.parse::<f64>().is_err());
        // A sentence has a space after its comma, and must at least fit the row.
        let is_sentence = title.text.contains(&format!("{delimiter} "));
        let fits = |width| width == headings.len() || width > 1 && !is_sentence;
        let below = lines.peek(start).cloned().or_else(|| lines.peek(at + 1).cloned());
        let heads = below.is_some_and(|row| fits(cells(delimiter, &row.text).len()));
        is_header(parser, &title) || is_worded && heads && !title.is_filler() && delimiter != ' '
    })
}

/// Whether most of the lines from `at` on start with their position.
fn is_list(parser: &Parser, lines: &mut Lines<impl Read>, at: usize) -> bool {
    let size = if lines.may_wait { SAMPLE } else { 1 };
    let sample = (at..at + size).map_while(|at| lines.peek(at).cloned());
    let sample: Vec<_> = sample.filter(|line| !line.is_filler()).collect();
    let is_wide = |line| list::piece(parser, line).kind == Kind::Fault(Cause::WhichCells);
    let positions = sample.iter().filter(|line| list::is_position(parser, line)).count();
    2 * positions > sample.len() && !sample.iter().any(is_wide)
}

/// The delimiter that gives `line` the most headings, and those headings. Any sentence has spaces,
/// so they part headings only when the user names one.
fn as_header(parser: &Parser, line: &str) -> (char, Vec<String>) {
    let split = |delimiter| (delimiter, cells(delimiter, line));
    let present = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
    let widest = present.map(split).max_by_key(|(_, headings)| headings.len());
    widest.unwrap_or_else(|| split(if parser.field.is_some() { ' ' } else { ',' }))
}

fn cells(delimiter: char, line: &str) -> Vec<String> {
    Rows::new(delimiter).cells(line).unwrap_or_default()
}
