//! The teacher's solution, against which a student's answers are compared.

use connect4_engine::{Game, Host};
use serde::{Deserialize, Serialize};

use crate::bot::Bot;
use crate::grade::{self, Graded, Reply};
use crate::matches::replayed;

/// A solution that differs once is asked this often, so that a tie of two is seldom overlooked.
const REPEATS: u64 = 12;

/// The reference's column in each position of the grade. It is `None` where the reference chooses
/// at random, since a right solution could then differ.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Answers(pub Vec<Option<usize>>);

pub struct Reference {
    pub answers: Answers,
    /// What the usual formula gives it.
    pub mark: f64,
}

/// How one student's answers compare.
#[derive(Clone, Debug)]
pub struct Agreement {
    pub compared: usize,
    /// Each with the reference's column.
    pub differences: Vec<(Reply, usize)>,
}

impl Answers {
    pub fn of(bot: &Bot, grade: &Graded, host: &dyn Host) -> Self {
        let position = |reply: &Reply| replayed(bot.venue.rules, &reply.moves);
        let games: Vec<Game> = grade.replies.iter().map(position).collect();
        let mut steady: Vec<_> = grade.replies.iter().map(Reply::column).collect();
        let Ok(mut player) = bot.start(false, host) else { return Self(vec![None; games.len()]) };
        for repeat in 1..=REPEATS {
            let again = grade::ask(&mut player, &games, u64::MAX - repeat, host);
            for (own, again) in steady.iter_mut().zip(again) {
                own.take_if(|own| again.and_then(Result::ok).map(|it| it.number()) != Some(*own));
            }
            if steady.iter().all(Option::is_some) {
                break;
            }
        }
        Self(steady)
    }

    pub fn steady(&self) -> usize {
        self.0.iter().flatten().count()
    }

    pub fn compare(&self, grade: &Graded) -> Agreement {
        let pairs =
            grade.replies.iter().zip(&self.0).filter_map(|(reply, &own)| Some((reply, own?)));
        let differing = pairs.filter(|&(reply, own)| reply.column() != Some(own));
        let differences = differing.map(|(reply, own)| (reply.clone(), own)).collect();
        Agreement { compared: self.steady(), differences }
    }
}

impl Agreement {
    pub fn share(&self) -> f64 {
        1.0 - self.differences.len() as f64 / self.compared.max(1) as f64
    }
}
