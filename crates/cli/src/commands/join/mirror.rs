//! A room's state as a game, and in words.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4_engine::notation::{draw_board, format_position};
use connect4_engine::{Column, Game, RuleNumbers, Rules};
use connect4_online::api::State;
use connect4_session::{Participant, Session, Setup, Situation};

pub use crate::commands::play::words::printable;

pub fn rules(state: &State) -> Result<Rules> {
    let State { columns, rows, connect, .. } = *state;
    Ok(RuleNumbers { columns, rows, connect, seats: state.players.len() }.checked()?)
}

pub fn game(state: &State) -> Result<Game> {
    let columns: Option<Vec<_>> =
        state.moves.iter().map(|&number| Column::from_number(number)).collect();
    Ok(Game::from_moves(rules(state)?, columns.context("the server sent a move in no column")?)?)
}

/// The game as a program is asked about it, which includes a swap that is still to come.
pub fn situation(state: &State) -> Result<Situation> {
    let (game, players) = (game(state)?, vec![Participant::person(); state.players.len()]);
    let swap = state.swap.filter(|&discs| state.choosing_side || game.ply() < discs);
    let mut session =
        Session::new(Setup { swap, ..Setup::new(game.rules(), players) }, Duration::ZERO)?;
    session.replay(game.moves())?;
    Ok(session.situation().clone())
}

/// Refuses a state whose seats do not exist, so that they can be used as places in `players`.
pub fn check(state: &State, own: usize) -> Result<()> {
    let seats = [
        Some(own),
        state.to_move,
        state.winner,
        state.offer.map(|it| it.seat),
        state.reaction.map(|it| it.seat),
    ];
    let is_known = |seat: usize| (1..=state.players.len()).contains(&seat);
    ensure!(seats.into_iter().flatten().all(is_known), "the room has no such seat");
    Ok(())
}

pub fn name(state: &State, seat: usize) -> String {
    printable(state.players[seat - 1].name.as_deref().unwrap_or("Nobody"))
}

pub fn conclusion(state: &State) -> Result<String> {
    let game = game(state)?;
    let result = match (state.winner.map(|seat| name(state, seat)), state.end.as_deref()) {
        (Some(winner), Some("resign")) => format!("{winner} wins by resignation."),
        (Some(winner), Some("timeout")) => format!("{winner} wins on time."),
        (Some(winner), _) => format!("{winner} wins."),
        (None, Some("draw" | "agreed")) => "The game is drawn.".into(),
        (None, _) => "The game has no winner.".into(),
    };
    Ok(format!("\n{}\nPosition {}\n{result}", draw_board(&game), format_position(&game)))
}
