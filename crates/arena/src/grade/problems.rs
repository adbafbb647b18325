//! Solved positions, and how a set of them is drawn.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use connect4_coach::{Kind, Reason, Ruling, Worth};
use connect4_engine::solver::{Book, Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, Game, Host, Rules, Score, derive_seed, random_position};

use super::PositionSet;
use crate::boards::SeenBoards;
use crate::{ArenaError, Stage, Status, jobs};

/// The thirds of the longest game.
pub(super) const PHASES: [&str; 3] = ["opening", "middle", "end"];
/// Beyond the book, only positions with at most this many empty cells solve in milliseconds.
const MOST_EMPTY_CELLS: usize = 28;
/// The positions drawn at a time. It is fixed, so that the jobs cannot change the set.
const BATCH: usize = 64;
/// A phase is used up after this many batches in a row without a problem.
const PATIENCE: usize = 40;
/// Most random positions that matter have a win or a block in one, which tells good players little
/// apart. One in this many of those is kept.
const URGENT_ODDS: u64 = 12;
/// Between the book and what solves in milliseconds, where the default set has none.
const EARLY_PLIES: Range<usize> = 8..14;

#[derive(Debug)]
pub(super) struct Problem {
    pub rules: Rules,
    pub phase: usize,
    moves: Vec<Column>,
    /// For each column, unless it is full.
    scores: Vec<Option<Score>>,
    /// For each column, once a player has gone wrong with it.
    reasons: Vec<OnceLock<Kind>>,
}

impl Problem {
    fn solve(solver: &mut Solver, game: &Game, stop: &dyn Host) -> Result<Self, ArenaError> {
        let (rules, moves) = (game.rules(), game.moves().to_vec());
        let scores = solver.score_columns(game, &Budget::new().with_host(stop)).map_err(failed)?;
        let phase = 3 * game.ply() / rules.cells();
        Ok(Self { rules, phase, moves, scores, reasons: vec![OnceLock::new(); rules.columns()] })
    }

    pub fn game(&self) -> Game {
        Game::from_moves(self.rules, self.moves.iter().copied()).expect("they were played before")
    }

    pub fn score(&self, column: Column) -> Option<Score> {
        *self.scores.get(column.index())?
    }

    pub fn best_score(&self) -> Score {
        self.scores.iter().flatten().copied().max().unwrap_or(Score::DRAW)
    }

    pub fn best_columns(&self) -> impl Iterator<Item = Column> {
        let best = Some(self.best_score());
        self.rules.all_columns().filter(move |&column| self.score(column) == best)
    }

    /// What the coach holds against an open column that gives the outcome away.
    pub fn reason_against(&self, column: Column) -> Kind {
        let find = || {
            let (played, best) = (self.score(column)?, self.best_score());
            let ruling = Ruling {
                verdict: Verdict::of(played, best),
                played: Worth::Proved(played),
                best: Worth::Proved(best),
                best_columns: self.best_columns().collect(),
            };
            Some(Reason::of(&self.game(), column, Some(ruling))?.kind)
        };
        *self.reasons[column.index()].get_or_init(|| find().unwrap_or(Kind::Deep))
    }

    pub fn choice_matters(&self) -> bool {
        let best = self.best_score().value().signum();
        self.scores.iter().flatten().any(|score| score.value().signum() != best)
    }
}

fn failed(error: SolverError) -> ArenaError {
    ArenaError::Positions(error.to_string())
}

fn solvers(rules: Rules, jobs: usize) -> Result<Vec<Solver>, ArenaError> {
    let solver = Solver::new(rules).map_err(failed)?;
    Ok((0..jobs).map(|_| solver.fork()).collect())
}

/// A problem for each of `games`, whether or not the choice matters in it.
pub(super) fn solve(
    rules: Rules,
    games: &[Box<[Column]>],
    jobs: usize,
    host: &dyn Host,
    watch: &mut dyn FnMut(Status),
) -> Result<Vec<Problem>, ArenaError> {
    let done = AtomicU64::new(0);
    let tick = || watch(Stage::Choosing.at(done.load(Ordering::Relaxed), games.len() as u64));
    jobs::map(games, solvers(rules, jobs)?, host, tick, |solver, index, moves, stop| {
        let game = Game::from_moves(rules, moves.iter().copied()).ok().filter(|it| !it.is_over());
        let refusal = || format!("position {} is no unfinished game of {rules}", index + 1);
        let problem =
            Problem::solve(solver, &game.ok_or_else(|| ArenaError::Positions(refusal()))?, stop);
        done.fetch_add(1, Ordering::Relaxed);
        problem
    })
}

/// `wanted` distinct problems, shared evenly among the phases as far as these have enough.
pub(super) fn choose(
    rules: Rules,
    set: PositionSet,
    wanted: u64,
    seed: u64,
    jobs: usize,
    host: &dyn Host,
    watch: &mut dyn FnMut(Status),
) -> Result<Vec<Problem>, ArenaError> {
    let mut solvers = solvers(rules, jobs)?;
    let phases: Vec<_> = match set {
        PositionSet::Early => vec![EARLY_PLIES],
        _ => (0..PHASES.len()).map(|phase| plies(rules, phase)).collect(),
    };
    let phases: Vec<_> = phases.iter().enumerate().filter(|(_, plies)| !plies.is_empty()).collect();
    let (mut problems, mut seen) = (Vec::new(), SeenBoards::default());
    for (place, (phase, plies)) in phases.iter().enumerate() {
        let goal = problems.len() + (wanted as usize - problems.len()) / (phases.len() - place);
        let phase_seed = derive_seed(derive_seed(seed, set as u64), *phase as u64);
        let mut seeds = (0..).map(|draw| derive_seed(phase_seed, draw));
        let mut empty_batches = 0;
        while problems.len() < goal && empty_batches < PATIENCE {
            let draw = |seed: u64| {
                let game = random_position(rules, plies.start..=plies.end - 1, seed);
                let is_kept = !is_urgent(&game) || seed.is_multiple_of(URGENT_ODDS);
                (is_kept && plies.contains(&game.ply())).then_some(game)
            };
            let games = seeds.by_ref().take(BATCH).filter_map(draw);
            let games: Vec<_> = games.filter(|game| seen.insert(game)).collect();
            let before = problems.len();
            let tick = || watch(Stage::Choosing.at(before as u64, wanted));
            let solved = jobs::map(&games, &mut solvers, host, tick, |solver, _, game, stop| {
                Problem::solve(solver, game, stop)
            })?;
            let is_wanted = |own: &Problem| set == PositionSet::Values || own.choice_matters();
            problems.extend(solved.into_iter().filter(is_wanted).take(goal - before));
            empty_batches = if problems.len() == before { empty_batches + 1 } else { 0 };
        }
    }
    if problems.is_empty() {
        let cause = format!("no position was found on {rules} where the choice of move matters");
        return Err(ArenaError::Positions(cause));
    }
    Ok(problems)
}

fn is_urgent(game: &Game) -> bool {
    game.rules().all_seats().any(|seat| !game.winning_columns(seat).is_empty())
}

/// The numbers of discs in a phase for which every move is scored quickly.
fn plies(rules: Rules, phase: usize) -> Range<usize> {
    let cells = rules.cells();
    if rules == Rules::STANDARD && phase == 0 {
        return 3..Book::built_in().plies().min(8);
    }
    let first = (phase * cells).div_ceil(3).max(cells.saturating_sub(MOST_EMPTY_CELLS));
    let end = ((phase + 1) * cells).div_ceil(3).min(cells - 1);
    first..end
}
