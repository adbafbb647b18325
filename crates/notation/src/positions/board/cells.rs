//! Which mark of a board is the empty cell, and which way is up.

use alloc::vec::Vec;

use connect4_rules::Rules;

use super::starter::{self, Colours};
use super::{Caption, marks};
use crate::positions::error::Cause;
use crate::positions::position::Position;
use crate::positions::text::excerpt;
use crate::positions::{Order, Parser};

/// Reads a mark for each cell. The first of `orders` is the usual one for such a text. If a disc
/// floats in it, another is taken, provided that no third gives a different board.
pub fn read(
    parser: &Parser,
    cells: &[&str],
    orders: &[Order],
    caption: &Caption,
) -> Result<Position, Cause> {
    let rules = parser.rules;
    let choices = colour_choices(rules, cells)?;
    let read_as = |order: Order, colours: &Colours<'_>| {
        let mark_at = |column, row| cells[order.place(rules, column, row)];
        starter::position(parser, colours.clone(), mark_at, caption)
    };
    let standing = |order: Order| {
        let readings = choices.iter().map(move |colours| read_as(order, colours));
        readings.filter(|reading| !matches!(reading, Err(Cause::Floating { .. })))
    };
    let mut readings: Vec<_> = standing(orders[0]).collect();
    let usual_fault = readings.first().and_then(|reading| reading.as_ref().err().cloned());
    let mut doubt = Cause::WhichEmpty;
    if readings.is_empty() && !parser.keeps_usual_order {
        readings.extend(orders[1..].iter().flat_map(|&order| standing(order)));
        doubt = Cause::WhichOrder;
    }
    readings.retain(|reading| reading.as_ref().err().is_none_or(Cause::is_doubt));
    let board = |reading: &Result<Position, _>| reading.clone().map(|it| it.game.board().clone());
    match &readings[..] {
        [] => usual_fault.map_or_else(|| read_as(orders[0], &choices[0]), Err),
        [first, others @ ..] if others.iter().all(|it| board(it) == board(first)) => first.clone(),
        _ => Err(doubt),
    }
}

/// The ways to tell discs from empty cells. There is at least one.
fn colour_choices<'t>(rules: Rules, cells: &[&'t str]) -> Result<Vec<Colours<'t>>, Cause> {
    let mut kinds = marks::kinds(cells);
    let has_empty = kinds.iter().any(|(mark, _)| marks::is_empty(mark));
    kinds.retain(|(mark, _)| !marks::is_empty(mark));
    let mut seats = kinds.iter().filter_map(|(mark, _)| mark.parse().ok());
    if let Some(seat) = seats.find(|&seat| seat > rules.seats() && seat <= Rules::MAX_SEATS) {
        return Err(Cause::NoSuchSeat { seat, seats: rules.seats() });
    }
    if kinds.len() > rules.seats() + usize::from(!has_empty) {
        let odd = kinds.iter().min_by_key(|&&(mark, count)| (marks::is_usual(rules, mark), count));
        return Err(Cause::UnknownDisc(odd.map(|(mark, _)| excerpt(mark)).unwrap_or_default()));
    }
    let may_be_empty = |mark: &str| match mark {
        "o" | "○" | "-1" => !has_empty && !cells.contains(&"b"),
        _ => !has_empty && marks::usual_seat(mark).is_none(),
    };
    let without = |empty| kinds.iter().copied().filter(|&(mark, _)| mark != empty).collect();
    let takes_turns = |colours: &Colours<'_>| {
        let counts = (0..rules.seats()).map(|seat| colours.get(seat).map_or(0, |colour| colour.1));
        counts.clone().max() <= counts.min().map(|least| least + 1)
    };
    let empties = kinds.iter().map(|&(mark, _)| mark).filter(|mark| may_be_empty(mark));
    let choices: Vec<_> = empties.clone().map(without).filter(takes_turns).collect();
    if !choices.is_empty() {
        return Ok(choices);
    } else if has_empty || kinds.len() <= rules.seats() && takes_turns(&kinds) {
        return Ok([kinds].into());
    }
    // The counts are wrong, and the likeliest reading says so.
    let likeliest = kinds.iter().max_by_key(|&&(mark, count)| (marks::is_neutral(mark), count));
    Ok([without(likeliest.map_or("", |kind| kind.0))].into())
}
