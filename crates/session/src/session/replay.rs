//! What was played elsewhere, as a file or a link tells it. No turn, assistance or clock applies.

use connect4_engine::record::End;
use connect4_engine::{Column, Seat};

use super::Session;
use crate::Refusal;
use crate::step::{Fault, Step};

impl Session {
    pub fn replay(&mut self, moves: &[Column]) -> Result<(), Refusal> {
        moves.iter().try_for_each(|column| self.record(Step::Move(column.number()), 0))
    }

    pub fn replay_side(&mut self, swapped: bool) -> Result<(), Refusal> {
        self.record(if swapped { Step::Swap } else { Step::Stay }, 0)
    }

    /// Adds an end that the board does not tell. `seat` resigned, forfeited, aborted or claimed.
    pub fn replay_ending(&mut self, end: End, seat: Seat, cause: &str) -> Result<(), Refusal> {
        let player = self.situation.player_in(seat);
        let forfeit = |fault| Step::Forfeit { player, fault, cause: cause.into() };
        let step = match end {
            End::Agreed => Step::Agree,
            End::Resign => Step::Resign(player),
            End::Aborted => Step::Abort(player),
            End::Abandoned => Step::Claim(player),
            End::Illegal => forfeit(Fault::Illegal),
            End::Timeout => forfeit(Fault::Timeout),
            End::Crash => forfeit(Fault::Crash),
            _ => return Ok(()),
        };
        self.record(step, 0)
    }
}
