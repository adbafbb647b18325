//! A program in a seat. It declines every offer.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use connect4_engine::{Budget, ClockReading, Player, TimeControl};
use connect4_online::api::{Act, Verb};
use connect4_session::Action;

use super::mirror;
use super::seat::Seat;
use crate::{exit, interrupt};

/// The time that is kept back for a move's way to the server.
const TRAVEL_TIME: Duration = Duration::from_millis(200);

pub fn play(seat: &mut Seat, mut program: Box<dyn Player + Send>, seed: u64) -> Result<()> {
    program.new_game(seed);
    while !seat.is_over() {
        if seat.is_asked() {
            seat.act(Verb::Decline.into())?;
        } else if seat.is_to_move() {
            take_turn(seat, &mut *program, seed)?;
        } else {
            seat.listen()?;
        }
    }
    Ok(())
}

fn take_turn(seat: &mut Seat, program: &mut dyn Player, seed: u64) -> Result<()> {
    let budget = clock(seat).into_iter().fold(Budget::new(), Budget::with_clock);
    let answer =
        mirror::situation(&seat.state)?.ask(program, &budget.with_host(interrupt::catch()), seed);
    let (turn, was_choosing) = (seat.state.turn, seat.state.choosing_side);
    let act = match answer {
        _ if interrupt::is_requested() => return Err(exit::interrupted()),
        Ok(Action::Move(column)) => Act::play(column.number(), turn),
        Ok(Action::Swap) => Verb::Swap.into(),
        Ok(_) => Verb::Stay.into(),
        Err(error) => {
            seat.act(Verb::Resign.into())?;
            return Err(anyhow!("the player could not move, and has resigned: {error}"));
        }
    };
    let refusal = seat.act(act)?;
    let is_unchanged = (seat.state.turn, seat.state.choosing_side) == (turn, was_choosing);
    match refusal {
        Some(cause) if is_unchanged && seat.is_to_move() => {
            bail!("the room refuses the move: {cause}")
        }
        _ => Ok(()),
    }
}

fn clock(seat: &Seat) -> Option<ClockReading> {
    let (players, control) =
        (&seat.state.players, seat.state.clock.as_ref()?.parse::<TimeControl>().ok()?);
    let left = |index: usize| players[index % players.len()].clock_ms.map(Duration::from_millis);
    let own = left(seat.number - 1)?.saturating_sub(seat.heard_at.elapsed());
    Some(ClockReading::new(own - TRAVEL_TIME.min(own / 2), left(seat.number)?, control.increment()))
}
