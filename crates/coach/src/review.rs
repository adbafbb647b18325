//! A game's moves judged against perfect play, one at a time, so that it can stream and be stopped.

use std::time::Duration;

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, ColumnSet, Game, Host, Score, Seat};

use crate::in_time;

/// What a move is proved to be worth. Scores are from the mover's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub score: Score,
    pub best_score: Score,
    pub best_columns: ColumnSet,
}

impl Proof {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.score, self.best_score)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The move is part of the opening, which nobody chose.
    Given,
    Pending,
    /// The solver ran out of time.
    Unsolved,
    Proved(Proof),
}

impl Judgement {
    pub fn proof(self) -> Option<Proof> {
        match self {
            Self::Proved(proof) => Some(proof),
            Self::Given | Self::Pending | Self::Unsolved => None,
        }
    }

    pub fn verdict(self) -> Option<Verdict> {
        self.proof().as_ref().map(Proof::verdict)
    }
}

/// How long the solver may take over each move.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    time: Option<Duration>,
    /// The time for a move that comes before one which was out of reach.
    glance: Option<Duration>,
}

impl Pace {
    /// For somebody who is waiting. Once a move is out of reach the earlier ones are too, unless
    /// the book has them.
    pub const INTERACTIVE: Self =
        Self { time: Some(Duration::from_secs(5)), glance: Some(Duration::from_millis(200)) };

    /// The same limit, or none, for every move.
    pub const fn each(time: Option<Duration>) -> Self {
        Self { time, glance: time }
    }
}

/// How many moves of one side got each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub best: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

/// Moves are named by their index, which is the number of moves before them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    game: Game,
    given: usize,
    judgements: Vec<Judgement>,
}

impl Review {
    /// A review that has yet to judge anything. The first `given` moves count against nobody.
    pub fn new(game: &Game, given: usize) -> Self {
        let first = |index| if index < given { Judgement::Given } else { Judgement::Pending };
        let judgements = (0..game.ply()).map(first).collect();
        Self { game: game.clone(), given: given.min(game.ply()), judgements }
    }

    /// Has the given moves scored as well. They still count against nobody.
    #[must_use]
    pub fn with_given_moves_scored(mut self) -> Self {
        self.judgements[..self.given].fill(Judgement::Pending);
        self
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn given(&self) -> usize {
        self.given
    }

    /// One for each move of the game.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    pub fn column(&self, index: usize) -> Column {
        self.game.moves()[index]
    }

    /// The position in which a move was played.
    pub fn before(&self, index: usize) -> Game {
        let mut game = self.game.clone();
        while game.ply() > index {
            game.undo();
        }
        game
    }

    pub fn count(&self, wanted: Judgement) -> usize {
        self.judgements.iter().filter(|&&judgement| judgement == wanted).count()
    }

    /// The move to judge next: the last that is pending, since each proof shortens the one before.
    pub fn next_pending(&self) -> Option<usize> {
        self.judgements.iter().rposition(|&judgement| judgement == Judgement::Pending)
    }

    /// Judges one move. If the host stops the search, the move stays as it was.
    pub fn judge(
        &mut self,
        solver: &mut Solver,
        index: usize,
        pace: Pace,
        host: &dyn Host,
    ) -> Result<(), SolverError> {
        let is_glance = self.judgements[index + 1..].contains(&Judgement::Unsolved);
        let budget = Budget::new().with_host(host);
        let time = if is_glance { pace.glance } else { pace.time };
        let budget = time.map_or(budget, |time| budget.with_time(time));
        let result = solver.review_move(&self.before(index), self.column(index), &budget);
        self.judgements[index] = match in_time(result)? {
            Some(review) => Judgement::Proved(Proof {
                score: review.score(),
                best_score: review.best_score(),
                best_columns: review.best_columns(),
            }),
            None if host.should_stop() => return Ok(()),
            None => Judgement::Unsolved,
        };
        Ok(())
    }

    /// Marks a move that is still pending as out of reach.
    pub fn give_up(&mut self, index: usize) {
        if self.judgements[index] == Judgement::Pending {
            self.judgements[index] = Judgement::Unsolved;
        }
    }

    /// Judges every pending move unless the host stops it, and tells `progress` after each.
    pub fn finish(
        &mut self,
        solver: &mut Solver,
        pace: Pace,
        host: &dyn Host,
        mut progress: impl FnMut(&Self),
    ) -> Result<(), SolverError> {
        while let Some(index) = self.next_pending().filter(|_| !host.should_stop()) {
            self.judge(solver, index, pace, host)?;
            progress(self);
        }
        Ok(())
    }

    /// Puts back what an earlier run of this review found.
    pub fn restore(&mut self, judgements: impl IntoIterator<Item = Judgement>) {
        for (kept, judgement) in self.judgements.iter_mut().zip(judgements).skip(self.given) {
            *kept = judgement;
        }
    }

    pub fn tally(&self, seat: Seat) -> Tally {
        let seats = self.game.rules().seats();
        let mut tally = Tally::default();
        for (_, verdict) in self.verdicts().filter(|(index, _)| index % seats == seat.index()) {
            *match verdict {
                Verdict::Best => &mut tally.best,
                Verdict::Inaccuracy => &mut tally.inaccuracies,
                Verdict::Mistake => &mut tally.mistakes,
                Verdict::Blunder => &mut tally.blunders,
            } += 1;
        }
        tally
    }

    /// The moves that changed the outcome.
    pub fn slips(&self) -> impl Iterator<Item = usize> {
        self.verdicts().filter(|&(_, verdict)| verdict >= Verdict::Mistake).map(|(index, _)| index)
    }

    /// The move that decided the game: the last slip, once every move after it is proved.
    pub fn turning_point(&self) -> Option<usize> {
        let are_proved = |later: &[Judgement]| later.iter().all(|each| each.proof().is_some());
        self.slips().last().filter(|&index| are_proved(&self.judgements[index..]))
    }

    /// Whether every move that a player chose is proved.
    pub fn is_proved(&self) -> bool {
        self.verdicts().count() == self.game.ply() - self.given
    }

    /// The verdicts on the moves that the players chose.
    fn verdicts(&self) -> impl Iterator<Item = (usize, Verdict)> {
        let chosen = self.judgements.iter().enumerate().skip(self.given);
        chosen.filter_map(|(index, judgement)| Some((index, judgement.verdict()?)))
    }
}
