use std::fmt;

use connect4_rules::{Bounds, Budget, Column, ColumnSet, Game, Rules, Score};

use crate::meter::Meter;
use crate::root::{AnySearcher, layout, searcher};
use crate::{Book, SolverError, SolverOptions};

/// Finds the exact value of two-player positions.
///
/// It remembers what it has proved, so related positions get quicker: keep one, and ask it often.
/// A [`Budget`] covers a whole call; its limit on depth is ignored.
pub struct Solver {
    rules: Rules,
    book: Option<Book>,
    pub(crate) searcher: Box<dyn AnySearcher>,
}

impl Solver {
    /// A solver with the default [`SolverOptions`].
    pub fn new(rules: Rules) -> Result<Self, SolverError> {
        Self::with_options(rules, &SolverOptions::new())
    }

    /// A solver for games played by `rules`.
    pub fn with_options(rules: Rules, options: &SolverOptions) -> Result<Self, SolverError> {
        Self::check_rules(rules)?;
        let book = options.book_for(rules);
        if let Some(book) = book.as_ref().filter(|book| book.rules() != rules) {
            return Err(SolverError::WrongBook { book: book.rules(), solver: rules });
        }
        Ok(Self { rules, book, searcher: searcher(rules, options)? })
    }

    /// Whether the solver takes these rules: two players, and columns x (rows + 1) up to 128.
    pub fn check_rules(rules: Rules) -> Result<(), SolverError> {
        layout(rules).map(drop)
    }

    /// A single-threaded solver that shares this one's table and book, for another thread to use.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self { rules: self.rules, book: self.book.clone(), searcher: self.searcher.fork() }
    }

    /// The rules that the solver was made for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The most threads that it uses.
    pub fn threads(&self) -> usize {
        self.searcher.threads()
    }

    /// The positions that this solver has searched since it was made.
    pub fn nodes(&self) -> u64 {
        self.searcher.nodes()
    }

    /// The score for the side to move. A finished game has the score of its ending.
    pub fn solve(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Score, SolverError> {
        self.score(game, Bounds::ANY, &mut Meter::new(budget))
    }

    /// Only who wins: 1 for the side to move, 0 for neither, -1 for the other.
    pub fn solve_weak(&mut self, game: &Game, budget: &Budget<'_>) -> Result<Score, SolverError> {
        self.score(game, Bounds::WEAK, &mut Meter::new(budget))
    }

    /// Whether the score is at least `score`. This is quick to tell for a win that is near.
    pub fn reaches(
        &mut self,
        game: &Game,
        score: Score,
        budget: &Budget<'_>,
    ) -> Result<bool, SolverError> {
        let target = i32::from(score.value());
        Ok(self.score(game, Bounds::new(target - 1, target), &mut Meter::new(budget))? == score)
    }

    /// For each column from the left, the score of playing it; `None` where it cannot be played.
    pub fn score_columns(
        &mut self,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<Vec<Option<Score>>, SolverError> {
        self.columns(game, Bounds::ANY, &mut Meter::new(budget))
    }

    /// Like [`Self::score_columns`], with the scores of [`Self::solve_weak`].
    pub fn score_columns_weak(
        &mut self,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<Vec<Option<Score>>, SolverError> {
        self.columns(game, Bounds::WEAK, &mut Meter::new(budget))
    }

    /// The score, and every column that keeps it. This is quicker than scoring each column.
    pub fn best_columns(
        &mut self,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<(Score, ColumnSet), SolverError> {
        self.score_and_best(game, &mut Meter::new(budget))
    }

    /// Perfect play by both sides to the end of the game. Among equal moves it takes the central one.
    pub fn best_line(
        &mut self,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Result<Vec<Column>, SolverError> {
        let meter = &mut Meter::new(budget);
        let first_score = self.score(game, Bounds::ANY, meter)?;
        let order: Vec<Column> = self.rules.columns_from_centre().collect();
        let (mut line, mut score) = (game.clone(), first_score);
        while let Some(column) =
            self.first_keeping(&line, score, &order, meter).map_err(|_| stopped_at(first_score))?
        {
            line.play(column)?;
            score = -score;
        }
        Ok(line.moves()[game.ply()..].to_vec())
    }

    /// The score, and the first column of `order` that keeps it. With every legal column in `order`,
    /// only a finished game has none.
    pub fn first_best(
        &mut self,
        game: &Game,
        order: &[Column],
        budget: &Budget<'_>,
    ) -> Result<(Score, Option<Column>), SolverError> {
        let meter = &mut Meter::new(budget);
        let score = self.score(game, Bounds::ANY, meter)?;
        Ok((score, self.first_keeping(game, score, order, meter)?))
    }

    fn first_keeping(
        &mut self,
        game: &Game,
        score: Score,
        order: &[Column],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Column>, SolverError> {
        let mut untried = game.legal_columns();
        for &column in order.iter().filter(|&&column| game.legal_columns().contains(column)) {
            untried.remove(column);
            if untried.is_empty() || self.keeps(game, column, score, meter)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    pub(crate) fn score_and_best(
        &mut self,
        game: &Game,
        meter: &mut Meter<'_>,
    ) -> Result<(Score, ColumnSet), SolverError> {
        let score = self.score(game, Bounds::ANY, meter)?;
        let mut best = ColumnSet::EMPTY;
        for column in game.legal_columns().iter() {
            if self.keeps(game, column, score, meter)? {
                best.insert(column);
            }
        }
        Ok((score, best))
    }

    /// Whether `column` is worth `score`, which is the score of `game`.
    fn keeps(
        &mut self,
        game: &Game,
        column: Column,
        score: Score,
        meter: &mut Meter<'_>,
    ) -> Result<bool, SolverError> {
        let target = i32::from(score.value());
        let range = Bounds::new(target - 1, target);
        Ok(self.bound_move(game, column, range, meter)?.within(range).ok_or(stopped_at(score))?
            == score)
    }

    fn columns(
        &mut self,
        game: &Game,
        range: Bounds,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Option<Score>>, SolverError> {
        self.check_game(game)?;
        let mut scores = vec![None; self.rules.columns()];
        let mut known = Bounds::possible(game);
        for column in game.legal_columns().iter() {
            let bounds = self.bound_move(game, column, range, meter)?;
            known.lower = known.lower.max(bounds.lower);
            scores[column.index()] = Some(bounds.within(range).ok_or_else(|| stopped(known))?);
        }
        Ok(scores)
    }

    /// The score, clamped to `range`.
    fn score(
        &mut self,
        game: &Game,
        range: Bounds,
        meter: &mut Meter<'_>,
    ) -> Result<Score, SolverError> {
        self.check_game(game)?;
        let bounds = self.bound(game, range, meter);
        bounds.within(range).ok_or_else(|| stopped(bounds))
    }

    /// Like [`Self::bound`] for the position after `column`, but from the view of its mover.
    pub(crate) fn bound_move(
        &mut self,
        game: &Game,
        column: Column,
        range: Bounds,
        meter: &mut Meter<'_>,
    ) -> Result<Bounds, SolverError> {
        Ok(-self.bound(&game.after(column)?, -range, meter))
    }

    /// Bounds that settle the score as far as `range` cares, unless the meter stops the search.
    fn bound(&mut self, game: &Game, range: Bounds, meter: &mut Meter<'_>) -> Bounds {
        if game.is_over() {
            return Bounds::possible(game);
        }
        let known = self.book.as_ref().and_then(|book| book.find(game)).unwrap_or(Bounds::ANY);
        match known.within(range) {
            Some(_) => known,
            None => self.searcher.bound(game, known, range, meter),
        }
    }

    pub(crate) fn check_game(&self, game: &Game) -> Result<(), SolverError> {
        if game.rules() == self.rules {
            Ok(())
        } else {
            Err(SolverError::WrongRules { game: game.rules(), solver: self.rules })
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

fn stopped(bounds: Bounds) -> SolverError {
    SolverError::Stopped { bounds: bounds.scores() }
}

/// A stop that came after the position's own score was found.
pub(crate) fn stopped_at(score: Score) -> SolverError {
    SolverError::Stopped { bounds: score..=score }
}
