//! The results of many games: counted, rated and shown.

mod anchors;
mod counts;
mod csv;
mod html;
mod merge;
mod plot;
mod ranks;
mod rate;
mod report;
mod runs;
mod sets;
mod tables;
mod tally;
mod text;

use std::sync::Arc;

use connect4_engine::Rules;
use connect4_engine::record::{End, GameRecord};
use connect4_picture::Picture;
use serde::Serialize;

use self::counts::{ForfeitCounts, Results};
use crate::rating::Sample;

pub use self::report::Report;
pub(crate) use self::sets::NumberSet;
pub(crate) use self::tally::Tally;

/// The most players of a table. The time to fit ratings grows with the cube of their number.
pub(crate) const MOST_PLAYERS: usize = 1000;

/// The names of the settings in a results file that a report acts on.
pub(crate) mod setting {
    pub const SEED: &str = "seed";
    pub const SHARD: &str = "shard";
    pub const SPRT: &str = "sprt";
    pub const TOTAL: &str = "total";
}

/// The table of a tournament. It prints as the table that people read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    rules: Rules,
    games: u64,
    players: Vec<Standing>,
    /// Each two players who met.
    pairings: Vec<Pairing>,
    /// How many of the games differ from each other. Above 1,000 a pairing it is an estimate.
    distinct_games: u64,
    missing_games: u64,
    /// The seed of the run, if the games are of one run.
    seed: Option<u64>,
    /// The state of the sequential test, if the run had one.
    sprt: Option<Sprt>,
    /// The first few forfeits of each player for each cause.
    first_forfeits: Vec<Forfeit>,
    notes: Vec<String>,
    /// The tables of a server's games by other rules than these.
    other_rules: Vec<Self>,
    /// What the ratings were fitted to, and those of the notes that depend on the fit.
    #[serde(skip)]
    samples: Arc<[Sample]>,
    #[serde(skip)]
    fit_notes: Vec<String>,
}

/// One player's line of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    name: String,
    rank: Option<usize>,
    games: u64,
    #[serde(flatten)]
    results: Results,
    forfeits: u64,
    elo: f64,
    elo_error: Option<f64>,
    forfeits_by_cause: ForfeitCounts,
    /// The results from each seat.
    by_seat: Vec<Results>,
    /// The average time for a move, if the games were timed.
    seconds_per_move: Option<f64>,
}

/// The results of two players against each other, from the first one's view.
///
/// With three or more seats, the winner of a game beats each of the others, a forfeit loses to
/// each of them, and two losers have no result.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Pairing {
    players: [String; 2],
    #[serde(flatten)]
    results: Results,
    /// With two seats, the pairs of games in which it scored 0, 1/2, 1, 3/2 and 2.
    pentanomial: Option<[u64; 5]>,
    /// Its lead, by these games alone.
    elo: f64,
    /// The error of the lead at 95%; `None` when most of the games are repeats.
    elo_error: Option<f64>,
    /// The likelihood of superiority: the chance that it is the stronger.
    los: Option<f64>,
}

/// A sequential test of whether the first player leads by `elo0` or by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Sprt {
    /// The lead under the null hypothesis.
    elo0: f64,
    /// The lead under the alternative.
    elo1: f64,
    llr: f64,
    /// The test ends when the ratio reaches this, or its negative.
    bound: f64,
    /// It stays undecided while most games are repeats.
    verdict: SprtVerdict,
}

/// What a sequential test has concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SprtVerdict {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
    /// More games are needed.
    Undecided,
}

/// A game that a player lost by a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Forfeit {
    game: u64,
    player: String,
    /// `illegal`, `timeout` or `crash`.
    end: String,
    /// The position in which it failed.
    position: String,
    /// What went wrong, and in further lines the end of the player's log.
    cause: String,
    /// The position, as SVG.
    #[serde(skip)]
    board: String,
}

impl Forfeit {
    fn of(record: &GameRecord, player: &str, end: End, cause: &str) -> Self {
        use connect4_engine::notation::format_position;
        let game = record.game();
        Self {
            game: record.number(),
            player: player.to_owned(),
            end: end.to_string(),
            position: format_position(&game),
            cause: cause.to_owned(),
            board: Picture::of(&game).with_cell(40).svg(),
        }
    }
}

impl Standings {
    /// The rules of the games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The games that were played to an end, forfeits included.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that were planned, and are not among these.
    pub fn missing_games(&self) -> u64 {
        self.missing_games
    }

    /// The players, in the order in which they were entered.
    pub fn players(&self) -> &[Standing] {
        &self.players
    }

    /// What the sequential test has concluded, if the run had one.
    pub fn sprt_verdict(&self) -> Option<SprtVerdict> {
        self.sprt.map(|test| test.verdict)
    }

    /// What a reader must know before trusting the figures.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Every figure, the pairings and forfeits too, as `connect4 tournament --json` prints them.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the standings are plain data")
    }

    /// This table, and those of other rules.
    fn tables(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.other_rules)
    }
}

impl Standing {
    /// The name, which is unique in the table.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The place in the table, from 1; `None` without a game. Ratings that are equal to a tenth
    /// share a place, as in 1, 2, 2, 4.
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// The games played. With three or more seats, another's forfeit is no win, draw or loss.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games won.
    pub fn wins(&self) -> u64 {
        self.results.wins
    }

    /// The games drawn.
    pub fn draws(&self) -> u64 {
        self.results.draws
    }

    /// The games lost, forfeits included.
    pub fn losses(&self) -> u64 {
        self.results.losses
    }

    /// The games that this player forfeited.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The rating. The ratings of all players average zero, unless they are anchored.
    pub fn elo(&self) -> f64 {
        self.elo
    }

    /// The rating's error at 95%; `None` when most of the player's games are repeats, or it has none.
    pub fn elo_error(&self) -> Option<f64> {
        self.elo_error
    }
}
