//! A program in a room, whose moves are shown to nobody.

use std::sync::mpsc::RecvTimeoutError;

use anyhow::{Result, bail};
use connect4_machine::play_time::PlayTime;

use super::lines::ROOM_POLL;
use super::remote::is_overtaken;
use super::table::Table;
use super::{transcript, words};
use crate::{exit, interrupt};

/// Has the program take its turn, or else waits a moment for the room. Ctrl-C is an error.
pub fn step(table: &mut Table, time: &PlayTime) -> Result<()> {
    table.prepare_for_new_game();
    let Some((program, thinking)) = table.ask_program(time.now()) else {
        table.await_news(interrupt::POLL);
        return hear(table, time);
    };
    let turn = |table: &Table| (table.remote().map(|remote| remote.state.turn), table.has_ended());
    let asked_at = turn(table);
    while turn(table) == asked_at {
        match thinking.results.recv_timeout(ROOM_POLL) {
            // Ctrl-C may have reached the bot too, which is no failure to resign for.
            Ok(_) if interrupt::is_requested() => return Err(exit::interrupted()),
            Ok(action) => return Ok(table.act_for(program, action, time.now()).map(drop)?),
            Err(RecvTimeoutError::Disconnected) => bail!("the player gave no answer"),
            Err(RecvTimeoutError::Timeout) => hear(table, time)?,
        }
    }
    Ok(())
}

fn hear(table: &mut Table, time: &PlayTime) -> Result<()> {
    if interrupt::is_requested() {
        return Err(exit::interrupted());
    }
    let mut refusals = table.advance(time.now())?.into_iter().flatten().filter_map(Result::err);
    match refusals.find(|refusal| !is_overtaken(refusal)) {
        Some(refusal) => bail!("the room refuses the move: {refusal}"),
        None => Ok(()),
    }
}

/// How the game on the board has ended, in one line.
pub fn result(table: &Table) -> String {
    let (session, situation) = (table.session(), table.session().situation());
    let early = words::early_ending(situation, |player| transcript::player(session, player));
    early.map_or(String::new(), |ending| ending + " ") + &transcript::result(session, situation)
}

/// The warning about a program that has resigned since this was last asked.
pub fn take_failure(table: &mut Table) -> Option<String> {
    table
        .failure
        .take()
        .map(|error| format!("the player could not move, and has resigned: {error}"))
}
