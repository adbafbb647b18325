//! The player that searches with the learned net.

mod allowance;
mod handover;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use connect4_net::forward::LOGIT;
use connect4_net::search::{Found, Search, Searcher};
use connect4_net::shape::Shape;
use connect4_net::weights::Weights;
use connect4_rules::bitboard::{Geometry, Word};
use connect4_rules::{
    Budget, Column, ColumnSet, Decision, Evaluation, Game, Node, Outlook, Player, PlayerError,
    PlayerErrorKind, Rules, Score, urgent_columns,
};

use self::allowance::Allowance;
use self::handover::{Finding, Handover, book_columns};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Enough to let the seed choose among moves that are all but equal.
const LEAST_BLUR: i32 = LOGIT / 12;

/// The strongest player for a given time, on the boards that the solver takes, with two players and
/// lines of four. It searches with a learned evaluation, and asks the solver once that can finish.
///
/// It always takes a win in one, and otherwise blocks one. It needs less than 64 MB.
///
/// ```
/// use connect4_engine::{Budget, Game, Player, Rules, players::Net};
///
/// let game = Game::new(Rules::new(9, 9, 4)?);
/// let decision = Net::new().with_nodes(2000).choose(&game, &Budget::new())?;
/// assert!((3..=7).contains(&decision.column().number()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Net {
    time: Option<Duration>,
    nodes: Option<u64>,
    uses_solver: bool,
    threads: usize,
    blur: i32,
    seed: u64,
    /// Made at the first search of a game, to suit its budget.
    searcher: Option<Searcher<'static>>,
    handover: Handover,
}

impl Net {
    /// A player that thinks for a second. In a game with a clock it shares that out instead.
    pub fn new() -> Self {
        Self {
            time: None,
            nodes: None,
            uses_solver: true,
            threads: 1,
            blur: LEAST_BLUR,
            seed: 0,
            searcher: None,
            handover: Handover::default(),
        }
    }

    /// Limits the time for a move.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the positions searched for a move. With a time as well, the first limit counts.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Sets whether it asks the solver and its book, as it does by default.
    #[must_use]
    pub fn with_solver(self, uses_solver: bool) -> Self {
        Self { uses_solver, ..self }
    }

    /// Sets the threads that it thinks with, one by default. A limit on nodes keeps it to one, so
    /// that its moves can be repeated.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Whether it has learned these rules. By others, it answers with an error.
    pub fn can_play(rules: Rules) -> bool {
        connect4_net::check_rules(rules).is_ok()
    }

    /// Misjudges each position by up to this many tenths of a unit of log-odds.
    pub(super) fn blurred(self, tenths: i32) -> Self {
        Self { blur: tenths * LOGIT / 10, ..self }
    }

    /// `budget`, with the player's own limits if it sets none.
    fn limits<'h>(&self, budget: &Budget<'h>) -> Budget<'h> {
        if budget.time().is_some() || budget.nodes().is_some() || budget.depth().is_some() {
            return *budget;
        }
        let has_no_limit = self.nodes.is_none() && budget.clock().is_none();
        let time = self.time.or(has_no_limit.then_some(DEFAULT_TIME));
        let budget = time.into_iter().fold(*budget, Budget::with_time);
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }

    /// Chooses among two or more safe moves.
    fn think(&mut self, game: &Game, allowance: &mut Allowance<'_>) -> Thought {
        let bytes = connect4_net::table_bytes(&allowance.usual());
        // A budget that wavers from move to move is no reason to start afresh.
        self.searcher.take_if(|searcher| searcher.table_bytes() < bytes / 2);
        let searcher = self.searcher.get_or_insert_with(|| {
            Searcher::new(Weights::built_in(), bytes).blurred(self.blur, self.seed)
        });
        let mut is_lost = false;
        let effort = connect4_net::effort(&allowance.usual()).filter(|_| self.uses_solver);
        let by_the_book = effort.and_then(|_| book_columns(game, safe_columns(game)));
        let mut candidates = by_the_book.unwrap_or(game.legal_columns());
        if effort.is_some_and(|time| connect4_net::is_within_reach(game, time)) {
            let first = search(searcher, game, candidates, allowance.until(1, 16), allowance);
            if matches!(first.evaluation, Evaluation::Proven(_)) {
                return first;
            }
            match self.handover.ask(game, &first.ranking, allowance) {
                Finding::Best(column, score) => return first.overruled(column, score, game),
                Finding::Lost => is_lost = true,
                Finding::Unfinished { not_lost } => candidates = not_lost,
            }
        }
        let mut thought = search(searcher, game, candidates, allowance.rest(), allowance);
        if is_lost && !matches!(thought.evaluation, Evaluation::Proven(_)) {
            thought.evaluation = Evaluation::Proven(Score::new(-1).outlook(game));
        }
        thought
    }
}

/// What a search concludes.
struct Thought {
    /// The moves that were searched, best first.
    ranking: Vec<Column>,
    line: Vec<Column>,
    evaluation: Evaluation,
    depth: u32,
}

impl Thought {
    /// With the solver's move in place of the search's.
    fn overruled(mut self, column: Column, score: Option<Score>, game: &Game) -> Self {
        if self.ranking[0] != column {
            self.ranking.insert(0, column);
            self.line = vec![column];
        }
        let proof = score.map(|score| Evaluation::Proven(score.outlook(game)));
        Self { evaluation: proof.unwrap_or(Evaluation::Estimate(0)), ..self }
    }
}

fn search(
    searcher: &mut Searcher<'_>,
    game: &Game,
    candidates: ColumnSet,
    budget: Budget<'_>,
    allowance: &mut Allowance<'_>,
) -> Thought {
    let shape = Shape::of(game.rules());
    let position = Node::of(shape, game);
    let cells = candidates.iter().fold(0, |cells, column| cells | shape.cells_of(column.index()));
    let threads = allowance.threads();
    let help = |search: &mut Search<'_>| _ = search.deepen(&position, cells, |_, _| true);
    let lead = |search: &mut Search<'_>| {
        let found = search.deepen(&position, cells, |found, _| allowance.goes_on(found));
        conclude(search, &found, game)
    };
    let (thought, nodes) = searcher.together(shape, &budget, threads, help, lead);
    allowance.spend(nodes);
    thought
}

fn conclude(search: &Search<'_>, found: &Found, game: &Game) -> Thought {
    let shape = Shape::of(game.rules());
    let position = Node::of(shape, game);
    let played = position.play(shape, position.safe & shape.cells_of(found.column()));
    let line = [found.column()].into_iter().chain(search.line(played));
    Thought {
        ranking: found.ranking.iter().copied().filter_map(Column::from_index).collect(),
        line: line.filter_map(Column::from_index).collect(),
        evaluation: evaluation(found, game),
        depth: found.depth,
    }
}

fn evaluation(found: &Found, game: &Game) -> Evaluation {
    match found.value.score() {
        Some(score) => Evaluation::Proven(score.outlook(game)),
        None => Evaluation::Estimate(found.value.odds() * 100 / LOGIT),
    }
}

/// The columns after which the other side has no win in one.
fn safe_columns(game: &Game) -> ColumnSet {
    let shape = Shape::of(game.rules());
    Node::of(shape, game).safe.singles().map(|cell| shape.column_of(cell)).collect()
}

/// The move that needs no search, if there is one.
fn obvious(game: &Game) -> Option<Decision> {
    let shape = Shape::of(game.rules());
    let position = Node::of(shape, game);
    let safe = safe_columns(game);
    let (urgent, can_win) = (urgent_columns(game), position.wins(shape) != 0);
    let columns = || game.rules().columns_from_centre().filter(|&column| urgent.contains(column));
    let decision =
        |column| Decision::ranked([column].into_iter().chain(game.legal_columns().iter()));
    match safe.len() {
        2.. if !can_win => None,
        1 if !can_win => decision(columns().find(|&column| safe.contains(column))?).ok(),
        _ => {
            let outlook = if can_win { Outlook::Win(1) } else { Outlook::Loss(1) };
            Some(decision(columns().next()?).ok()?.with_evaluation(Evaluation::Proven(outlook)))
        }
    }
}

impl Default for Net {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Net")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("threads", &self.threads)
            .field("uses_solver", &self.uses_solver)
            .finish_non_exhaustive()
    }
}

impl Player for Net {
    fn choose(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Decision, PlayerError> {
        connect4_net::check_rules(game.rules())
            .map_err(|error| PlayerError::new(PlayerErrorKind::Unsupported, error.to_string()))?;
        if game.is_over() {
            return Err(PlayerErrorKind::NoMove.into());
        }
        if let Some(decision) = obvious(game) {
            return Ok(decision.with_nodes(0));
        }
        let mut allowance = Allowance::new(game, &self.limits(budget), self.threads);
        let thought = self.think(game, &mut allowance);
        let others = safe_columns(game).iter().chain(game.legal_columns().iter());
        Ok(Decision::ranked(thought.ranking.into_iter().chain(others))?
            .with_evaluation(thought.evaluation)
            .with_line(thought.line)
            .with_depth(thought.depth)
            .with_nodes(allowance.nodes_spent()))
    }

    /// It forgets its tables, so that a game with a limit on nodes follows from the seed alone.
    fn new_game(&mut self, seed: u64) {
        (self.seed, self.searcher, self.handover) = (seed, None, Handover::default());
    }
}
