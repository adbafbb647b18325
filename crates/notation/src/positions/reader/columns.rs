//! Which cells of a table hold the positions, judged by its header and its first rows.

use heck::ToSnakeCase;

use super::{Cause, Parser};
use crate::positions::Format;
use crate::positions::text::{excerpt, is_garbled};

/// Far more than a board's cells and what is said about them. Later columns are never looked at.
const MAX_COLUMNS: usize = 1000;
/// A rating, a count or an id of this many digits may well be as many legal moves.
const LONGEST_NUMBER: usize = 6;
/// Words in headings such as `move_sequence` or `Opening`.
const HINTS: &str = "moves position pos sequence seq board fen opening history state line";
/// Words in headings such as `game_id` or `num_moves`, which hold something else.
pub const OTHERS: &str = "id index idx no nr number n num count length total left best legal name \
    rating elo time timestamp date nodes seed key hash mask bitboard score column col";

#[derive(Clone, Copy)]
pub enum Place {
    Column(usize),
    /// A column for each cell of the board, from this one on.
    Cells(usize),
}

impl Place {
    /// The position of a row.
    pub fn text(self, parser: &Parser, headings: &[String], row: &[String]) -> String {
        let start = match self {
            Self::Column(column) => return row.get(column).cloned().unwrap_or_default(),
            Self::Cells(start) => start,
        };
        let cells = row.iter().skip(start).take(parser.rules.cells());
        let mut cells: Vec<_> = cells.map(|it| if it.is_empty() { "." } else { it }).collect();
        // Headings that count down would otherwise give the mirror image.
        let run = headings.get(start..start + parser.rules.cells());
        if run.is_some_and(|run| run.iter().rev().is_sorted_by_key(|it| (it.len(), it))) {
            cells.reverse();
        }
        cells.join(",")
    }
}

/// The column's heading or number, for messages.
pub fn name(headings: &[String], column: usize) -> String {
    let heading = headings.get(column).filter(|heading| !heading.is_empty());
    heading.map_or((column + 1).to_string(), |heading| format!("{:?}", excerpt(heading)))
}

/// Whether `heading` is the one that the user names, or else `moves` or `position`.
pub fn is_named(parser: &Parser, heading: &str) -> bool {
    match (parser.field, heading.to_lowercase()) {
        (Some(field), heading) => heading == field.to_lowercase() && field.parse::<u32>().is_err(),
        (None, heading) => heading == "moves" || heading == "position",
    }
}

/// The first rows of a table, in cells.
pub struct Sample<'s> {
    parser: &'s Parser,
    /// Empty without a header.
    headings: &'s [String],
    rows: &'s [Vec<String>],
    width: usize,
}

impl<'s> Sample<'s> {
    pub fn new(parser: &'s Parser, headings: &'s [String], rows: &'s [Vec<String>]) -> Self {
        let widest = rows.iter().map(Vec::len).max().filter(|_| headings.is_empty());
        Self { parser, headings, rows, width: widest.unwrap_or(headings.len()).min(MAX_COLUMNS) }
    }

    /// Whether the user names the column, or one headed `moves` has some, or there is no header.
    pub fn needs_no_more_rows(&self) -> bool {
        let has_moves = |it| self.heading(it).eq_ignore_ascii_case("moves") && self.holds(it);
        self.parser.field.is_some() || self.headings.is_empty() || (0..self.width).any(has_moves)
    }

    pub fn place(&self) -> Result<Place, Cause> {
        let columns =
            |test: &dyn Fn(usize) -> bool| (0..self.width).filter(|&it| test(it)).collect();
        let mut named: Vec<_> = columns(&|column| is_named(self.parser, self.heading(column)));
        if let Some(field) = self.parser.field {
            let numbered = field.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            return match numbered.filter(|&it| it < self.width).or(named.first().copied()) {
                Some(column) => Ok(self.board_among(&[column]).unwrap_or(Place::Column(column))),
                None if self.headings.iter().any(|it| is_garbled(it)) => Err(Cause::NotUnicode),
                None => Err(Cause::NoSuchField(excerpt(&field))),
            };
        }
        // Beside a mask, `position` is the other half of a bitboard.
        let has_mask = (0..self.width).any(|column| says(self.heading(column), "mask"));
        let is_bitboard = |column| has_mask && says(self.heading(column), "position");
        named.retain(|&column| !self.is_small(column) && !is_bitboard(column));
        if let [column] = named[..] {
            return Ok(Place::Column(column));
        }
        // The cells of a board are headed with numbers, as `a1` or `pos_01`.
        let is_numbered = |it| self.heading(it).contains(char::is_numeric);
        let is_cell = |it| is_numbered(it) || !(0..self.width).any(is_numbered);
        let last = self.parser.rules.cells() - 1;
        if let Some(place) = self.board_among(&columns(&|it| is_cell(it) && is_cell(it + last))) {
            return Ok(place);
        }
        let is_other = |it| says(self.heading(it), OTHERS) || is_bitboard(it);
        let holders: Vec<_> = columns(&|column| !is_other(column) && self.holds(column));
        let is = |column, word| self.heading(column).eq_ignore_ascii_case(word);
        let is_hinted = |it| says(self.heading(it), HINTS) || is(it, "game");
        let is_evident = |&it: &usize| is_hinted(it) || self.plies(it).max() > Some(LONGEST_NUMBER);
        let names = holders.iter().take(5).map(|&column| name(self.headings, column));
        match holders.iter().copied().filter(is_evident).collect::<Vec<_>>()[..] {
            [column] if is_hinted(column) || holders.len() == 1 => Ok(Place::Column(column)),
            _ if holders.is_empty() => Err(Cause::NoField),
            _ => Err(Cause::WhichField(names.collect::<Vec<_>>().join(" or "))),
        }
    }

    /// The run of cells from one of `starts` that is a board in most rows, and in more than any other.
    fn board_among(&self, starts: &[usize]) -> Option<Place> {
        let (parser, count) = (self.parser.with_format(Format::Board), self.parser.rules.cells());
        let starts = starts.iter().filter(|&start| count >= 4 && start + count <= self.width);
        let boards = |place: Place| {
            self.rows
                .iter()
                .filter(|row| parser.recognises(&place.text(&parser, self.headings, row)))
                .count()
        };
        let mut scored: Vec<_> =
            starts.take(200).map(|&it| (boards(Place::Cells(it)), it)).collect();
        scored.sort_unstable();
        let ((most, start), (next, _)) = (scored.pop()?, scored.pop().unwrap_or_default());
        (2 * most >= self.rows.len() && most > next).then_some(Place::Cells(start))
    }

    /// Whether most cells of the column are whole positions.
    fn holds(&self, column: usize) -> bool {
        !self.is_small(column) && 2 * self.plies(column).count() >= self.rows.len().max(1)
    }

    /// Whether the column could count the rows or a game's moves, or have one move in each row.
    fn is_small(&self, column: usize) -> bool {
        let number = |cell: &str| cell.trim_end_matches(['.', ')', ':']).parse::<f64>().ok();
        let numbers: Vec<_> = self.column(column).filter_map(number).collect();
        let is_counting = numbers.len() > 2 && numbers.windows(2).all(|it| it[0] + 1.0 == it[1]);
        let is_low = numbers.iter().all(|&it| self.parser.could_count_moves(it as usize));
        2 * numbers.len() > self.rows.len() && (is_low || is_counting && numbers[0] < 1000.0)
            || self.rows.len() > 1 && self.plies(column).max() == Some(1)
    }

    /// The length of each position in the column. A board is no number, however few discs it has.
    fn plies(&self, column: usize) -> impl Iterator<Item = usize> {
        let cells = self.column(column).filter(|it| !it.is_empty() && self.parser.recognises(it));
        cells.map(|cell| {
            let moves = self.parser.parse_plain(cell).ok().filter(|it| it.has_move_order);
            moves.map_or(usize::MAX, |moves| moves.game.ply())
        })
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &'s str> {
        self.rows.iter().map(move |row| row.get(column).map_or("", String::as_str))
    }

    fn heading(&self, column: usize) -> &'s str {
        self.headings.get(column).map_or("", String::as_str)
    }
}

/// Whether a heading such as `game_id`, `Game ID` or `gameId` has one of `words`.
pub fn says(heading: &str, words: &str) -> bool {
    heading.to_snake_case().split('_').any(|own| words.split(' ').any(|word| word == own))
}
