//! Tests what the coach says, with nothing of the coach's: it reads the English, and tries each
//! sentence on a board of its own and with the solver. A sentence that it does not know is false.
//! The benchmark uses it too.

mod board;
mod claim;
mod exercises;
mod features;
mod grammar;
mod scene;
mod stories;
mod tactics;
mod what_if;

pub use self::claim::Claim;
pub use self::scene::Scene;

/// A column and a row, from 1.
pub type Cell = [usize; 2];

/// The error says what is false.
type Checked<T = ()> = Result<T, &'static str>;

/// Stands for an error where nothing is false, but something could not be proved either.
const UNSURE: &str = "it is not proved";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Confirmed,
    /// What the board shows is so, and the rest is an estimate or takes the solver too long.
    Replayed,
}

impl Finding {
    fn of(checked: Checked) -> Checked<Self> {
        match checked {
            Err(UNSURE) => Ok(Self::Replayed),
            checked => checked.map(|()| Self::Confirmed),
        }
    }
}

fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}
