//! A person in a seat, who reads lines and types them.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use connect4_engine::notation::{Parser, draw_board};
use connect4_online::api::{Act, OfferKind, Reaction, State, Status, Verb};

use super::mirror::{self, name};
use super::seat::Seat;
use crate::commands::play::words;
use crate::prompt::{self, Entry};

const HELP: &str = "Enter a column's number, or draw, undo, resign or quit.";

pub fn play(seat: &mut Seat, parser: Parser) -> Result<()> {
    let (entries, mut out) = (prompt::start_reading(parser)?, io::stdout());
    let mut told: Option<State> = None;
    writeln!(out, "{HELP}")?;
    while !seat.is_over() {
        if told.as_ref().is_none_or(|told| told.version != seat.state.version) {
            tell(&mut out, told.as_ref(), seat)?;
            told = Some(seat.state.clone());
        }
        // Entries from a pipe are there at once, and have to wait for their turn.
        let is_listening = seat.is_to_move() || seat.is_asked() || io::stdin().is_terminal();
        let entry = match is_listening.then(|| entries.try_recv()) {
            Some(Ok(entry)) => entry.context("cannot read standard input")?,
            Some(Err(TryRecvError::Disconnected)) => bail!("the input has ended before the game"),
            Some(Err(TryRecvError::Empty)) | None => {
                seat.listen()?;
                continue;
            }
        };
        let refusal = match act_of(&entry, seat) {
            Some(act) => seat.act(act)?.map(words::sentence),
            None if matches!(entry, Entry::Quit) => bail!("you have left before the game's end"),
            None => Some(HELP.into()),
        };
        refusal.iter().try_for_each(|refusal| writeln!(out, "{refusal}"))?;
    }
    Ok(())
}

fn act_of(entry: &Entry, seat: &Seat) -> Option<Act> {
    Some(match entry {
        Entry::Column(column) => Act::play(column.number(), seat.state.turn),
        Entry::Swap => Verb::Swap.into(),
        Entry::Stay => Verb::Stay.into(),
        Entry::Resign => Verb::Resign.into(),
        Entry::Draw => Verb::OfferDraw.into(),
        Entry::Undo => Verb::OfferUndo.into(),
        Entry::Accept => Verb::Accept.into(),
        Entry::Decline => Verb::Decline.into(),
        _ => return None,
    })
}

/// Says what has changed since `before`.
fn tell(out: &mut impl Write, before: Option<&State>, seat: &Seat) -> Result<()> {
    let state = &seat.state;
    if state.status == Status::Waiting {
        let code = mirror::printable(state.code.as_deref().unwrap_or_default());
        return Ok(before.map_or_else(
            || writeln!(out, "Waiting for players. The room's code is {code}."),
            |_| Ok(()),
        )?);
    }
    let stage = |state: &State| (state.status, state.turn, state.choosing_side);
    let has_moved_on = before.is_none_or(|before| stage(before) != stage(state));
    if has_moved_on {
        tell_turn(out, seat)?;
    }
    match (state.offer, before.and_then(|before| before.offer)) {
        (Some(offer), None) if seat.is_asked() => {
            let wish = if offer.kind == OfferKind::Undo {
                "asks to take back a move"
            } else {
                "offers a draw"
            };
            writeln!(out, "{} {wish}. Enter accept or decline.", name(state, offer.seat))?;
        }
        (Some(_), None) => writeln!(out, "The offer is made.")?,
        (None, Some(_)) if !has_moved_on => writeln!(out, "The offer is declined.")?,
        _ => {}
    }
    if let Some(new) =
        state.reaction.filter(|new| before.is_some_and(|before| new.version > before.version))
    {
        let words = match new.kind {
            Reaction::Hello => "Hello!",
            Reaction::GoodMove => "Good move!",
            Reaction::Oops => "Oops!",
            Reaction::Thanks => "Thanks!",
            Reaction::GoodGame => "Good game!",
        };
        writeln!(out, "{}: {words}", name(state, new.seat))?;
    }
    Ok(())
}

fn tell_turn(out: &mut impl Write, seat: &Seat) -> Result<()> {
    let state = &seat.state;
    writeln!(out, "\n{}", draw_board(&mirror::game(state)?))?;
    for (number, player) in (1..).zip(&state.players) {
        let clock =
            player.clock_ms.map(|left| format!(", {}", words::clock(Duration::from_millis(left))));
        let own = if number == seat.number { " (you)" } else { "" };
        writeln!(
            out,
            "Disc {}: {}{own}{}",
            player.disc,
            name(state, number),
            clock.unwrap_or_default()
        )?;
    }
    let last = state
        .moves
        .last()
        .map_or(String::new(), |column| format!("The last move was in column {column}. "));
    let next = match state.to_move {
        _ if seat.is_to_move() && state.choosing_side => {
            "Enter swap to take disc 1, or stay.".into()
        }
        _ if seat.is_to_move() => "It is your move.".into(),
        other => {
            other.map_or(String::new(), |other| format!("Waiting for {}.", name(state, other)))
        }
    };
    Ok(writeln!(out, "{last}{next}")?)
}
