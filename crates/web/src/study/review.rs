//! The coach's review. The page holds it, and sends it back to have more of it judged.

use std::time::Duration;

use connect4_coach::{Judgement, Pace, Review, Ruling, Tally};
use connect4_engine::Host;
use connect4_engine::solver::{Solver, Verdict};

use super::WireWorth;
use crate::position::{Position, column, numbers};
use crate::requests::Request;
use crate::{Engine, Result, wire};

/// Quick moves are judged together for this long, which spares requests.
const BATCH_TIME: Duration = Duration::from_millis(100);
const LONGER_TIME: Duration = Duration::from_secs(20);
const VERDICTS: [Verdict; 4] =
    [Verdict::Best, Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder];

wire! {
    pub struct BeginReview {
        position: Position,
        given: usize,
    }

    /// A game with what is known of its moves.
    pub struct Judged {
        position: Position,
        given: usize,
        known: Vec<WireJudgement>,
    }

    pub struct Judge {
        game: Judged,
        /// The index of the move on show. It is judged first, and for longer if it was not proved.
        focus: Option<usize>,
    }

    #[cfg_attr(test, ts(rename = "Judgement"))]
    pub enum WireJudgement {
        Given,
        Pending,
        Unsolved,
        #[serde(untagged)]
        Ruled(WireRuling),
    }

    #[cfg_attr(test, ts(rename = "Ruling"))]
    pub struct WireRuling {
        #[cfg_attr(test, ts(type = r#""best" | "inaccuracy" | "mistake" | "blunder""#))]
        verdict: String,
        played: WireWorth,
        best: WireWorth,
        best_columns: Vec<usize>,
    }

    /// Moves are named by their index.
    pub struct Reviewed {
        judgements: Vec<WireJudgement>,
        /// For each move, what people read in place of its verdict, such as "missed block".
        oversights: Vec<Option<String>>,
        /// For each seat, its count of each verdict from the best, without the oversights.
        tallies: Vec<[usize; 4]>,
        /// For each seat, its counts of those, such as "2 missed blocks".
        oversight_counts: Vec<Vec<String>>,
        /// The mistakes and the blunders.
        slips: Vec<usize>,
        turning_point: Option<usize>,
        pending: usize,
        unsolved: usize,
        estimated: usize,
    }
}

impl Request for BeginReview {
    type Answer = Reviewed;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Reviewed> {
        let mut review = Review::new(&self.position.game()?, self.given);
        if Solver::check_rules(review.game().rules()).is_err() {
            review.give_up_all();
        }
        Ok(Reviewed::of(&review))
    }
}

impl Judged {
    pub fn review(&self) -> Result<Review> {
        let mut review = Review::new(&self.position.game()?, self.given);
        review.restore(self.known.iter().map(WireJudgement::checked).collect::<Result<Vec<_>>>()?);
        Ok(review)
    }
}

impl Request for Judge {
    type Answer = Reviewed;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Reviewed> {
        let mut review = self.game.review()?;
        let mut solver = engine.coach.solver(review.game().rules())?;
        let focus = self.focus.and_then(|index| match review.judgements().get(index)? {
            Judgement::Pending => Some((index, Pace::Interactive)),
            Judgement::Given => None,
            Judgement::Ruled(ruling) if ruling.is_proved() => None,
            Judgement::Unsolved => Some((index, Pace::Think(LONGER_TIME))),
            Judgement::Ruled(_) => Some((index, Pace::Think(LONGER_TIME / 4))),
        });
        let next = |review: &Review| review.next_pending().map(|index| (index, Pace::Interactive));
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
            Judgement::Ruled(ruling) => WireJudgement::Ruled(WireRuling {
                verdict: ruling.verdict.to_string(),
                played: WireWorth::of(ruling.played, &review.before(index)),
                best: WireWorth::of(ruling.best, &review.before(index)),
                best_columns: numbers(ruling.best_columns.iter()),
            }),
        };
        let tallies: Vec<_> =
            review.game().rules().all_seats().map(|it| review.tally(it)).collect();
        let verdicts = |it: &Tally| [it.best, it.inaccuracies, it.mistakes, it.blunders];
        Self {
            judgements: review.judgements().iter().enumerate().map(judgement).collect(),
            oversights: (0..review.game().ply())
                .map(|index| review.oversight(index).map(Into::into))
                .collect(),
            tallies: tallies.iter().map(verdicts).collect(),
            oversight_counts: tallies.iter().map(Tally::oversights_in_words).collect(),
            slips: review.slips().collect(),
            turning_point: review.turning_point(),
            pending: review.count(Judgement::Pending),
            unsolved: review.count(Judgement::Unsolved),
            estimated: review.estimated(),
        }
    }
}

impl WireJudgement {
    fn checked(&self) -> Result<Judgement> {
        Ok(match self {
            Self::Given => Judgement::Given,
            Self::Pending => Judgement::Pending,
            Self::Unsolved => Judgement::Unsolved,
            Self::Ruled(ruling) => Judgement::Ruled(Ruling {
                verdict: (VERDICTS.into_iter().find(|each| each.to_string() == ruling.verdict))
                    .ok_or("there is no such verdict")?,
                played: ruling.played.checked(),
                best: ruling.best.checked(),
                best_columns: ruling
                    .best_columns
                    .iter()
                    .map(|&number| column(number))
                    .collect::<Result<_>>()?,
            }),
        })
    }
}
