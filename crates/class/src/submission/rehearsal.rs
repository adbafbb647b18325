//! A first load of a script, which finds the statements that must be left out.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fmt, fs};

use connect4_arena::inner::{Entry, Ran, printable};
use serde::{Deserialize, Serialize};

use super::python::Plan;
use super::workshop::Workshop;
use super::{CALL_ADVICE, Certainty, Failure, no_bot};
use crate::bot::without_temporary_paths;
use crate::{Status, machine};

/// Each statement that never ends costs the whole time to start.
const MOST_ENDLESS: usize = 3;
const MOST_REHEARSALS: usize = 12;
const REPORT: &str = ".connect4-report";

/// A statement that did not run to its end.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Skipped {
    pub place: String,
    pub text: String,
    pub why: String,
    /// Whether it is the course's own, or a game for people, and does not touch the bot.
    pub is_scaffolding: bool,
    /// Whether it sets or changes something that the bot reads.
    pub matters: bool,
}

pub struct Rehearsed {
    pub plan: Plan,
    /// The functions that could be the agent, or `None` where the plan says what plays.
    pub offers: Vec<(Option<String>, Certainty)>,
    pub doubts: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// The agent that a notebook has written for Kaggle.
    pub written: Option<(String, Vec<u8>)>,
    pub load_time: Duration,
}

/// A line of the report of `rehearse.py`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Running { key: Option<String>, seconds: f64 },
    Stuck(String),
    Found(Found),
}

#[derive(Deserialize)]
struct Found {
    failure: Option<(Status, String)>,
    offers: Vec<(Option<String>, u8)>,
    doubts: Vec<String>,
    skipped: Vec<Skipped>,
    insisted: Vec<String>,
    known_skips: Vec<String>,
    libraries: Vec<String>,
    written: Option<String>,
}

impl Workshop<'_> {
    /// Loads the script in a copy of `folder`, and again without each statement that stops it.
    pub fn rehearse(&self, mut plan: Plan, folder: &Path) -> Result<Rehearsed, Failure> {
        let failed = |cause| Failure { status: Status::StartFailed, cause };
        let original = self.submission(folder, Entry::Program(Vec::new()));
        let (time, mut endless) = (self.venue.factory.startup_time(), 0);
        for _ in 0..MOST_REHEARSALS {
            let command = [plan.command("rehearse"), vec![REPORT.to_owned()]].concat();
            let (ran, load_time) = machine::beside_others(|| {
                let begun = Instant::now();
                (self.venue.run_once(&original, (&command, &[]), time, self.host), begun.elapsed())
            });
            let (ran, copy) = ran.map_err(failed)?;
            let start = copy.path().join(folder);
            let text = fs::read_to_string(start.join(REPORT)).unwrap_or_default();
            let mut events: Vec<Event> =
                text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
            let Some(Event::Found(found)) = events.pop_if(|own| matches!(own, Event::Found(_)))
            else {
                endless += usize::from(ran.is_timeout);
                let cause = ran.result().err().unwrap_or("it ended while it was loaded".into());
                let goes_on = endless <= MOST_ENDLESS && !self.host.should_stop();
                let culprit = culprit(&events, &ran, load_time)
                    .filter(|_| goes_on && machine::trouble_in(&cause).is_none());
                plan.left_out.extend([culprit.ok_or_else(|| failed(cause))?]);
                continue;
            };
            if found.insisted.iter().any(|key| !plan.insisted.contains(key)) {
                plan.insisted.extend(found.insisted);
                continue;
            }
            return found.rehearsed(plan, &start, load_time);
        }
        Err(failed(format!("more than {MOST_REHEARSALS} of its statements stop Python")))
    }
}

/// The statement that stopped a rehearsal, and why. Of a timeout, it is the slowest.
fn culprit(events: &[Event], ran: &Ran, whole: Duration) -> Option<(String, String)> {
    let (mut times, mut last, mut stuck) = (HashMap::<&String, f64>::new(), (None, 0.0), None);
    for event in events {
        match event {
            Event::Running { key, seconds } => {
                last.0
                    .into_iter()
                    .for_each(|own| *times.entry(own).or_default() += seconds - last.1);
                last = (key.as_ref(), *seconds);
            }
            Event::Stuck(why) => stuck = Some(why.clone()),
            Event::Found(_) => {}
        }
    }
    let why = stuck.or(ran.failure.clone()).unwrap_or("it ends the program".to_owned());
    *times.entry(last.0?).or_default() += whole.as_secs_f64() - last.1;
    let slowest = times.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0;
    Some((if ran.is_timeout { slowest } else { last.0? }.clone(), why))
}

impl Found {
    fn rehearsed(
        self,
        mut plan: Plan,
        start: &Path,
        load_time: Duration,
    ) -> Result<Rehearsed, Failure> {
        let Self { failure, offers, doubts, mut skipped, written, known_skips, libraries, .. } =
            self;
        (plan.known_skips, plan.libraries) = (known_skips, libraries);
        for Skipped { place, text, why, .. } in &mut skipped {
            for part in [place, text, why] {
                *part = printable(&without_temporary_paths(part));
            }
        }
        match failure {
            Some((Status::NoBot, cause)) => {
                // An agent that is imported or made by a statement is missing if that has failed.
                let first = skipped.iter().find(|own| !own.is_scaffolding);
                let first = first.map(|own| format!("\n\n{own}")).unwrap_or_default();
                return Err(no_bot(format!("{cause}. {CALL_ADVICE}{first}")));
            }
            Some((_, cause)) => return Err(Failure { status: Status::StartFailed, cause }),
            None => {}
        }
        let certainties = [Certainty::Meant, Certainty::Other, Certainty::Guess];
        let offers =
            offers.into_iter().map(|(name, rank)| (name, certainties[usize::from(rank).min(2)]));
        let written = written.and_then(|file| {
            let file = Path::new(&file).file_name()?.to_str()?.to_owned();
            Some((file.clone(), fs::read(start.join(file)).ok()?))
        });
        Ok(Rehearsed { plan, offers: offers.collect(), doubts, skipped, written, load_time })
    }
}

impl Skipped {
    pub fn as_cause(&self) -> String {
        format!("{}: {}\n    {}", self.place, self.why, self.text)
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, text, why, .. } = self;
        write!(f, "`{text}` ({place}) was skipped, since {}.", why.trim_end_matches('.'))
    }
}
