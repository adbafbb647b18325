//! What the marks of a board mean: which is the empty cell, which way is up, and who began.

use alloc::format;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::discs::Discs;
use super::error::Cause;
use super::position::Position;
use super::text::excerpt;
use super::{Parser, Remedy, marks};
use crate::{Rules, Seat};

/// The order in which a text lists the cells. Rows and columns always run from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    RowsDown,
    RowsUp,
    ColumnsUp,
    ColumnsDown,
}

impl Order {
    pub const ALL: [Self; 4] = [Self::RowsDown, Self::RowsUp, Self::ColumnsUp, Self::ColumnsDown];

    /// Every order, starting with this one.
    pub fn and_others(self) -> [Self; 4] {
        let mut orders = Self::ALL;
        orders.sort_by_key(|&order| order != self);
        orders
    }

    pub const fn is_by_rows(self) -> bool {
        matches!(self, Self::RowsDown | Self::RowsUp)
    }

    /// Where the cell stands in the list; `row` counts from the bottom.
    pub const fn place(self, rules: Rules, column: usize, row: usize) -> usize {
        let from_top = rules.rows() - 1 - row;
        match self {
            Self::RowsDown => from_top * rules.columns() + column,
            Self::RowsUp => row * rules.columns() + column,
            Self::ColumnsUp => column * rules.rows() + row,
            Self::ColumnsDown => column * rules.rows() + from_top,
        }
    }

    pub const fn description(self) -> &'static str {
        match self {
            Self::RowsDown => "row by row from the top",
            Self::RowsUp => "row by row from the bottom",
            Self::ColumnsUp => "column by column from the bottom",
            Self::ColumnsDown => "column by column from the top",
        }
    }
}

/// The marks that are discs, each with its count.
type Colours<'t> = Vec<(&'t str, usize)>;

/// Reads a mark for each cell, in the first of `orders` under which no disc floats.
pub(super) fn read(parser: &Parser, cells: &[&str], orders: &[Order]) -> Result<Position, Cause> {
    let rules = parser.rules;
    let choices = colour_choices(rules, cells)?;
    let readings = orders.iter().flat_map(|&order| choices.iter().map(move |it| (order, it)));
    let mut settled = readings.filter(|&(order, colours)| {
        let is_disc = |column, row| seat(colours, cells[order.place(rules, column, row)]).is_some();
        (0..rules.columns()).all(|column| {
            (1..rules.rows()).all(|row| is_disc(column, row - 1) || !is_disc(column, row))
        })
    });
    let (order, colours) = settled.next().unwrap_or((orders[0], &choices[0]));
    let position = seated(parser, cells, order, colours.clone())?;
    let is_rival = |(order, colours): (_, &Colours<'_>)| {
        seated(parser, cells, order, colours.clone())
            .is_ok_and(|rival| rival.game.board() != position.game.board())
    };
    if order != orders[0] && settled.any(is_rival) {
        let order = order.description();
        return Ok(
            position.doubted(format!("the cells fit several orders, and were read {order}"), None)
        );
    }
    if cells.iter().any(|mark| marks::is_empty(mark))
        && let Some(other) =
            cells.iter().find(|it| !marks::is_empty(it) && seat(colours, it).is_none())
    {
        return Ok(
            position.doubted(format!("{other:?} was read as a second kind of empty cell"), None)
        );
    }
    Ok(position)
}

fn seat(colours: &Colours<'_>, mark: &str) -> Option<Seat> {
    colours.iter().position(|&(colour, _)| colour == mark).map(Seat::at)
}

/// The ways to tell discs from empty cells, the likeliest first. There is at least one.
fn colour_choices<'t>(rules: Rules, cells: &[&'t str]) -> Result<Vec<Colours<'t>>, Cause> {
    let mut kinds = marks::kinds(cells);
    let has_empty = kinds.iter().any(|(mark, _)| marks::is_empty(mark));
    kinds.retain(|(mark, _)| !marks::is_empty(mark));
    let mut seats = kinds.iter().filter_map(|(mark, _)| mark.parse().ok());
    if let Some(seat) = seats.find(|&seat| seat > rules.seats() && seat <= Rules::MAX_SEATS) {
        return Err(Cause::NoSuchSeat { seat, seats: rules.seats() });
    }
    kinds.sort_by_key(|&(mark, count)| (!marks::is_neutral(mark), Reverse(count)));

    let may_be_empty = |mark: &str| match mark {
        "0" | "-" => true,
        "o" | "○" | "-1" => !has_empty,
        _ => !has_empty && marks::usual_seat(mark).is_none(),
    };
    let without = |empty| kinds.iter().copied().filter(|&(mark, _)| mark != empty).collect();
    let empties = kinds.iter().filter(|(mark, _)| may_be_empty(mark));
    let mut choices: Vec<Colours<'_>> = empties.map(|&(mark, _)| without(mark)).collect();
    choices.insert(if has_empty { 0 } else { choices.len() }, kinds.clone());
    choices.retain(|colours| colours.len() <= rules.seats());
    if choices.is_empty() {
        let odd = kinds.iter().min_by_key(|&&(mark, count)| (marks::is_usual(rules, mark), count));
        return Err(Cause::UnknownDisc(odd.map(|(mark, _)| excerpt(mark)).unwrap_or_default()));
    }
    let takes_turns = |colours: &Colours<'_>| {
        let counts = (0..rules.seats()).map(|seat| colours.get(seat).map_or(0, |colour| colour.1));
        counts.clone().max() <= counts.min().map(|least| least + 1)
    };
    if choices.iter().any(takes_turns) {
        choices.retain(takes_turns);
    } else {
        choices.truncate(1);
    }
    Ok(choices)
}

/// Gives each colour its seat, and finds a game.
fn seated(
    parser: &Parser,
    cells: &[&str],
    order: Order,
    mut colours: Colours<'_>,
) -> Result<Position, Cause> {
    let rules = parser.rules;
    let build = |colours: &Colours<'_>| {
        let disc_at = |column, row| seat(colours, cells[order.place(rules, column, row)]);
        Discs::new(rules, disc_at)?.into_game().map(Position::drawn)
    };
    // Players who count from 0 start with 0, but beside an x it is an o.
    let has_one = colours.iter().any(|&(mark, _)| mark == "1");
    let rank = |mark| match mark {
        "0" if has_one => 0,
        _ => marks::usual_seat(mark).map_or(2 * rules.seats(), |seat| 2 * seat + 1),
    };
    colours.sort_by_key(|&(mark, _)| (rank(mark), mark));
    if let Some(first) = parser.first.filter(|_| !colours.is_empty()) {
        let place =
            named(rules, &first, &colours).ok_or_else(|| Cause::NoSuchDisc(excerpt(&first)))?;
        colours.rotate_left(place);
        return build(&colours);
    }
    let is_numbered = |(seat, (mark, _)): (_, &(&str, _))| marks::usual_seat(mark) == Some(seat);
    let is_plain = match colours[..] {
        _ if rules.seats() > 2 => colours.iter().enumerate().all(is_numbered),
        [(_, first), (_, second)] if first != second => {
            colours.sort_by_key(|&(_, count)| Reverse(count));
            true
        }
        [(first, _), (second, _)] => matches!(
            (first, second),
            ("x", "o" | "0") | ("1", "2" | "-1") | ("r" | "red", "y" | "yellow")
        ),
        _ => true,
    };
    let mut position = build(&colours);
    if is_plain {
        return position;
    }
    if rules.seats() == 2 && position.is_err() {
        colours.reverse();
        position = build(&colours).or(position);
    }
    let message = format!("the disc {:?} was taken to have moved first", excerpt(colours[0].0));
    Ok(position?.doubted(message, Some(Remedy::First)))
}

/// The place of the colour that the user calls `name`: by its mark, its word or its initial.
fn named(rules: Rules, name: &str, colours: &Colours<'_>) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    let name = marks::cell(rules, &name).unwrap_or(&name);
    let is_short_for =
        |short: &str, long: &str| short.starts_with(char::is_alphabetic) && long.starts_with(short);
    let is_like =
        |mark| is_short_for(name, mark) || is_short_for(mark, name) || (name, mark) == ("o", "0");
    let mut alike = (0..colours.len()).filter(|&place| is_like(colours[place].0));
    seat(colours, name).map(Seat::index).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}
