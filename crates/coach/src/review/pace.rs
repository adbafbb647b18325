//! How long a review spends on each move.

use std::time::Duration;

use connect4_engine::{Budget, Game, Host};

use crate::is_for_the_net;

/// For somebody who is waiting: the whole of a game on a large board, and the most for one move.
const GAME_TIME: Duration = Duration::from_secs(12);
const MOVE_TIME: Duration = Duration::from_millis(500);
/// The same on other boards: a proof is worth waiting for, until a later move has had none.
const PROOF_TIME: Duration = Duration::from_secs(5);
const GLANCE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Only proofs, with this limit for each move, or none.
    Exact(Option<Duration>),
    /// This long for each move, with an estimate where there is no proof and the net knows the rules.
    Think(Duration),
    /// The same for somebody who is waiting.
    Interactive,
}

/// The time for one move.
pub(super) struct Times {
    pub solving: Option<Duration>,
    /// Without it, a move that is not proved gets no estimate.
    pub in_all: Option<Duration>,
}

impl Pace {
    /// What each search for one deep reason may take.
    pub fn reason_budget(self, host: &dyn Host) -> Budget<'_> {
        let time = match self {
            Self::Exact(time) => time,
            Self::Think(time) => Some(time),
            Self::Interactive => Some(MOVE_TIME),
        };
        time.into_iter().fold(Budget::new().with_host(host), Budget::with_time)
    }

    /// For the move that follows `before`, in a game of `moves`.
    pub(super) fn times(self, before: &Game, moves: usize, is_later_unproved: bool) -> Times {
        let has_net = connect4_net::check_rules(before.rules()).is_ok();
        match self {
            Self::Exact(solving) => Times { solving, in_all: None },
            Self::Think(time) if has_net => {
                let tenths = if is_for_the_net(before, time) { 1 } else { 7 };
                Times { solving: Some(time / 10 * tenths), in_all: Some(time) }
            }
            Self::Think(time) => Times { solving: Some(time), in_all: None },
            Self::Interactive if connect4_net::is_needed(before.rules()) => {
                let time = MOVE_TIME.min(GAME_TIME / moves as u32);
                Self::Think(time).times(before, moves, is_later_unproved)
            }
            Self::Interactive => {
                let solving = if is_later_unproved { GLANCE } else { PROOF_TIME };
                Times { solving: Some(solving), in_all: has_net.then_some(solving + GLANCE) }
            }
        }
    }
}
