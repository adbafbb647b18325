//! A player's misses, counted by their kind.

use std::collections::BTreeMap;

use connect4_coach::Kind;
use connect4_engine::PlayerErrorKind;
use serde::Serialize;

use super::marks::Answered;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    /// A legal move, with the coach's reason against it.
    Bad(Kind),
    /// An answer that names no open column.
    Illegal,
    /// A crash or a timeout.
    NoAnswer,
}

impl Fault {
    fn of((problem, answer): Answered) -> Self {
        match answer {
            Ok(column) => Self::Bad(problem.reason_against(*column)),
            Err(error) if error.kind() == PlayerErrorKind::Illegal => Self::Illegal,
            Err(_) => Self::NoAnswer,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Bad(kind) => kind.word(),
            Self::Illegal => "illegal",
            Self::NoAnswer => "no-answer",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Bad(Kind::HighStack) => "allows a high stack",
            Self::Bad(kind) => kind.label(),
            Self::Illegal => "is illegal",
            Self::NoAnswer => "never comes",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct ErrorCount {
    #[serde(skip)]
    pub fault: Fault,
    kind: &'static str,
    pub count: u64,
    /// Of all the positions.
    share: f64,
    /// What the legal moves among them gave away.
    win_to_draw: u64,
    win_to_loss: u64,
    draw_to_loss: u64,
}

/// A count for each kind that occurs, from the plainest to the deepest.
pub(super) fn count(missed: &[Answered], positions: usize) -> Vec<ErrorCount> {
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for &(problem, answer) in missed {
        let played = answer.as_ref().ok().and_then(|&column| problem.score(column));
        let change =
            played.map(|played| [problem.best_score(), played].map(|it| it.value().signum()));
        changes.entry(Fault::of((problem, answer))).or_default().push(change);
    }
    let row = |(fault, changes): (Fault, Vec<_>)| {
        let times = |change| changes.iter().filter(|&&own| own == Some(change)).count() as u64;
        ErrorCount {
            fault,
            kind: fault.word(),
            count: changes.len() as u64,
            share: changes.len() as f64 / positions as f64,
            win_to_draw: times([1, 0]),
            win_to_loss: times([1, -1]),
            draw_to_loss: times([0, -1]),
        }
    };
    changes.into_iter().map(row).collect()
}
