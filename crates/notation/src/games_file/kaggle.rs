//! Replays of Kaggle's two environments, ConnectX and `open_spiel_connect_four`.

use std::fmt::Display;

use connect4_rules::{Column, Game, Rules, Seat};
use serde::Deserialize;
use serde_json::Value;

use super::{End, GameRecord, Header, RecordError};

#[derive(Deserialize)]
struct Replay {
    configuration: Value,
    steps: Vec<[Agent; 2]>,
    #[serde(default)]
    info: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Info {
    #[serde(rename = "TeamNames")]
    team_names: Value,
    /// The opening that OpenSpiel's environment played before the agents' first step.
    #[serde(rename = "initialActions")]
    opening: Vec<Value>,
}

#[derive(Deserialize)]
struct Agent {
    #[serde(default)]
    action: Value,
    #[serde(default)]
    status: String,
}

pub(super) fn read(text: &[u8]) -> Result<(Header, GameRecord), RecordError> {
    let text = str::from_utf8(text).map_err(|_| RecordError::UnknownFormat)?;
    let is_open_spiel = text.contains("\"openSpielGame") && text.contains("\"connect_four");
    // A lone observation names the rules too, and is a position.
    if !is_open_spiel && !text.contains("\"inarow\"")
        || !text.contains("\"steps\"") && text.contains("\"board\"")
    {
        return Err(RecordError::UnknownFormat);
    }
    let replay: Replay = serde_json::from_str(text).map_err(damaged)?;
    let info = replay.info.unwrap_or_default();
    let rules = rules(&replay.configuration, is_open_spiel)?;
    let names = [Seat::FIRST, Seat::SECOND].map(|seat| {
        let team = info.team_names[seat.index()].as_str();
        team.map_or_else(|| format!("Player {seat}"), str::to_owned)
    });
    let header = Header { program: "Kaggle".to_owned(), ..Header::new(rules).with_players(&names) };

    let mut game = Game::new(rules);
    info.opening.iter().try_for_each(|action| play(&mut game, action))?;
    let record =
        |game: &Game| GameRecord::new(1, names.clone(), game).with_opening(info.opening.len());
    // The first step is the empty board, and OpenSpiel's environment takes a second to set up.
    for agents in replay.steps.iter().skip(1 + usize::from(is_open_spiel)) {
        let seat = game.to_move();
        let Agent { action, status } = &agents[seat.index()];
        if let Some(end) = forfeit(status) {
            return Ok((header, record(&game).forfeited(seat, end, status.clone())));
        }
        let action = if is_open_spiel { &action["submission"] } else { action };
        match play(&mut game, action) {
            // OpenSpiel's environment ends the game at an illegal move, and calls both agents done.
            Err(_) if is_open_spiel && status == "DONE" && !game.is_over() => {
                let cause = format!("{action} is not a legal action");
                return Ok((header, record(&game).forfeited(seat, End::Illegal, cause)));
            }
            played => played?,
        }
    }
    Ok((header, record(&game)))
}

fn rules(configuration: &Value, is_open_spiel: bool) -> Result<Rules, RecordError> {
    let number = |name: &str, usual: u64| {
        let value = match is_open_spiel {
            true => configuration["openSpielGameParameters"]
                .get(name)
                .map_or(Some(usual), Value::as_u64),
            false => configuration[name].as_u64(),
        };
        let value = value.and_then(|value| usize::try_from(value).ok());
        value.ok_or_else(|| damaged(format_args!("the configuration has no number of {name}")))
    };
    let connect = if is_open_spiel { "x_in_row" } else { "inarow" };
    Rules::new(number("columns", 7)?, number("rows", 6)?, number(connect, 4)?).map_err(damaged)
}

fn play(game: &mut Game, action: &Value) -> Result<(), RecordError> {
    let number = game.ply() + 1;
    let index = action.as_u64().and_then(|index| usize::try_from(index).ok());
    let column = index.and_then(Column::from_index);
    let column =
        column.ok_or_else(|| damaged(format_args!("move {number}: {action} is no column")))?;
    game.play(column).map(drop).map_err(|error| damaged(format_args!("move {number}: {error}")))
}

fn damaged(cause: impl Display) -> RecordError {
    RecordError::Replay(cause.to_string())
}

fn forfeit(status: &str) -> Option<End> {
    match status {
        "ERROR" => Some(End::Crash),
        "TIMEOUT" => Some(End::Timeout),
        _ => status.to_ascii_uppercase().starts_with("INVALID").then_some(End::Illegal),
    }
}
