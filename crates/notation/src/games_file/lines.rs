//! The lines of version 1 of the games file, and the checks that make records of them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use connect4_rules::{Column, Game, RuleNumbers, Rules, RulesError, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{End, GameRecord, Header};
use crate::positions::format_moves;

pub(super) const FORMAT: &str = "connect4-games";
pub(super) const HEADER_START: &[u8] = br#"{"format":"connect4-games""#;
pub(super) const VERSION: u64 = 1;

/// What every version of the header starts with.
#[derive(Deserialize)]
pub(super) struct Signature {
    pub format: String,
    pub version: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HeaderLine {
    format: String,
    version: u64,
    #[serde(flatten)]
    rules: RuleNumbers,
    #[serde(default)]
    program: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    settings: BTreeMap<String, Value>,
    /// Any value, since a user may have added a key of this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<Value>,
}

impl HeaderLine {
    pub fn of(header: &Header) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            rules: header.rules.into(),
            program: header.program.clone(),
            players: header.players.clone(),
            settings: header.settings().map(|(name, value)| (name.into(), value.into())).collect(),
            code: header.code.clone().map(Value::from_iter),
        }
    }

    pub fn check(self) -> Result<Header, RulesError> {
        let rules = self.rules.checked()?;
        let settings = self.settings.into_iter().map(|(name, value)| match value {
            Value::String(text) => (name, text),
            other => (name, other.to_string()),
        });
        let Self { program, players, .. } = self;
        let code = self.code.and_then(|code| serde_json::from_value(code).ok());
        Ok(Header { rules, program, players, settings: settings.collect(), code })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameLine<'a> {
    game: u64,
    players: Cow<'a, [String]>,
    #[serde(default)]
    opening: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    balanced_by: Option<Cow<'a, str>>,
    moves: String,
    winner: Option<usize>,
    end: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resigned: Option<usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    absent: BTreeMap<usize, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    seconds: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Cow<'a, Value>>,
}

impl<'a> GameLine<'a> {
    pub fn of(record: &'a GameRecord) -> Self {
        Self {
            game: record.number(),
            players: record.players().into(),
            opening: format_moves(record.rules(), record.opening()),
            balanced_by: record.balanced_by().map(Cow::from),
            moves: format_moves(record.rules(), record.moves()),
            winner: record.winner().map(Seat::number),
            end: record.end().word().into(),
            fault: record.fault().map(Seat::number),
            cause: record.cause().map(Cow::from),
            resigned: record.resigner().map(Seat::number),
            absent: record
                .absent()
                .iter()
                .map(|(seat, why)| (seat.number(), why.clone()))
                .collect(),
            history: record.history().map(Cow::Borrowed),
            set: record.set(),
            seconds: record.times().iter().map(|time| time.as_nanos() as f64 / 1e9).collect(),
        }
    }

    /// Replays the moves, and refuses a line whose other fields they contradict.
    pub fn check(self, rules: Rules) -> Result<GameRecord, String> {
        let seats = rules.seats();
        if self.players.len() != seats {
            return Err(format!("{} players are named for {seats} seats", self.players.len()));
        }
        let (game, opening) = (replay(rules, &self.moves)?, columns(rules, &self.opening)?);
        if !game.moves().starts_with(&opening) {
            return Err("the moves do not start with the opening".to_owned());
        }
        let times = self.seconds.iter().map(|&seconds| Duration::try_from_secs_f64(seconds).ok());
        let times = times
            .collect::<Option<Vec<_>>>()
            .filter(|times| times.is_empty() || times.len() == seats)
            .ok_or("`seconds` must have a time for each seat")?;
        let end = End::ALL.into_iter().find(|end| end.word() == self.end);
        let end = end.ok_or_else(|| format!("{:?} is no way for a game to end", self.end))?;

        let mut record = GameRecord::new(self.game, self.players.into_owned(), &game)
            .with_opening(opening.len())
            .with_balanced_by(self.balanced_by.as_deref())
            .with_times(times)
            .with_history(self.history.map(Cow::into_owned));
        if let Some(set) = self.set {
            record = record.with_set(set);
        }
        let seat = |number: usize| {
            let seat = rules.all_seats().find(|seat| seat.number() == number);
            seat.ok_or_else(|| format!("there is no seat {number}"))
        };
        let loser = |named: Option<usize>| {
            let implied = match self.winner {
                Some(winner @ (1 | 2)) if seats == 2 => 3 - winner,
                _ => game.to_move().number(),
            };
            seat(named.unwrap_or(implied))
        };
        let record = match end {
            End::Resign => record.with_resignation(loser(self.resigned)?),
            End::Agreed => record.with_agreed_draw(),
            End::Aborted => record.with_abort(),
            End::Abandoned => {
                let claimant = self.winner.ok_or("an abandoned game must have a winner")?;
                record.with_claim(seat(claimant)?)
            }
            _ if end.is_forfeit() => record.forfeited(
                loser(self.fault)?,
                end,
                self.cause.unwrap_or_default().into_owned(),
            ),
            End::Unfinished => {
                let absent = self.absent.into_iter().map(|(number, why)| Ok((seat(number)?, why)));
                record.with_absent(absent.collect::<Result<_, String>>()?)
            }
            _ => record,
        };
        let found = (record.end(), record.winner().map(Seat::number));
        if found != (end, self.winner) {
            let (said, found) = (describe(end, self.winner), describe(found.0, found.1));
            return Err(format!("the line says {said}, but its moves give {found}"));
        }
        Ok(record)
    }
}

fn describe(end: End, winner: Option<usize>) -> String {
    match winner {
        Some(seat) => format!("\"{end}\" with winner {seat}"),
        None => format!("\"{end}\" with no winner"),
    }
}

fn replay(rules: Rules, text: &str) -> Result<Game, String> {
    let mut game = Game::new(rules);
    for column in columns(rules, text)? {
        let ply = game.ply() + 1;
        game.play(column).map_err(|error| format!("move {ply}: {error}"))?;
    }
    Ok(game)
}

/// Reads only the output form, since what a stored game means must never rest on a guess.
fn columns(rules: Rules, text: &str) -> Result<Vec<Column>, String> {
    let column = |number: &str| {
        let column = number.parse().ok().and_then(Column::from_number);
        column.ok_or_else(|| format!("{number:?} is no column"))
    };
    if rules.columns() > 9 {
        text.split_terminator(',').map(column).collect()
    } else {
        text.split_inclusive(|_| true).map(column).collect()
    }
}
