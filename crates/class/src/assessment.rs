//! What a submission is by itself: whether it starts, and its grade or its transcripts.

use std::fmt;
use std::time::Duration;

use connect4_arena::inner::{Entry, Exam};
use connect4_engine::Host;
use serde::{Deserialize, Serialize};

use crate::bot::{Bot, FaultKind, without_temporary_paths};
use crate::courses::{Course, Marking, PLAIN};
use crate::grade::Graded;
use crate::submission::{Failure, Skipped};
use crate::transcripts::{self, Transcripts};
use crate::venue::Venue;
use crate::{machine, memory};

/// How compilers, linkers and make mark the line that says what is wrong.
const BUILD_ERRORS: [&str; 3] = ["error", "undefined reference", "***"];
const VARIES: &str = "Its output differs from run to run, so its mark does too. A variable may be \
    read before it is set.";
const REFUSALS: [&str; 2] = ["Permission denied", "Operation not permitted"];
const BREACHES: [&str; 2] = ["it used more than", "it ran more than"];
const SANDBOX_NOTE: &str = "The sandbox seems to have refused it something. A bot may use no file \
    outside its folder, no network, and no shared memory, which Python's multiprocessing needs.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Ok,
    NoBot,
    BuildFailed,
    StartFailed,
    /// There is no mark, through no fault of the student's.
    Unmarked,
}

impl Status {
    pub const ALL: [Self; 5] =
        [Self::Ok, Self::NoBot, Self::BuildFailed, Self::StartFailed, Self::Unmarked];
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::NoBot => "no-bot",
            Self::BuildFailed => "build-failed",
            Self::StartFailed => "start-failed",
            Self::Unmarked => "unmarked",
        })
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Assessment {
    pub status: Status,
    /// The file that was taken as the bot, and its kind.
    pub bot: Option<String>,
    pub notes: Vec<String>,
    /// Why the status is not `ok`.
    pub cause: Option<String>,
    pub grade: Option<Graded>,
    pub transcripts: Option<Transcripts>,
    pub course: Option<String>,
    pub run: Option<Run>,
    #[serde(default)]
    pub skipped: Vec<Skipped>,
    /// Why the mark may not be this student's own.
    #[serde(default)]
    pub doubts: Vec<String>,
    /// Whether another of its candidates failed. Such an assessment is never stored.
    #[serde(skip)]
    is_a_fallback: bool,
}

/// How a submission was run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Run {
    pub pick: String,
    pub fingerprint: String,
    pub move_time: Duration,
}

impl Assessment {
    /// Without an exam, the bot is only started.
    pub fn of<'e>(
        bot: &Bot,
        exam: impl FnOnce() -> Option<&'e Exam>,
        seed: u64,
        host: &dyn Host,
    ) -> Self {
        let mut found = Self::default();
        if let Some(prepared) = bot.prepared(host) {
            (found.bot, found.notes) = (prepared.bot.clone(), prepared.notes.clone());
            found.doubts =
                Vec::from_iter(prepared.doubts.iter().map(|own| without_temporary_paths(own)));
            found.is_a_fallback = prepared.is_a_fallback;
            found.course = Some(prepared.course.name.to_owned());
        }
        let ready = bot.ready(host);
        if let Some(ready) = ready {
            let (pick, move_time) = (ready.name.clone(), bot.venue.move_time(ready.course));
            found.run = Some(Run { pick, fingerprint: ready.fingerprint(), move_time });
            found.skipped = ready.skipped.clone();
        }
        match ready.filter(|own| own.course.marking == Marking::Transcripts) {
            Some(ready) => {
                let transcripts = transcripts::compare(ready, &bot.venue, host);
                found.doubts.extend(transcripts.varies().then(|| VARIES.to_owned()));
                found.transcripts = Some(transcripts);
            }
            None => match found.play(bot, exam, seed, host) {
                Ok(grade) => found.grade = grade,
                Err(Failure { status, cause }) => found.fail(status, &cause),
            },
        }
        found.notes.extend(bot.warnings());
        let is_refusal = |cause: &str| REFUSALS.iter().any(|sign| cause.contains(sign));
        if bot.venue.factory.confinement().is_sandboxed() && found.causes().any(is_refusal) {
            found.notes.push(SANDBOX_NOTE.to_owned());
        }
        let left_out = found.notes.iter().find_map(|note| machine::trouble_in(note));
        if let Some(trouble) = left_out.or_else(|| machine::trouble_among(found.causes())) {
            found.fail(Status::Unmarked, &trouble);
        }
        found
    }

    fn play<'e>(
        &mut self,
        bot: &Bot,
        exam: impl FnOnce() -> Option<&'e Exam>,
        seed: u64,
        host: &dyn Host,
    ) -> Result<Option<Graded>, Failure> {
        let mut player = bot.start(false, host)?;
        let Some(exam) = exam() else { return Ok(None) };
        let (grade, ready) = (Graded::of(&mut player, exam, seed, host), bot.ready(host));
        let only_crashes =
            !grade.has_moved() && grade.failures().all(|own| own == FaultKind::Crash);
        if let Some((_, fault)) = grade.faults.first().filter(|_| only_crashes) {
            // A program shows that it has started only by an answer.
            let failure = Failure { status: Status::StartFailed, cause: fault.cause.clone() };
            let blamed = ready.and_then(|own| own.blame(&fault.cause));
            blamed.or(bot.is_program(host).then_some(failure)).map_or(Ok(()), Err)?;
        }
        // Requests of the line protocol are answered by programs that were written for them.
        let is_harnessed =
            ready.is_some_and(|own| matches!(own.submission.entry, Entry::Harness(..)));
        if is_harnessed && grade.failures().all(|own| own != FaultKind::Timeout) {
            let has_memory = memory::needs_whole_games(player, bot.venue.rules, host) == Some(true);
            self.doubts.extend(has_memory.then(|| memory::DOUBT.to_owned()));
        }
        Ok(Some(grade))
    }

    pub fn failed(status: Status, cause: &str) -> Self {
        let mut found = Self::default();
        found.fail(
            if machine::trouble_in(cause).is_some() { Status::Unmarked } else { status },
            cause,
        );
        found
    }

    pub fn fail(&mut self, status: Status, cause: &str) {
        (self.status, self.cause) = (status, Some(without_temporary_paths(cause)));
        (self.grade, self.transcripts) = (None, None);
    }

    pub fn course(&self) -> &'static Course {
        self.course.as_deref().and_then(|name| name.parse().ok()).unwrap_or(&PLAIN)
    }

    /// Whether the bot plays games.
    pub fn is_playing(&self) -> bool {
        self.grade.as_ref().is_some_and(|grade| !grade.is_retired)
    }

    /// The skipped statements that are the student's own.
    pub fn own_skipped(&self) -> impl Iterator<Item = &Skipped> {
        self.skipped.iter().filter(|own| !own.is_scaffolding)
    }

    /// Whether a skipped statement is one that the bot depends on, or one that broke a limit.
    pub fn lacks_a_statement(&self) -> bool {
        let is_forbidden =
            |why: &str| REFUSALS.iter().chain(&BREACHES).any(|own| why.contains(own));
        self.own_skipped().any(|own| own.matters || is_forbidden(&own.why))
    }

    /// Whether a later run may use it. Every failure is tried again, since the machine may have
    /// had a part in it.
    pub fn is_lasting(&self, venue: &Venue) -> bool {
        let is_current = match &self.run {
            Some(run) => run.move_time == venue.move_time(self.course()),
            // The first release ran only a part of a notebook, and did not try a second file.
            None => {
                !self.bot.iter().any(|own| own.to_lowercase().contains(".ipynb"))
                    && !self.notes.iter().any(|own| own.contains("is taken as the bot"))
            }
        };
        let has_these_cases =
            |own: &Transcripts| own.digest == transcripts::digest_of(&venue.cases);
        is_current
            && self.transcripts.iter().all(has_these_cases)
            && self.causes().next().is_none()
            && !self.is_a_fallback
    }

    fn causes(&self) -> impl Iterator<Item = &str> {
        let faults = self.grade.iter().flat_map(|own| &own.faults).map(|(_, fault)| &fault.cause);
        let cases = self.transcripts.iter().flat_map(|own| &own.cases);
        let endings = cases.filter_map(|case| case.difference.as_ref()?.ending.as_ref());
        let skipped = self.own_skipped().map(|own| &own.why);
        self.cause.iter().chain(faults).chain(endings).chain(skipped).map(String::as_str)
    }
}

/// The one line of a failure's cause that says the most.
pub fn headline(status: Status, cause: &str) -> &str {
    let is_error = |line: &&str| {
        status == Status::BuildFailed && BUILD_ERRORS.iter().any(|sign| line.contains(sign))
    };
    cause.lines().find(is_error).or(cause.lines().next()).unwrap_or_default().trim_end_matches('.')
}
