//! The verdict on one move, from a proof or from estimates.

use connect4_engine::solver::{MoveReview, Verdict};
use connect4_engine::{Column, ColumnSet, Game};
use connect4_net::Estimate;

use crate::{Reason, Worth};

/// A chance that is this many points from even counts as winning or losing.
const CLEAR_LEAD: u8 = 15;

/// Both worths are from the mover's view, and either both are proved or neither is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub verdict: Verdict,
    pub played: Worth,
    pub best: Worth,
    /// Those whose verdict would have been the best.
    pub best_columns: ColumnSet,
}

impl From<MoveReview> for Ruling {
    fn from(review: MoveReview) -> Self {
        Self {
            verdict: review.verdict(),
            played: Worth::Proved(review.score()),
            best: Worth::Proved(review.best_score()),
            best_columns: review.best_columns(),
        }
    }
}

impl Ruling {
    /// `estimates` has every open column of `game`, and so the one that was `played`.
    pub(crate) fn estimated(
        game: &Game,
        played: Column,
        estimates: &[(Column, Estimate)],
    ) -> Option<Self> {
        let best = estimates.iter().map(|&(_, estimate)| estimate).max()?;
        let wins = game.winning_columns(game.to_move());
        let verdict = |&(column, estimate): &(Column, Estimate)| {
            let puts_off_a_win = !wins.is_empty() && !wins.contains(column);
            match best.percent() - estimate.percent() {
                // Half a point is what a proved mistake gives away.
                51.. => Verdict::Blunder,
                20.. => Verdict::Mistake,
                6.. => Verdict::Inaccuracy,
                _ if puts_off_a_win || best.is_sure() != estimate.is_sure() => Verdict::Inaccuracy,
                _ if Reason::of_loss_at_once(game, column).is_some() => Verdict::Inaccuracy,
                _ => Verdict::Best,
            }
        };
        let best_columns = estimates.iter().filter(|each| verdict(each) == Verdict::Best);
        let played = estimates.iter().find(|(column, _)| *column == played)?;
        Some(Self {
            verdict: verdict(played),
            played: Worth::Estimated(played.1),
            best: Worth::Estimated(best),
            best_columns: best_columns.map(|&(column, _)| column).collect(),
        })
    }

    pub fn is_proved(&self) -> bool {
        self.played.score().is_some()
    }

    /// 1 if the move leaves its player winning, -1 if losing, and else 0.
    pub(super) fn standing(&self) -> i8 {
        standing(self.played)
    }

    /// Whether even the best move would have left its player losing.
    pub(crate) fn was_losing(&self) -> bool {
        standing(self.best) < 0
    }

    pub(super) fn points_given_away(&self) -> u8 {
        self.best.estimate().percent().saturating_sub(self.played.estimate().percent())
    }

    /// Whether it is a mistake or worse, gives up the last chance, or leaves a worse standing.
    pub(super) fn changes_outcome(&self) -> bool {
        self.verdict >= Verdict::Mistake
            || self.played.estimate() == Estimate::LOSS && self.best.estimate() > Estimate::LOSS
            || self.verdict != Verdict::Best && standing(self.played) < standing(self.best)
    }
}

fn standing(worth: Worth) -> i8 {
    let percent = worth.estimate().percent();
    i8::from(percent >= 50 + CLEAR_LEAD) - i8::from(percent <= 50 - CLEAR_LEAD)
}
