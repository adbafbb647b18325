//! Outside programs as players.
//!
//! A [`Bot`] keeps a [`process::Process`] alive and talks to it through a [`Protocol`].

mod adapter;
mod bot;
mod code;
mod command;
mod confinement;
mod factory;
mod launch;
mod line;
mod log;
mod process;
mod reply;
mod submission;
mod turn;
mod ugi;

pub use bot::Bot;
pub(crate) use code::{CodeFiles, is_source};
pub use command::words as command_words;
pub use confinement::{Confinement, PYTHON};
pub use factory::Factory;
pub use process::{Ran, Timing};
pub use submission::{Entry, Preparer, Spare, Submission};

use connect4_engine::{Decision, PlayerError};

use self::process::{Deadline, Process};
use self::turn::Turn;

/// One way of talking to a program.
trait Protocol: Send {
    /// Waits until a program that was just started is ready, and says whether it could tell.
    fn greet(&mut self, process: &mut Process, deadline: &Deadline) -> Result<bool, PlayerError>;

    /// Announces a game, and waits until the program is ready for it.
    fn begin(
        &mut self,
        process: &mut Process,
        game: GameId,
        deadline: &Deadline,
    ) -> Result<(), PlayerError>;

    fn ask(&mut self, process: &mut Process, turn: &Turn) -> Result<Decision, PlayerError>;

    /// Whether [`Self::begin`] makes the program forget all that it has played.
    fn begins_afresh(&self) -> bool {
        false
    }

    /// Whether the last request may have failed only because the program reads another dialect.
    fn doubts_dialect(&self) -> bool {
        false
    }

    /// Finds out the dialect of a program that was just started, and says whether it is another.
    fn learn_dialect(&mut self, _: &mut Process, _: &Deadline) -> bool {
        false
    }

    /// What to say before the program's input is closed.
    fn farewell(&self) -> &'static str {
        ""
    }
}

/// What a bot is told of the game that it is in.
#[derive(Clone, Copy, Default)]
struct GameId {
    number: u64,
    /// Small enough for the generators of any language.
    seed: u32,
    /// Whether this is only a position, so that a copy of a loaded agent can answer it.
    is_lone_position: bool,
}
