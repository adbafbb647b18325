//! What the page starts with, and what its requests may use.

use std::time::Duration;

use connect4_engine::solver::SolverOptions;
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Player, Rules, TimeControl};

use crate::{Result, wire};

/// Makes the player that a spec names.
pub type Factory = Box<dyn Fn(&PlayerSpec, Rules) -> Result<Box<dyn Player + Send>> + Send + Sync>;

wire! {
    /// What the page needs to know of a server that has rooms.
    #[derive(Clone)]
    pub struct RoomLinks {
        /// What links start with. It ends in a slash.
        pub url: String,
        /// If not, it is a guess, for a page whose own address only works on this computer.
        pub is_public: bool,
        /// Whether the server has a lobby, quick matches and a ladder.
        pub has_lobby: bool,
    }
}

/// The default is what the static site runs with.
pub struct Settings {
    /// The first game's board.
    pub rules: Rules,
    /// The first game's players, and the only outside bots that may play.
    /// Seats beyond them go to a person, if it is the first, and else to level 3.
    pub players: Vec<PlayerSpec>,
    /// The first game's clock.
    pub clock: Option<TimeControl>,
    /// The first game's swap.
    pub swap: Option<usize>,
    /// Makes the page's random choices repeatable.
    pub seed: Option<u64>,
    /// The longest that any search may take.
    pub time_limit: Duration,
    /// For analysis, reviews, hints, puzzles and `perfect`.
    pub solver: SolverOptions,
    /// Needed for outside bots. It is asked only for built-in players and those in `players`.
    pub factory: Option<Factory>,
    /// Only for a server that has rooms.
    pub rooms: Option<RoomLinks>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::STANDARD,
            players: Vec::new(),
            clock: None,
            swap: None,
            seed: None,
            time_limit: Duration::from_secs(30),
            solver: SolverOptions::new(),
            factory: None,
            rooms: None,
        }
    }
}
