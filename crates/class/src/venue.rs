//! What all the bots of a run have in common: the rules, the limits and the sandbox.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use connect4_arena::Factory;
use connect4_arena::inner::{Contestant, Exam, PositionSet, Questions, Ran, Submission};
use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Game, Host, Rules, Seat, random_position};
use tempfile::TempDir;

use crate::courses::{Course, PLAIN};
use crate::referee::{Pace, Referee};
use crate::submission::{Failure, Ready};
use crate::transcripts::Case;
use crate::{Status, harness, machine};

/// Several bots in one submission are compared on this many positions of a grade's kind, and on
/// this many with a win to take or to block.
const AUDITION: (u64, usize) = (20, 10);

pub struct Venue {
    pub factory: Factory,
    pub rules: Rules,
    /// What console programs are marked on.
    pub cases: Vec<Case>,
    audition: OnceLock<Option<Exam>>,
    python_harness: OnceLock<Result<Arc<TempDir>, String>>,
}

/// What the starts of one bot add to.
#[derive(Clone, Default)]
pub struct Record {
    pub pace: Arc<Mutex<Pace>>,
    pub warnings: Arc<Mutex<Vec<String>>>,
}

impl Venue {
    pub fn new(factory: Factory, rules: Rules, cases: Vec<Case>) -> Self {
        let (audition, python_harness) = (OnceLock::new(), OnceLock::new());
        Self { factory: factory.with_own_time(), rules, cases, audition, python_harness }
    }

    pub fn move_time(&self, course: &Course) -> Duration {
        self.factory.move_time().unwrap_or(course.move_time)
    }

    /// Starts a bot for whole games, or else for positions that have nothing to do with each other.
    pub fn start(
        &self,
        ready: &Ready,
        is_for_games: bool,
        record: &Record,
        host: &dyn Host,
    ) -> Result<Referee, Failure> {
        let move_time = self.move_time(ready.course);
        // A script that only just loaded in time must not fail at a later start.
        let startup_time = self.factory.startup_time().max(3 * ready.load_time);
        let factory = self.factory_for(is_for_games, record);
        let factory = factory.with_move_time(move_time).with_startup_time(startup_time);
        let contestant =
            patiently(|| factory.start_submission(&ready.submission, self.rules, host))?;
        Ok(Referee::new(contestant, move_time, ready.reads_the_clock, &record.pace))
    }

    pub fn start_spec(
        &self,
        spec: &PlayerSpec,
        is_for_games: bool,
        record: &Record,
        host: &dyn Host,
    ) -> Result<Referee, Failure> {
        let factory = self.factory_for(is_for_games, record);
        let contestant = patiently(|| factory.start(spec, self.rules, host))?;
        Ok(Referee::new(contestant, self.move_time(&PLAIN), false, &record.pace))
    }

    pub fn audition(&self, host: &dyn Host) -> Option<&Exam> {
        let solve = || machine::beside_others(|| audition(self.rules, host));
        self.audition.get_or_init(solve).as_ref()
    }

    pub fn python_harness(&self, host: &dyn Host) -> Result<Arc<TempDir>, Failure> {
        let install = || harness::install_python(self.factory.confinement(), host).map(Arc::new);
        let installed = self.python_harness.get_or_init(|| machine::beside_others(install));
        let cause = |cause| format!("{}: {cause}", machine::NO_HARNESS);
        installed.clone().map_err(|own| Failure { status: Status::StartFailed, cause: cause(own) })
    }

    /// Runs a submission's command once, in a copy of its files that is given back.
    pub fn run_once(
        &self,
        submission: &Submission,
        (words, input): (&[String], &[u8]),
        time: Duration,
        host: &dyn Host,
    ) -> Result<(Ran, TempDir), String> {
        let confinement = self.factory.confinement().clone();
        let shared = submission.harness.iter();
        let confinement = shared.fold(confinement, |own, folder| own.reading(folder.path()));
        let copy = submission.copy()?;
        Ok((confinement.run(words, (copy.path(), &submission.start), input, time, host), copy))
    }

    fn factory_for(&self, is_for_games: bool, record: &Record) -> Factory {
        let heard = Arc::clone(&record.warnings);
        let factory = self.factory.clone().with_warnings(move |warning| {
            let note = format!("Warning: {}.", warning.split_once(": ").unwrap_or_default().1);
            let mut heard = heard.lock().unwrap_or_else(PoisonError::into_inner);
            if !heard.contains(&note) {
                heard.push(note);
            }
        });
        if is_for_games { factory } else { factory.with_lone_positions() }
    }
}

fn audition(rules: Rules, host: &dyn Host) -> Option<Exam> {
    let solve = |questions| Exam::new(rules, &questions, u64::MAX, Some(1), host, &mut |_| {}).ok();
    let drawn = solve(Questions::Drawn(PositionSet::Default, AUDITION.0))?;
    let is_urgent = |game: &Game| {
        [Seat::FIRST, Seat::SECOND].iter().any(|&seat| !game.winning_columns(seat).is_empty())
    };
    let late =
        (0..1000).map(|seed| random_position(rules, rules.cells() / 2..=rules.cells(), seed));
    let games =
        drawn.positions().map(|(game, ..)| game).chain(late.filter(is_urgent).take(AUDITION.1));
    solve(Questions::Own(games.map(|game| game.moves().into()).collect()))
}

/// A start that takes too long is tried again with nothing else running.
fn patiently(start: impl Fn() -> Result<Contestant, String>) -> Result<Contestant, Failure> {
    let again = |cause: String| match cause.starts_with("it was not ready") {
        true => machine::alone(&start),
        false => Err(cause),
    };
    let started = machine::beside_others(&start).or_else(again);
    started.map_err(|cause| Failure { status: Status::StartFailed, cause })
}
