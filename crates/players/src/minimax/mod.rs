//! Alpha-beta search, without allocation or recursion.
//!
//! `search` deepens over the root's columns, `alpha_beta` values one of them from a stack of its
//! own, and `state` plays the moves and judges the positions.

mod alpha_beta;
mod evaluation;
mod history;
mod search;
mod state;
mod table;
#[cfg(test)]
mod tests;

use core::fmt;
use core::time::Duration;

use connect4_rules::{Budget, Chance, Decision, Game, Player, PlayerError, Rng, urgent_columns};

use self::search::{Search, SearchPlan};
use self::table::TableEntry;

const DEFAULT_DEPTH: u32 = 8;
/// Far more than the default depth takes on 7x6, and well under a second on any board.
const QUICK_NODES: u64 = 1_000_000;
/// Deeper rounds only look for the best column, which takes less than half as long.
const RANKED_DEPTH: u32 = 8;
const NODES_PER_POLL: u64 = 512;
const SMALL_TABLE: usize = 1 << 10;
/// The table lies on the stack, of which a microcontroller has little.
const TABLE: usize = if cfg!(feature = "std") { 1 << 14 } else { SMALL_TABLE };

/// Looks a number of plies ahead, and judges the positions there by their threats.
///
/// It takes a win, or else blocks one, before it searches, and follows forced blocks beyond its
/// depth. With three or more players it expects the others to do likewise, and otherwise to unite
/// against it.
///
/// ```
/// use connect4_engine::players::Minimax;
/// use connect4_engine::{Budget, Column, Evaluation, Game, Outlook, Player, Rules};
///
/// let moves = [4, 4, 5, 5].into_iter().filter_map(Column::from_number);
/// let game = Game::from_moves(Rules::STANDARD, moves)?;
/// let decision = Minimax::new().with_depth(4).choose(&game, &Budget::new())?;
/// assert_eq!(decision.evaluation(), Some(Evaluation::Proven(Outlook::Win(2))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minimax {
    depth: Option<u32>,
    time: Option<Duration>,
    randomness: Chance,
    rng: Rng,
}

impl Minimax {
    /// The greatest depth that a search reaches, in plies.
    pub const MAX_DEPTH: u32 = state::MAX_DEPTH;

    /// A player that searches 8 plies deep.
    pub fn new() -> Self {
        Self { depth: None, time: None, randomness: const { Chance::new(0.0) }, rng: Rng::new(0) }
    }

    /// Searches `depth` plies, clamped to the range from 1 to [`Self::MAX_DEPTH`].
    ///
    /// A search of up to 8 plies is meant to be quick. On a very wide board, or among many players,
    /// it stops deepening after a million positions unless a time is set too.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Deepens until `time` is up, or until the depth is reached if one is set.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Replaces this share of the searched moves by a random column. Wins and blocks are still made.
    #[must_use]
    #[inline]
    pub const fn with_randomness(mut self, probability: f64) -> Self {
        self.randomness = Chance::new(probability);
        self
    }

    /// Starts a search that the caller runs a slice at a time. It has no clock, so only the depth
    /// limits it, and it looks for the best column without ranking the rest.
    pub fn start(&mut self, game: &Game) -> MinimaxSearch {
        let plan = SearchPlan { depth: self.depth.unwrap_or(DEFAULT_DEPTH), ranked_depth: 0 };
        MinimaxSearch {
            gamble: self.gamble(game),
            search: Search::new(game, plan),
            table: [TableEntry::EMPTY; _],
        }
    }

    fn gamble(&mut self, game: &Game) -> Option<Decision> {
        if !self.rng.happens(self.randomness) {
            return None;
        }
        let column = self.rng.pick(urgent_columns(game))?;
        Decision::ranked([column].into_iter().chain(game.legal_columns().iter())).ok()
    }

    /// `budget`, with the player's own limits if it sets none.
    fn limits<'h>(&self, budget: &Budget<'h>) -> Budget<'h> {
        if budget.depth().is_some() || budget.nodes().is_some() || budget.time().is_some() {
            return *budget;
        }
        match (self.time, self.depth.unwrap_or(DEFAULT_DEPTH)) {
            (Some(time), _) => budget.with_time(time).with_depth(self.depth.unwrap_or(u32::MAX)),
            (None, depth @ ..=DEFAULT_DEPTH) => budget.with_depth(depth).with_nodes(QUICK_NODES),
            (None, depth) => budget.with_depth(depth),
        }
    }
}

impl Default for Minimax {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for Minimax {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        match self.gamble(game) {
            Some(decision) => Ok(decision),
            None => search_within(game, RANKED_DEPTH, &self.limits(budget).within_clock(game))
                .decision(),
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}

/// Each column worth a look with its exact value, as of the last whole round within `limits`.
#[cfg(feature = "std")]
pub(super) fn column_values(
    game: &Game,
    limits: &Budget<'_>,
) -> Vec<(connect4_rules::Column, i32)> {
    search_within(game, u32::MAX, limits).ranking().to_vec()
}

fn search_within(game: &Game, ranked_depth: u32, limits: &Budget<'_>) -> Search {
    let host = limits.host();
    let deadline = limits.time().map(|time| host.now().saturating_add(time));
    let nodes = limits.nodes().unwrap_or(u64::MAX);
    let depth = limits.depth().unwrap_or(u32::MAX);
    let mut search = Search::new(game, SearchPlan { depth, ranked_depth });
    let mut table = [TableEntry::EMPTY; TABLE];
    while !search.advance(&mut table, NODES_PER_POLL.min(nodes - search.nodes()) as u32) {
        let is_late = deadline.is_some_and(|deadline| host.now() >= deadline);
        if is_late || search.nodes() >= nodes || host.should_stop() {
            break;
        }
    }
    search
}

/// A search of [`Minimax`] that runs only when it is told to, for a program with other work to do.
///
/// ```
/// use connect4_engine::{Game, players::Minimax};
///
/// let mut search = Minimax::new().start(&Game::default());
/// while !search.advance(100) {
///     // Draw a frame, read the buttons.
/// }
/// assert_eq!(search.decision()?.depth(), Some(8));
/// # Ok::<(), connect4_engine::PlayerError>(())
/// ```
#[derive(Clone)]
pub struct MinimaxSearch {
    gamble: Option<Decision>,
    search: Search,
    table: [TableEntry; SMALL_TABLE],
}

impl MinimaxSearch {
    /// Searches at most `nodes` more positions, and says whether the search has finished.
    /// How the work is sliced makes no difference to the result.
    pub fn advance(&mut self, nodes: u32) -> bool {
        self.gamble.is_some() || self.search.advance(&mut self.table, nodes)
    }

    /// The best move so far. It is an error only if the game is over.
    pub fn decision(&self) -> Result<Decision, PlayerError> {
        self.gamble.clone().map_or_else(|| self.search.decision(), Ok)
    }
}

impl fmt::Debug for MinimaxSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MinimaxSearch").field("decision", &self.decision()).finish_non_exhaustive()
    }
}
