//! What the organiser settles before the start.

use std::time::Duration;

use serde::{Deserialize, Serialize};

const MOST_GAMES: usize = 20;
const MOST_ROUNDS: usize = 50;
const USUAL_DURATION: Duration = Duration::from_secs(30 * 60);
const LONGEST_DURATION: Duration = Duration::from_secs(24 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Swiss,
    RoundRobin,
    Knockout,
    Arena,
}

impl Format {
    pub fn takes_latecomers(self) -> bool {
        matches!(self, Self::Swiss | Self::Arena)
    }

    /// A round robin's pairings grow with the square of its players.
    pub fn most_players(self) -> usize {
        if self == Self::RoundRobin { 200 } else { usize::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub format: Format,
    /// Of each pairing.
    pub games: usize,
    /// Of a Swiss. If the organiser gave none, they are settled at the start.
    pub rounds: Option<usize>,
    /// Of an arena.
    pub duration: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("a pairing has 1 to {MOST_GAMES} games, not {0}")]
    Games(usize),
    #[error("a Swiss has 1 to {MOST_ROUNDS} rounds, not {0}")]
    Rounds(usize),
    #[error("an arena lasts from a second to 24 hours")]
    Duration,
    #[error("only a Swiss takes a number of rounds")]
    RoundsOutsideSwiss,
    #[error("only an arena takes a duration")]
    DurationOutsideArena,
}

impl Plan {
    pub fn new(
        format: Format,
        games: Option<usize>,
        rounds: Option<usize>,
        duration: Option<Duration>,
    ) -> Result<Self, PlanError> {
        let (games, is_arena) = (games.unwrap_or(2), format == Format::Arena);
        let durations = Duration::from_secs(1)..=LONGEST_DURATION;
        match (rounds, duration) {
            _ if !(1..=MOST_GAMES).contains(&games) => Err(PlanError::Games(games)),
            (Some(_), _) if format != Format::Swiss => Err(PlanError::RoundsOutsideSwiss),
            (_, Some(_)) if !is_arena => Err(PlanError::DurationOutsideArena),
            (Some(count), _) if !(1..=MOST_ROUNDS).contains(&count) => {
                Err(PlanError::Rounds(count))
            }
            (_, Some(time)) if !durations.contains(&time) => Err(PlanError::Duration),
            _ => {
                let duration = is_arena.then(|| duration.unwrap_or(USUAL_DURATION));
                Ok(Self { format, games, rounds, duration })
            }
        }
    }

    /// The rounds that it has with this many players. An arena has no fixed number.
    pub fn rounds_for(&self, players: usize) -> Option<usize> {
        let players = players.max(2);
        let halvings = players.next_power_of_two().ilog2() as usize;
        match self.format {
            // By Dirac's theorem, up to half as many rounds as players never need a repeat.
            Format::Swiss => self.rounds.or(Some((halvings + 1).min(players.div_ceil(2)))),
            Format::RoundRobin => Some(players.next_multiple_of(2) - 1),
            Format::Knockout => Some(halvings),
            Format::Arena => None,
        }
    }
}
