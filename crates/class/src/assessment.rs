//! Whether a bot starts, and how its moves compare with perfect play.

use std::fmt;
use std::time::{Duration, Instant};

use connect4_arena::Exam;
use connect4_engine::{
    Budget, Column, Game, Host, Player, PlayerError, PlayerErrorKind, Rules, derive_seed,
};
use serde::{Deserialize, Serialize};

use crate::bot::{Bot, Fault, FaultKind, may_be_the_machines, without_temporary_paths};
use crate::decisions::{self, Decision};
use crate::matches::numbers;
use crate::submission::Failure;

const MOST_SHOWN: usize = 6;
/// A bot that has given no legal move is retired after this many failures, of which a timeout
/// counts as several, or after this long.
const MOST_FAILURES: usize = 12;
const TIMEOUT_WEIGHT: usize = 4;
const MOST_WAITED: Duration = Duration::from_secs(30);
/// One that has given some is retired after this many timeouts in a row.
const MOST_TIMEOUTS_IN_A_ROW: usize = 20;

const REFUSALS: [&str; 2] = ["Permission denied", "Operation not permitted"];
const SANDBOX_NOTE: &str = "The sandbox seems to have refused it something. A bot may use no file \
    outside its folder, no network, and no shared memory, which Python's multiprocessing needs.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ok,
    NoBot,
    BuildFailed,
    StartFailed,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::NoBot => "no-bot",
            Self::BuildFailed => "build-failed",
            Self::StartFailed => "start-failed",
        })
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Assessment {
    pub status: Status,
    /// The file that was taken as the bot, and its kind.
    pub bot: Option<String>,
    pub notes: Vec<String>,
    /// Why the status is not `ok`.
    pub cause: Option<String>,
    pub grade: Option<Graded>,
}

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
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ErrorCount {
    pub kind: String,
    pub count: u64,
}

impl Assessment {
    /// Without an exam, the bot is only started.
    pub fn of(bot: &Bot, rules: Rules, exam: Option<&Exam>, seed: u64, host: &dyn Host) -> Self {
        let graded = bot.start(rules, false, host).and_then(|mut player| {
            exam.map(|exam| Graded::of(&mut player, bot.is_program(host), exam, seed, host))
                .transpose()
        });
        let prepared = bot.prepared(host);
        let notes = prepared
            .iter()
            .flat_map(|own| own.notes.iter().cloned())
            .chain(bot.warnings())
            .collect();
        let mut found = match graded {
            Ok(grade) => Self { status: Status::Ok, bot: None, notes, cause: None, grade },
            Err(failure) => Self { notes, ..Self::failed(failure.status, &failure.cause) },
        };
        found.bot = prepared.and_then(|own| own.bot.clone());
        let is_refusal = |cause: &String| REFUSALS.iter().any(|sign| cause.contains(sign));
        if bot.is_sandboxed() && found.causes().any(is_refusal) {
            found.notes.push(SANDBOX_NOTE.to_owned());
        }
        found
    }

    pub fn failed(status: Status, cause: &str) -> Self {
        Self {
            status,
            bot: None,
            notes: Vec::new(),
            cause: Some(without_temporary_paths(cause)),
            grade: None,
        }
    }

    /// Whether the bot plays games.
    pub fn is_playing(&self) -> bool {
        self.grade.as_ref().is_some_and(|grade| !grade.is_retired)
    }

    /// Whether another run would find the same.
    pub fn is_lasting(&self) -> bool {
        !self.causes().chain(&self.notes).any(|cause| may_be_the_machines(cause))
    }

    fn causes(&self) -> impl Iterator<Item = &String> {
        let faults = self.grade.iter().flat_map(|grade| &grade.faults);
        self.cause.iter().chain(faults.map(|(_, fault)| &fault.cause))
    }
}

impl Graded {
    /// A program shows that it has started only by an answer, so one that ends before every
    /// answer has failed to start.
    fn of(
        player: &mut dyn Player,
        is_program: bool,
        exam: &Exam,
        seed: u64,
        host: &dyn Host,
    ) -> Result<Self, Failure> {
        let games: Vec<_> = exam.positions().map(|(game, ..)| game).collect();
        let asked = ask(player, &games, seed, host);
        let mut faults: Vec<(Vec<u8>, Fault)> = Vec::new();
        for (game, answer) in games.iter().zip(&asked) {
            let Some(Err(error)) = answer else { continue };
            let fault = Fault::of(error);
            if faults.len() < MOST_SHOWN && faults.iter().all(|(_, own)| !is_alike(own, &fault)) {
                faults.push((numbers(game), fault));
            }
        }
        let is_crash = |answer: &Answer| {
            answer.as_ref().is_err_and(|own| Fault::of(own).kind == FaultKind::Crash)
        };
        if let Some((_, fault)) =
            faults.first().filter(|_| is_program && asked.iter().flatten().all(is_crash))
        {
            return Err(Failure { status: Status::StartFailed, cause: fault.cause.clone() });
        }
        let is_retired =
            asked.iter().any(Option::is_none) || asked.iter().flatten().all(Result::is_err);
        let answers =
            asked.into_iter().map(|answer| answer.unwrap_or(Err(PlayerErrorKind::Timeout.into())));
        let answers: Vec<_> = answers.collect();
        let mut grade: serde_json::Value =
            exam.mark("", &answers, games.len()).to_json().parse().expect("it is JSON");
        let misses =
            serde_json::from_value(grade["worst_misses"].take()).expect("a grade has its misses");
        let figures = serde_json::from_value(grade).expect("a grade has its figures");
        Ok(Self {
            is_retired,
            faults,
            decisions: decisions::worst(exam.rules(), misses),
            ..figures
        })
    }
}

type Answer = Result<Column, PlayerError>;

/// The answers, with `None` for those after its retirement. The positions come in a mixed order,
/// since a bot that is too slow in the opening may be quick enough later.
fn ask(player: &mut dyn Player, games: &[Game], seed: u64, host: &dyn Host) -> Vec<Option<Answer>> {
    let mut order: Vec<_> = (0..games.len()).collect();
    order.sort_by_key(|&index| derive_seed(seed, index as u64));
    let mut answers = vec![None; games.len()];
    let (start, mut has_moved, mut failures, mut timeouts_in_a_row) = (Instant::now(), false, 0, 0);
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
        let is_hopeless =
            !has_moved && (failures >= MOST_FAILURES || start.elapsed() >= MOST_WAITED);
        if is_hopeless || timeouts_in_a_row == MOST_TIMEOUTS_IN_A_ROW {
            break;
        }
    }
    answers
}

/// Whether two faults differ only in their numbers.
pub fn is_alike(one: &Fault, other: &Fault) -> bool {
    let words = |fault: &Fault| fault.headline().replace(|c: char| c.is_ascii_digit(), "");
    words(one) == words(other)
}
