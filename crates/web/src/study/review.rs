//! The coach's review. The page holds it, and sends it back to have more of it judged.

use std::time::Duration;

use connect4_coach::{Judgement, Pace, Proof, Review};
use connect4_engine::Host;

use super::WireOutlook;
use crate::position::{Position, column, numbers};
use crate::requests::Request;
use crate::{Engine, Result, wire};

/// Quick moves are judged together for this long, which spares requests.
const BATCH_TIME: Duration = Duration::from_millis(100);
const LONGER_TIME: Duration = Duration::from_secs(20);

wire! {
    pub struct BeginReview {
        position: Position,
        given: usize,
    }

    pub struct Judge {
        position: Position,
        given: usize,
        known: Vec<WireJudgement>,
        /// The index of the move on show. It is judged first, and for longer if it was unsolved.
        focus: Option<usize>,
    }

    #[cfg_attr(test, ts(rename = "Judgement"))]
    pub enum WireJudgement {
        Given,
        Pending,
        Unsolved,
        #[serde(untagged)]
        Proved(WireProof),
    }

    #[cfg_attr(test, ts(rename = "Proof"))]
    pub struct WireProof {
        #[cfg_attr(test, ts(type = r#""best" | "inaccuracy" | "mistake" | "blunder""#))]
        verdict: String,
        played: WireOutlook,
        best: WireOutlook,
        best_columns: Vec<usize>,
    }

    /// Moves are named by their index.
    pub struct Reviewed {
        judgements: Vec<WireJudgement>,
        /// For each seat, its count of each verdict from the best.
        tallies: Vec<[usize; 4]>,
        /// The moves that changed the outcome.
        slips: Vec<usize>,
        turning_point: Option<usize>,
        pending: usize,
        unsolved: usize,
    }
}

impl Request for BeginReview {
    type Answer = Reviewed;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Reviewed> {
        Ok(Reviewed::of(&Review::new(&self.position.game()?, self.given)))
    }
}

impl Request for Judge {
    type Answer = Reviewed;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Reviewed> {
        let mut review = Review::new(&self.position.game()?, self.given);
        review.restore(self.known.iter().map(WireJudgement::checked).collect::<Result<Vec<_>>>()?);
        let mut solver = engine.coach.solver(review.game().rules())?;
        let focus = self.focus.and_then(|index| match review.judgements().get(index)? {
            Judgement::Pending => Some((index, Pace::INTERACTIVE)),
            Judgement::Unsolved => Some((index, Pace::each(Some(LONGER_TIME)))),
            Judgement::Given | Judgement::Proved(_) => None,
        });
        let next = |review: &Review| review.next_pending().map(|index| (index, Pace::INTERACTIVE));
        let (start, mut turn) = (host.now(), focus.or_else(|| next(&review)));
        while let Some((index, pace)) = turn {
            review.judge(&mut solver, index, pace, host)?;
            if host.should_stop() {
                // The server's own limit is shorter than the pace, so asking again would not help.
                review.give_up(index);
            }
            let is_quick = focus.is_none() && host.now().saturating_sub(start) < BATCH_TIME;
            turn = next(&review).filter(|_| is_quick && !host.should_stop());
        }
        Ok(Reviewed::of(&review))
    }
}

impl Reviewed {
    fn of(review: &Review) -> Self {
        let judgement = |(index, &judgement)| match judgement {
            Judgement::Given => WireJudgement::Given,
            Judgement::Pending => WireJudgement::Pending,
            Judgement::Unsolved => WireJudgement::Unsolved,
            Judgement::Proved(proof) => WireJudgement::Proved(WireProof {
                verdict: proof.verdict().to_string(),
                played: WireOutlook::of(proof.score, &review.before(index)),
                best: WireOutlook::of(proof.best_score, &review.before(index)),
                best_columns: numbers(proof.best_columns.iter()),
            }),
        };
        let tally = |seat| {
            let tally = review.tally(seat);
            [tally.best, tally.inaccuracies, tally.mistakes, tally.blunders]
        };
        Self {
            judgements: review.judgements().iter().enumerate().map(judgement).collect(),
            tallies: review.game().rules().all_seats().map(tally).collect(),
            slips: review.slips().collect(),
            turning_point: review.turning_point(),
            pending: review.count(Judgement::Pending),
            unsolved: review.count(Judgement::Unsolved),
        }
    }
}

impl WireJudgement {
    fn checked(&self) -> Result<Judgement> {
        Ok(match self {
            Self::Given => Judgement::Given,
            Self::Pending => Judgement::Pending,
            Self::Unsolved => Judgement::Unsolved,
            Self::Proved(proof) => Judgement::Proved(Proof {
                score: proof.played.score(),
                best_score: proof.best.score(),
                best_columns: proof
                    .best_columns
                    .iter()
                    .map(|&number| column(number))
                    .collect::<Result<_>>()?,
            }),
        })
    }
}
