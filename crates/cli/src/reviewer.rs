//! Reviews the games of a file, which may have several rules if files were joined.

use anyhow::{Context, Result, bail};
use connect4_coach::{Pace, Reason, Review, Story};
use connect4_engine::Rules;
use connect4_engine::solver::Solver;

use crate::games::Played;
use crate::options::SolverFlags;
use crate::watch::Watch;
use crate::{exit, interrupt};

pub struct Reviewer<'f> {
    flags: &'f SolverFlags,
    book_rules: Option<Rules>,
    solver: Option<Solver>,
}

impl<'f> Reviewer<'f> {
    pub fn new(flags: &'f SolverFlags) -> Result<Self> {
        Ok(Self { flags, book_rules: flags.book()?.map(|book| book.rules()), solver: None })
    }

    /// Refuses a game that cannot be judged, for a cause that need not hold for the next one.
    pub fn check(&self, played: &Played) -> Result<()> {
        played.require_move_order()?;
        let rules = played.game.rules();
        if let seats @ 3.. = rules.seats() {
            return Err(exit::usage(format!("a review takes two players, not {seats}")));
        }
        match self.book_rules {
            Some(book) if book != rules && Solver::check_rules(rules).is_ok() => {
                bail!("the book is for {book}, not for {rules}")
            }
            _ => Ok(()),
        }
    }

    pub fn solver(&mut self, rules: Rules) -> Result<&mut Solver> {
        self.solver.take_if(|solver| solver.rules() != rules);
        Ok(match &mut self.solver {
            Some(solver) => solver,
            none => none.insert(self.flags.solver(rules)?),
        })
    }

    /// False for a board that is too large for the solver, where only short reasons are known.
    pub fn judge(&mut self, review: &mut Review, pace: Pace) -> Result<bool> {
        let rules = review.game().rules();
        if Solver::check_rules(rules).is_err() {
            self.solver = None;
            review.give_up_all();
            return Ok(false);
        }
        let solver = self.solver(rules)?;
        // Each move has a watch of its own, which shows that position's bounds.
        while let Some(index) = review.next_pending() {
            let before = review.before(index);
            let judged = review.judge(solver, index, pace, &Watch::new(&before));
            unless_interrupted(judged.with_context(|| format!("move {}", index + 1)))?;
        }
        Ok(true)
    }

    /// One for each move of the review that was judged last.
    pub fn reasons(&mut self, review: &Review, pace: Pace) -> Result<Vec<Option<Reason>>> {
        let watch = Watch::new(review.game());
        unless_interrupted(Ok(review.reasons(self.solver.as_mut(), &pace.reason_budget(&watch))?))
    }

    /// The story of the review that was judged last.
    pub fn story(&mut self, review: &Review, played: &Played, pace: Pace) -> Result<Story> {
        let (mut story, watch) =
            (Story::of(review, played.end, played.winner), Watch::new(review.game()));
        if let Some(solver) = &mut self.solver {
            story.deepen(solver, &pace.reason_budget(&watch))?;
        }
        unless_interrupted(Ok(story))
    }
}

fn unless_interrupted<T>(result: Result<T>) -> Result<T> {
    if interrupt::is_requested() { Err(exit::interrupted()) } else { result }
}
