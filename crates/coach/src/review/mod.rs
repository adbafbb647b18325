//! A game's moves judged one at a time, so that the work can stream and be stopped.

mod oversight;
mod pace;
mod ruling;

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, ColumnSet, Game, Host, Seat};

use crate::timer::Timer;
use crate::{Reason, Worth, in_time};

pub use self::pace::Pace;
pub use self::ruling::Ruling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// The move is part of the opening, which nobody chose.
    Given,
    Pending,
    /// The solver ran out of time, and there is no estimate.
    Unsolved,
    Ruled(Ruling),
}

impl Judgement {
    pub fn ruling(self) -> Option<Ruling> {
        match self {
            Self::Ruled(ruling) => Some(ruling),
            Self::Given | Self::Pending | Self::Unsolved => None,
        }
    }

    pub fn verdict(self) -> Option<Verdict> {
        self.ruling().map(|ruling| ruling.verdict)
    }

    pub fn is_estimated(self) -> bool {
        self.ruling().is_some_and(|ruling| !ruling.is_proved())
    }
}

/// How many moves of one side got each verdict. An oversight counts in place of its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub best: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// Missed wins, missed blocks, and moves beneath a threat.
    pub oversights: [usize; 3],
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

    /// A review of nothing but `column` in `before`, for somebody who is waiting.
    pub(crate) fn of_move(
        solver: Option<&mut Solver>,
        before: &Game,
        column: Column,
        host: &dyn Host,
    ) -> Result<Self, SolverError> {
        let mut review = Self::new(&before.after(column)?, before.ply());
        match solver {
            Some(solver) => review.judge(solver, before.ply(), Pace::Interactive, host)?,
            None => review.give_up_all(),
        }
        Ok(review)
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

    /// Why a move is bad. One that is out of the solver's reach can still have a short reason.
    pub fn reason(&self, index: usize) -> Option<Reason> {
        match self.judgements[index] {
            Judgement::Given | Judgement::Pending => None,
            judged => Reason::of(&self.before(index), self.column(index), judged.ruling()),
        }
    }

    /// The reason of every move. Each deep one gets `budget` to be looked into.
    pub fn reasons(
        &self,
        mut solver: Option<&mut Solver>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Option<Reason>>, SolverError> {
        let mut reasons: Vec<_> = (0..self.game.ply()).map(|index| self.reason(index)).collect();
        for reason in reasons.iter_mut().rev() {
            if let Some((reason, solver)) = reason.as_mut().zip(solver.as_mut()) {
                reason.deepen_with_line(solver, budget)?;
            }
        }
        Ok(reasons)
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
        let is_unproved = |&later: &Judgement| later == Judgement::Unsolved || later.is_estimated();
        let is_later_unproved = self.judgements[index + 1..].iter().any(is_unproved);
        let before = self.before(index);
        let times = pace.times(&before, self.game.ply(), is_later_unproved);
        let timer = times.in_all.map(|time| Timer::start(time, host));
        let budget =
            times.solving.into_iter().fold(Budget::new().with_host(host), Budget::with_time);
        let proof = in_time(solver.review_move(&before, self.column(index), &budget))?;
        let ruling =
            proof.map(Ruling::from).or_else(|| self.estimate(solver, &before, index, timer?));
        if proof.is_some() || !host.should_stop() {
            self.judgements[index] = ruling.map_or(Judgement::Unsolved, Judgement::Ruled);
        }
        Ok(())
    }

    fn estimate(
        &self,
        solver: &mut Solver,
        before: &Game,
        index: usize,
        timer: Timer<'_>,
    ) -> Option<Ruling> {
        let played = self.column(index);
        // What is sure of the next position is sure of the move that led to it.
        let next = self.judgements.get(index + 1).and_then(|next| next.ruling());
        let reply = next.map(|next| next.best).filter(|best| best.is_sure());
        let (mut estimates, mut unknown) = (Vec::new(), ColumnSet::EMPTY);
        for column in before.legal_columns().iter() {
            let at_hand = Worth::at_hand(solver, &before.after(column).ok()?);
            match at_hand.or(reply.filter(|_| column == played)).map(|reply| -reply.estimate()) {
                Some(estimate) => estimates.push((column, estimate)),
                None => unknown.insert(column),
            }
        }
        let (budget, threads) = (timer.budget(), solver.threads());
        estimates.extend(connect4_net::estimate_columns(before, unknown, &budget, threads).ok()?);
        Ruling::estimated(before, played, &estimates)
    }

    /// Marks a move that is still pending as out of reach.
    pub fn give_up(&mut self, index: usize) {
        if self.judgements[index] == Judgement::Pending {
            self.judgements[index] = Judgement::Unsolved;
        }
    }

    /// Marks every pending move so, for rules that the solver does not take.
    pub fn give_up_all(&mut self) {
        (0..self.game.ply()).for_each(|index| self.give_up(index));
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
        for (index, verdict) in self.verdicts().filter(|(index, _)| index % seats == seat.index()) {
            *match (self.oversight_rank(index), verdict) {
                (Some(rank), _) => &mut tally.oversights[rank],
                (_, Verdict::Best) => &mut tally.best,
                (_, Verdict::Inaccuracy) => &mut tally.inaccuracies,
                (_, Verdict::Mistake) => &mut tally.mistakes,
                (_, Verdict::Blunder) => &mut tally.blunders,
            } += 1;
        }
        tally
    }

    /// The mistakes and the blunders.
    pub fn slips(&self) -> impl Iterator<Item = usize> {
        self.verdicts().filter(|&(_, verdict)| verdict >= Verdict::Mistake).map(|(index, _)| index)
    }

    /// The move that decided the game: the last that changed its outcome, once every move after it
    /// is judged. Where estimates waver, a slip of the side that went on to win does not count,
    /// and the largest inaccuracy counts only if there is nothing worse.
    pub fn turning_point(&self) -> Option<usize> {
        let judged = self.judgements.iter().enumerate().skip(self.given).rev();
        let mut rulings =
            judged.map_while(|(index, each)| Some((index, each.ruling()?))).peekable();
        let &(last, ending) = rulings.peek()?;
        let has_won = |index: usize| {
            ending.standing() == if (last - index).is_multiple_of(2) { 1 } else { -1 }
        };
        let turns = rulings.filter(|&(index, ruling)| ruling.changes_outcome() && !has_won(index));
        let turn = turns.max_by_key(|&(index, ruling)| {
            ((ruling.verdict >= Verdict::Mistake).then_some(index), ruling.points_given_away())
        });
        turn.map(|(index, _)| index)
    }

    /// Whether every move that a player chose has a verdict.
    pub fn is_judged(&self) -> bool {
        self.verdicts().count() == self.game.ply() - self.given
    }

    /// How many of the moves that the players chose have only an estimate.
    pub fn estimated(&self) -> usize {
        self.judgements[self.given..].iter().filter(|each| each.is_estimated()).count()
    }

    /// Whether every move that a player chose is proved.
    pub fn is_proved(&self) -> bool {
        self.is_judged() && self.estimated() == 0
    }

    /// The verdicts on the moves that the players chose.
    fn verdicts(&self) -> impl Iterator<Item = (usize, Verdict)> {
        let chosen = self.judgements.iter().enumerate().skip(self.given);
        chosen.filter_map(|(index, judgement)| Some((index, judgement.verdict()?)))
    }
}
