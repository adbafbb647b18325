//! Builds a book: solves the deepest positions or looks them up in checkpoints, and backs what is
//! known up to the empty board.

mod census;
mod journal;
mod ledger;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use connect4_machine::parallel;
use connect4_rules::{Bounds, Budget, Column, Game, Host, Rules, Score};

use self::journal::Journal;
use self::ledger::Ledger;
use crate::book::format::BookHeader;
use crate::book::{Book, BookError, MAX_POSITIONS, key};
use crate::search::Proof;
use crate::{Solver, SolverOptions, checkpoint};

/// Computes a [`Book`].
///
/// ```
/// use connect4_engine::{Budget, Game, Rules, solver::BookBuilder};
///
/// let rules = Rules::new(5, 4, 4)?;
/// let book = BookBuilder::new(rules, 3).build(Budget::new().host(), |_done, _total| {})?;
/// assert_eq!(book.score(&Game::new(rules)).map(|score| score.value()), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookBuilder {
    rules: Rules,
    plies: usize,
    options: SolverOptions,
    journal: Option<PathBuf>,
}

impl BookBuilder {
    /// A builder for every position of `rules` with up to `plies` discs.
    pub fn new(rules: Rules, plies: usize) -> Self {
        Self {
            rules,
            plies: plies.min(rules.cells()),
            options: SolverOptions::new(),
            journal: None,
        }
    }

    /// Takes the memory and the number of threads from `options`. No other book is ever consulted.
    #[must_use]
    pub fn with_options(self, options: SolverOptions) -> Self {
        Self { options, ..self }
    }

    /// Keeps the work done in the file at `path`, and continues from what an earlier build left
    /// there. The caller removes the file once the book is safe.
    #[must_use]
    pub fn with_journal(self, path: impl AsRef<Path>) -> Self {
        Self { journal: Some(path.as_ref().to_owned()), ..self }
    }

    /// Builds the book, telling `progress` how many positions are solved, and of how many.
    pub fn build(
        &self,
        host: &dyn Host,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Book, BookError> {
        let solver = Solver::with_options(self.rules, &self.options.clone().without_book())?;
        let levels = self.levels(host)?;
        let (deepest, mut ledger) = (&levels[self.plies], Ledger::default());
        for (moves, score) in
            deepest.iter().zip(self.solve_all(&solver, deepest, host, &mut progress)?)
        {
            ledger.add(key::key(&self.game(moves)), Bounds::exact(score.value().into()));
        }
        for moves in levels[..self.plies].iter().rev().flatten() {
            ledger.back_up(&self.game(moves));
        }
        ledger.into_book(self.rules, self.plies)
    }

    /// Makes a book of what the checkpoints at `paths` have proved, without a search. They may be for
    /// any positions of the rules, and need not be finished.
    pub fn gather(&self, paths: &[PathBuf], host: &dyn Host) -> Result<Book, BookError> {
        Solver::check_rules(self.rules)?;
        let (levels, mut ledger) = (self.levels(host)?, Ledger::default());
        for path in paths {
            let take = |proof: Proof| {
                if self.rules.cells() - proof.empty as usize <= self.plies
                    && let Some(game) = proof.game(self.rules)
                {
                    ledger.add(key::key(&game), proof.bounds.and(Bounds::possible(&game)));
                }
            };
            checkpoint::read_proofs(path, self.rules, take)
                .map_err(|error| BookError::Checkpoint(path.clone(), error))?;
        }
        let inner = || levels[..self.plies].iter().flatten().map(|moves| self.game(moves));
        inner().rev().for_each(|game| ledger.back_up(&game));
        inner().for_each(|game| ledger.hand_down(&game));
        ledger.into_book(self.rules, self.plies)
    }

    /// The unfinished positions by ply. Siblings stay together, so that they share table entries.
    fn levels(&self, host: &dyn Host) -> Result<Vec<Vec<Box<[Column]>>>, BookError> {
        let longest = self.plies.min(BookHeader::max_plies(self.rules));
        let most = census::first_too_deep(self.rules, longest, MAX_POSITIONS)
            .map_or(longest, |plies| plies - 1);
        if self.plies > most {
            return Err(BookError::TooDeep(most));
        }
        let mut levels = vec![vec![Box::default()]];
        let mut seen = HashSet::new();
        for ply in 0..self.plies {
            let mut level = Vec::new();
            for moves in &levels[ply] {
                let game = self.game(moves);
                let fresh =
                    successors(&game).filter(|next| !next.is_over() && seen.insert(key::key(next)));
                level.extend(fresh.map(|next| next.moves().into()));
                if seen.len() > MAX_POSITIONS {
                    return Err(BookError::TooDeep(ply));
                }
                if host.should_stop() {
                    return Err(BookError::Stopped);
                }
            }
            levels.push(level);
        }
        Ok(levels)
    }

    fn solve_all(
        &self,
        solver: &Solver,
        positions: &[Box<[Column]>],
        host: &dyn Host,
        progress: &mut impl FnMut(usize, usize),
    ) -> Result<Vec<Score>, BookError> {
        let header = BookHeader {
            rules: self.rules,
            plies: self.plies,
            positions: positions.len(),
            is_exact: true,
        };
        let (mut journal, scores) =
            self.journal.as_ref().map(|path| Journal::open(path, header)).transpose()?.unzip();
        let mut scores = scores.unwrap_or_else(|| vec![None; positions.len()]);
        let missing = Vec::from_iter((0..positions.len()).filter(|&index| scores[index].is_none()));
        let (sender, solved) = mpsc::channel();
        let solve = |solver: &mut Solver, place: usize, stop: &AtomicBool| {
            let (index, budget) = (missing[place], Budget::new().with_host(stop));
            let score = solver.solve(&self.game(&positions[index]), &budget)?;
            sender.send((index, score)).map_err(|_| BookError::Stopped)
        };
        // The calling thread keeps the journal, and reports each score once it is written there.
        let mut done = positions.len() - missing.len();
        let keep = |_| {
            while !host.should_stop() {
                progress(done, positions.len());
                let Ok((index, score)) = solved.try_recv() else { return Ok(()) };
                journal.as_mut().map_or(Ok(()), |journal| journal.add(index, score))?;
                scores[index] = Some(score);
                done += 1;
            }
            Err(BookError::Stopped)
        };
        let solvers = (0..self.options.threads).map(|_| solver.fork());
        parallel::map(missing.len(), solvers, keep, solve)??;
        scores.into_iter().collect::<Option<_>>().ok_or(BookError::Stopped)
    }

    fn game(&self, moves: &[Column]) -> Game {
        Game::from_moves(self.rules, moves.iter().copied()).expect("the moves were played before")
    }
}

fn successors(game: &Game) -> impl Iterator<Item = Game> {
    game.legal_columns().iter().filter_map(|column| game.after(column).ok())
}
