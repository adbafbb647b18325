//! How a bot's moves compare with perfect play.

use std::time::Duration;

use connect4_arena::inner::Exam;
use connect4_engine::{
    Budget, Column, Game, Host, Player, PlayerError, PlayerErrorKind, derive_seed,
};
use serde::{Deserialize, Serialize};

use crate::bot::{Fault, FaultKind, first_of_each};
use crate::decisions::{self, Decision};
use crate::matches::numbers;
use crate::referee::Referee;

const MOST_SHOWN: usize = 6;
/// A bot that has given no legal move is retired after this many failures, of which a timeout
/// counts as several, or after this long.
const MOST_FAILURES: usize = 12;
const TIMEOUT_WEIGHT: usize = 4;
const MOST_WAITED: Duration = Duration::from_secs(30);
/// One that has given some is retired after this many timeouts in a row.
const MOST_TIMEOUTS_IN_A_ROW: usize = 20;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Graded {
    pub positions: u64,
    pub kept_outcome: f64,
    pub kept_outcome_error: f64,
    pub perfect: f64,
    pub forfeits: u64,
    /// The misses, counted by their kind.
    pub errors: Vec<ErrorCount>,
    /// Whether it failed so often that it was asked no further.
    #[serde(default)]
    pub is_retired: bool,
    /// The first forfeit for each cause, with the moves of its position.
    #[serde(default)]
    pub faults: Vec<(Vec<u8>, Fault)>,
    #[serde(default)]
    pub decisions: Vec<Decision>,
    /// In the order of the positions.
    #[serde(default)]
    pub replies: Vec<Reply>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ErrorCount {
    pub kind: String,
    pub count: u64,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Reply {
    pub moves: Vec<u8>,
    /// The column, counted from 1. It is `None` after the bot's retirement.
    pub answer: Option<Result<usize, FaultKind>>,
}

pub type Answer = Result<Column, PlayerError>;

impl Graded {
    pub fn of(player: &mut Referee, exam: &Exam, seed: u64, host: &dyn Host) -> Self {
        let games: Vec<_> = exam.positions().map(|(game, ..)| game).collect();
        let asked = ask(player, &games, seed, host);
        let failed = games.iter().zip(&asked).filter_map(|(game, answer)| {
            Some((numbers(game), Fault::of(answer.as_ref()?.as_ref().err()?)))
        });
        let faults = first_of_each(failed, MOST_SHOWN);
        let outcome = |answer: &Answer| {
            answer.as_ref().map(|own| own.number()).map_err(|error| Fault::of(error).kind)
        };
        let reply = |(game, answer): (&Game, &Option<Answer>)| Reply {
            moves: numbers(game),
            answer: answer.as_ref().map(outcome),
        };
        let replies = games.iter().zip(&asked).map(reply).collect();
        let is_retired =
            asked.iter().any(Option::is_none) || asked.iter().flatten().all(Result::is_err);
        let mut grade: serde_json::Value =
            exam.mark("", &answers(asked), games.len()).to_json().parse().expect("it is JSON");
        let misses =
            serde_json::from_value(grade["worst_misses"].take()).expect("a grade has its misses");
        let figures = serde_json::from_value(grade).expect("a grade has its figures");
        let decisions = decisions::worst(exam.rules(), misses);
        Self { is_retired, faults, decisions, replies, ..figures }
    }

    /// The kind of each forfeit, without the positions that a retired bot was not asked.
    pub fn failures(&self) -> impl Iterator<Item = FaultKind> {
        self.replies.iter().filter_map(|reply| reply.answer?.err())
    }

    pub fn has_moved(&self) -> bool {
        self.replies.iter().any(|reply| reply.column().is_some())
    }

    /// The column, if it is the same in all of enough answers to be no chance.
    pub fn only_column(&self) -> Option<usize> {
        let columns: Vec<_> = self.replies.iter().filter_map(Reply::column).collect();
        let first = *columns.first()?;
        (columns.len() >= 10 && columns.iter().all(|&own| own == first)).then_some(first)
    }
}

impl Reply {
    pub fn column(&self) -> Option<usize> {
        self.answer?.ok()
    }
}

/// The answers, with `None` for those after its retirement. The positions come in a mixed order,
/// since a bot that is too slow in the opening may be quick enough later.
pub fn ask(
    player: &mut Referee,
    games: &[Game],
    seed: u64,
    host: &dyn Host,
) -> Vec<Option<Answer>> {
    let mut order: Vec<_> = (0..games.len()).collect();
    order.sort_by_key(|&index| derive_seed(seed, index as u64));
    let mut answers = vec![None; games.len()];
    let (mut has_moved, mut failures, mut timeouts_in_a_row) = (false, 0, 0);
    for index in order.into_iter().take_while(|_| !host.should_stop()) {
        player.new_game(derive_seed(seed, index as u64 + 1));
        let decision = player.choose(&games[index], &Budget::new().with_host(host));
        let answer =
            decision.and_then(|decision| Ok(games[index].landing(decision.column())?.column()));
        let is_timeout =
            answer.as_ref().is_err_and(|error| error.kind() == PlayerErrorKind::Timeout);
        has_moved |= answer.is_ok();
        failures += if is_timeout { TIMEOUT_WEIGHT } else { 1 };
        timeouts_in_a_row = if is_timeout { timeouts_in_a_row + 1 } else { 0 };
        answers[index] = Some(answer);
        let is_hopeless = !has_moved && (failures >= MOST_FAILURES || player.waited > MOST_WAITED);
        if is_hopeless || timeouts_in_a_row == MOST_TIMEOUTS_IN_A_ROW {
            break;
        }
    }
    answers
}

/// What was not asked counts as a forfeit.
pub fn answers(asked: Vec<Option<Answer>>) -> Vec<Answer> {
    asked.into_iter().map(|own| own.unwrap_or(Err(PlayerErrorKind::Timeout.into()))).collect()
}
