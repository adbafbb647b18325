//! What came of a move in an exercise, and what the coach says to it.

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Column, Game, Outlook};

use crate::trial_grid::TrialGrid;
use crate::words::{counted, sentences};
use crate::{Comment, Kind, Names, Reason, tactics};

#[derive(Clone, Debug)]
pub struct Trial {
    pub is_right: bool,
    /// The defence against a right move, unless the exercise is done.
    pub reply: Option<Column>,
    /// Whether a review would give the move a reason. If not, `reason` holds only its ruling.
    pub(super) has_fault: bool,
    pub(super) reason: Reason,
    /// What a move leads to whose fault is a missed chance, which is not to be given away.
    pub(super) consequence: Option<Reason>,
    pub(super) after: Game,
}

impl Trial {
    /// What the board shows against a wrong move.
    pub fn refutation(&self) -> Option<&Reason> {
        (!self.is_right).then(|| self.consequence.as_ref().unwrap_or(&self.reason))
    }

    /// The marks are for the board after the move.
    pub fn comment(&self, names: Names<'_>) -> Comment {
        let Some(refutation) = self.refutation() else {
            return Comment { text: self.approval(names), ..Comment::default() };
        };
        let missed = self.consequence.as_ref().map(|_| self.reason.teaser(names));
        let text =
            sentences([missed.unwrap_or_default(), refutation.text(names), self.gone(names)]);
        let text = if text.is_empty() {
            "That does not start a run of threats that wins.".into()
        } else {
            text
        };
        Comment { text, showing: refutation.showing() }
    }

    pub(super) fn refute(
        &mut self,
        mut solver: Option<&mut Solver>,
        budget: &Budget<'_>,
    ) -> Result<(), SolverError> {
        solver.iter_mut().try_for_each(|solver| self.reason.deepen(solver, budget))?;
        if self.reason.kind.is_missed_chance() {
            let consequence = self.consequence.insert(self.reason.consequence());
            solver.iter_mut().try_for_each(|solver| consequence.find_reply(solver, budget))?;
        }
        Ok(())
    }

    /// Says so if the reply takes away the quick win that was passed over.
    fn gone(&self, names: Names<'_>) -> String {
        let is_gone = |reply: &Column| {
            let next = self.after.after(*reply).ok();
            next.as_ref().and_then(TrialGrid::of_live).is_some_and(|mut grid| {
                let columns = grid.open_columns();
                grid.wins(grid.mover()).is_empty()
                    && tactics::forcing_win(&mut grid, &columns).is_none()
            })
        };
        let consequence = self.consequence.as_ref().filter(|it| it.kind == Kind::Deep);
        match consequence
            .filter(|_| self.reason.kind.is_short())
            .and_then(Reason::reply)
            .filter(is_gone)
        {
            Some(reply) => {
                let (_, opponent) = names.of(self.reason.seat);
                format!("Once {opponent} has played column {reply}, that chance is gone.")
            }
            None => String::new(),
        }
    }

    fn approval(&self, names: Names<'_>) -> String {
        let (mover, opponent) = names.of(self.reason.seat);
        let remedy = if self.has_fault { self.reason.remedy() } else { String::new() };
        let outcome = match self.reason.outlooks() {
            _ if self.after.outcome().is_some_and(|it| it.winner().is_some()) => {
                "That wins.".into()
            }
            _ if self.reply.is_some() => "Keep going.".into(),
            Some((Outlook::Win(moves), _)) => {
                format!("With perfect play, {mover} now wins in {}.", counted(moves - 1, "move"))
            }
            Some((Outlook::Draw, _)) => "With perfect play, the game is now a draw.".into(),
            Some((played @ Outlook::Loss(moves), best)) => {
                let merit = match played == best {
                    true => "That is the best defence, but it only delays the loss",
                    false => "That does not lose at once, but it does not save the game",
                };
                format!(
                    "{merit}: with perfect play, {opponent} wins in {}.",
                    counted(moves, "move")
                )
            }
            None => "That does not lose at once, but what follows is not proved.".into(),
        };
        sentences([outcome, remedy])
    }
}
