//! The line protocol: a JSON request, and a line of columns in answer.

use std::time::Duration;

use connect4_engine::{Column, Decision, PlayerError, PlayerErrorKind, Seat};
use serde::Serialize;

use super::process::{Deadline, Process};
use super::reply::decision;
use super::{GameId, Protocol, Turn};

#[derive(Serialize)]
struct Request {
    version: u8,
    game: u64,
    seed: u32,
    grid: Vec<Vec<u8>>,
    player: usize,
    players: usize,
    connect: usize,
    legal: Vec<usize>,
    moves: Vec<usize>,
    time_ms: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_ms: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    increment_ms: Option<u128>,
}

/// A program that speaks the protocol itself.
#[derive(Default)]
pub(super) struct Plain {
    has_answered: bool,
}

impl Protocol for Plain {
    fn greet(&mut self, _: &mut Process, _: &Deadline) -> Result<bool, PlayerError> {
        self.has_answered = false;
        Ok(false)
    }

    fn begin(&mut self, _: &mut Process, _: GameId, _: &Deadline) -> Result<(), PlayerError> {
        Ok(())
    }

    fn ask(&mut self, process: &mut Process, turn: &Turn) -> Result<Decision, PlayerError> {
        if self.has_answered {
            process.expect_silence()?;
        }
        request(process, turn);
        let deadline = turn.deadline(Duration::ZERO);
        let answer = process.line(&deadline).map_err(|error| match error.kind() {
            PlayerErrorKind::Timeout if !self.has_answered => {
                PlayerError::new(error.kind(), format!("{error}; does it flush its output?"))
            }
            _ => error,
        })?;
        self.has_answered = true;
        let decision = decision(turn.game, &answer)?;
        process.expect_silence()?;
        Ok(decision)
    }
}

pub(super) fn request(process: &mut Process, turn: &Turn) {
    let (game, rules) = (turn.game, turn.game.rules());
    let cell = |column, row| game.board().disc(column, row).map_or(0, Seat::number) as u8;
    let row = |row| rules.all_columns().map(|column| cell(column, row)).collect();
    let request = Request {
        version: 1,
        game: turn.id.number,
        seed: turn.id.seed,
        grid: (0..rules.rows()).rev().map(row).collect(),
        player: game.to_move().number(),
        players: rules.seats(),
        connect: rules.connect(),
        legal: game.legal_columns().iter().map(Column::number).collect(),
        moves: game.moves().iter().map(|column| column.number()).collect(),
        time_ms: turn.planned_time().as_millis(),
        clock_ms: turn.clock.map(|clock| clock.own().as_millis()),
        increment_ms: turn.clock.map(|clock| clock.increment().as_millis()),
    };
    let mut line = serde_json::to_vec(&request).expect("numbers always make JSON");
    line.push(b'\n');
    process.send(&line);
}
