//! The line protocol as embedded scripts speak it: those for Kaggle and MATLAB, and the class's.

use std::time::Duration;

use connect4_engine::{Decision, PlayerError, Seat};

use super::line::request;
use super::process::{Deadline, Process};
use super::reply::{AdapterLine, decision};
use super::{GameId, Protocol, Spare, Turn};

/// One of the embedded scripts. Beyond the protocol, each says when it is `ready`, hears of a new
/// game before its first move, and can send a `warning`, an `error` or an `illegal` move in words.
pub(super) enum Adapter {
    /// What moves take beyond their time is `used` out of the game's `overage`.
    Kaggle { overage: Duration, used: Duration },
    /// It reads the requests of the line protocol.
    Plain { spare: Spare, used: Duration },
}

impl Adapter {
    pub fn plain(spare: Spare) -> Self {
        Self::Plain { spare, used: Duration::ZERO }
    }

    fn reply(process: &mut Process, deadline: &Deadline) -> Result<String, PlayerError> {
        loop {
            let line = process.line(deadline)?;
            match AdapterLine::read(&line) {
                AdapterLine::Printed => process.note(&line),
                AdapterLine::Warning(message) => process.warn(message),
                AdapterLine::Reply(reply) => return reply.map(str::to_owned),
            }
        }
    }
}

impl Protocol for Adapter {
    fn greet(&mut self, process: &mut Process, deadline: &Deadline) -> Result<bool, PlayerError> {
        Self::reply(process, deadline).and(Ok(true))
    }

    fn begin(
        &mut self,
        process: &mut Process,
        game: GameId,
        deadline: &Deadline,
    ) -> Result<(), PlayerError> {
        let (Self::Kaggle { used, .. } | Self::Plain { used, .. }) = self;
        *used = Duration::ZERO;
        let (seed, lone) = (game.seed, game.is_lone_position);
        process.send(format!("{{\"lone\":{lone},\"seed\":{seed}}}\n").as_bytes());
        Self::reply(process, deadline).map(drop)
    }

    fn ask(&mut self, process: &mut Process, turn: &Turn) -> Result<Decision, PlayerError> {
        let (grace, used) = match self {
            Self::Kaggle { overage, used } => {
                let left = overage.saturating_sub(*used);
                process.send(&kaggle_request(turn, left));
                (left, used)
            }
            Self::Plain { spare, used } => {
                request(process, turn);
                (spare.each_move + spare.each_game.saturating_sub(*used), used)
            }
        };
        let reply = Self::reply(process, &turn.deadline(grace));
        *used += process.timing().own.saturating_sub(turn.move_time.unwrap_or(Duration::MAX));
        decision(turn.game, &reply?)
    }

    fn begins_afresh(&self) -> bool {
        true
    }
}

/// The cells as digits, top row first, then the ply, the spare time and the settings. Reading
/// JSON would take Python longer than a quick agent takes to move.
fn kaggle_request(turn: &Turn, overage: Duration) -> Vec<u8> {
    let (game, rules) = (turn.game, turn.game.rules());
    let mut line = Vec::with_capacity(rules.cells() + 32);
    for row in (0..rules.rows()).rev() {
        let discs = rules.all_columns().map(|column| game.board().disc(column, row));
        line.extend(discs.map(|disc| b'0' + disc.map_or(0, Seat::number) as u8));
    }
    let (columns, connect, time) =
        (rules.columns(), rules.connect(), turn.planned_time().as_millis());
    let (ply, spare) = (game.ply(), turn.allowed_time(overage).as_millis() - time);
    line.extend(format!(" {ply} {spare} {columns} {connect} {time}\n").bytes());
    line
}
