//! Which disc of a board moved first.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::discs::Discs;
use super::{Caption, marks};
use crate::positions::Parser;
use crate::positions::error::Cause;
use crate::positions::position::Position;
use crate::positions::text::excerpt;

/// The marks that are discs, each with its count.
pub(super) type Colours<'t> = Vec<(&'t str, usize)>;

/// Gives each colour its seat, and finds a game. `mark_at` takes a column and a row from the bottom.
pub(super) fn position<'t>(
    parser: &Parser,
    mut colours: Colours<'t>,
    mark_at: impl Fn(usize, usize) -> &'t str,
    caption: &Caption,
) -> Result<Position, Cause> {
    let rules = parser.rules;
    colours.sort_by_key(|&(mark, count)| {
        let lead = if rules.seats() == 2 { count } else { 0 };
        (Reverse(lead), marks::usual_seat(mark).unwrap_or(usize::MAX), mark)
    });
    let discs: Vec<_> = colours.iter().map(|&(mark, _)| mark).collect();
    let begun_by = |first: usize| {
        let seat = |place| rules.mover_at((place + discs.len() - first) % discs.len());
        let disc_at =
            |column, row| discs.iter().position(|&it| it == mark_at(column, row)).map(seat);
        let game = Discs::new(rules, disc_at)?.into_game()?;
        let has_unusual_start = discs.get(first).is_some_and(|it| marks::usual_seat(it) == Some(1));
        Ok(Position { game, has_move_order: false, has_unusual_start })
    };
    let chosen = parser.first.as_deref().map(|name| place_of(parser, name, &discs));
    let stated = caption.mover(rules, &discs).filter(|_| chosen.is_none());
    let is_numbered = |(seat, mark): (_, &&str)| marks::usual_seat(mark) == Some(seat);
    match colours[..] {
        [_, _, ..] if rules.seats() > 2 => {
            let position = begun_by(chosen.unwrap_or(Ok(0))?)?;
            discs.iter().enumerate().all(is_numbered).then_some(position).ok_or(Cause::WhichTurns)
        }
        [(first, count), (second, other)] if count == other => {
            if let Some(place) = chosen.or(stated.map(|it| Ok(usize::from(it == second)))) {
                return begun_by(place?);
            }
            let is_custom = matches!(
                (first, second),
                ("x", "o" | "0") | ("1", "2" | "-1") | ("r" | "red", "y" | "yellow")
            );
            if is_custom && !parser.doubts_custom && !caption.points_at(rules, second, first) {
                return begun_by(0);
            }
            match (begun_by(0), begun_by(1)) {
                (Ok(_), Ok(_)) => Err(Cause::WhoBegan(excerpt(first), excerpt(second))),
                (one, other) => one.or_else(|cause| other.or(Err(cause))),
            }
        }
        _ => match (begun_by(0)?, stated) {
            (position, Some(mover)) if mover == discs[0] && !position.game.is_over() => {
                Err(Cause::WrongMover(excerpt(mover)))
            }
            (position, _) => Ok(position),
        },
    }
}

/// The place of the disc that the user calls `name`: by its mark, its word or its initial.
fn place_of(parser: &Parser, name: &str, discs: &[&str]) -> Result<usize, Cause> {
    let lowered = name.to_ascii_lowercase();
    let mark = marks::cell(parser.rules, &lowered).unwrap_or(&lowered);
    let is_short_for =
        |short: &str, long: &str| short.starts_with(char::is_alphabetic) && long.starts_with(short);
    let is_like =
        |disc| is_short_for(mark, disc) || is_short_for(disc, mark) || (mark, disc) == ("o", "0");
    let mut alike = (0..discs.len()).filter(|&place| is_like(discs[place]));
    let place = discs.iter().position(|&disc| disc == mark);
    place
        .or_else(|| alike.next().filter(|_| alike.next().is_none()))
        .ok_or_else(|| Cause::NoSuchDisc(excerpt(name)))
}
