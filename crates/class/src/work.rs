//! The grades and matches of a run: taken from the store, or else worked out on several threads.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use connect4_arena::ArenaError;
use connect4_arena::inner::{Exam, PositionSet, Questions};
use connect4_engine::Host;
use connect4_machine::parallel;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::assessment::Assessment;
use crate::bot::Bot;
use crate::files::digest;
use crate::grade::Graded;
use crate::matches::{Match, Terms};
use crate::reference::Answers;
use crate::store::Store;
use crate::{ClassError, machine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Reference,
    Grading,
    Matches,
    Final,
}

/// What a run tells as it goes.
#[derive(Clone, Copy, Debug)]
pub enum Event<'e> {
    /// `total` does not count the results that are `kept` from an earlier run.
    Progress {
        stage: Stage,
        done: usize,
        total: usize,
        kept: usize,
    },
    Note(&'e str),
}

/// A bot, with a digest of all that shapes its play.
pub struct Contender {
    pub bot: Bot,
    pub key: String,
}

impl Contender {
    fn whole_key(&self) -> String {
        let run = self.bot.graded().map(|own| format!(" {} {:?}", own.fingerprint, own.move_time));
        self.key.clone() + &run.unwrap_or_default()
    }
}

pub struct Work<'a> {
    pub store: &'a Store,
    pub terms: Terms,
    pub positions: u64,
    /// Whether a grade is of no use without each of its answers.
    pub needs_replies: bool,
    /// The limits on every bot, as text.
    pub limits: String,
    pub jobs: usize,
    pub host: &'a dyn Host,
    pub watch: &'a mut dyn FnMut(Event),
    /// It is solved when a bot first needs it.
    pub exam: &'a OnceLock<Result<Exam, ArenaError>>,
}

impl Work<'_> {
    pub fn assess(
        &mut self,
        stage: Stage,
        contenders: &[&Contender],
    ) -> Result<Vec<Assessment>, ClassError> {
        let Self { terms: Terms { rules, seed, .. }, jobs, exam, needs_replies, .. } = *self;
        let task = format!("grade on {} positions", self.positions);
        let keys: Vec<_> = contenders.iter().map(|own| self.key(&task, &[own])).collect();
        let questions = Questions::Drawn(PositionSet::Default, self.positions);
        let is_lasting = |index: usize, found: &Assessment| {
            let Contender { bot, .. } = contenders[index];
            let lacks_replies =
                needs_replies && found.grade.iter().any(|own| own.replies.is_empty());
            found.is_lasting(&bot.venue) && !bot.pace().is_starved() && !lacks_replies
        };
        let assessments = self.fill(stage, &keys, is_lasting, |index, stop| {
            let solve = || {
                machine::beside_others(|| {
                    Exam::new(rules, &questions, seed, Some(jobs), stop, &mut |_| {})
                })
            };
            let found = || exam.get_or_init(solve).as_ref().ok();
            let assessment = Assessment::of(&contenders[index].bot, found, seed, stop);
            match exam.get() {
                Some(Err(error)) if !stop.should_stop() => {
                    Err(ClassError::Failed(error.to_string()))
                }
                _ => Ok(assessment),
            }
        })?;
        for (contender, assessment) in contenders.iter().zip(&assessments) {
            assessment.run.iter().for_each(|run| contender.bot.keep_to(run));
        }
        Ok(assessments)
    }

    pub fn answers(
        &mut self,
        reference: &Contender,
        grade: &Graded,
    ) -> Result<Answers, ClassError> {
        let key = self.key(&format!("answers to {} positions", self.positions), &[reference]);
        let find = |_, stop: &AtomicBool| Ok(Answers::of(&reference.bot, grade, stop));
        Ok(self
            .fill(Stage::Reference, &[key], |_, own: &Answers| own.steady() > 0, find)?
            .remove(0))
    }

    /// A pair's match is the same in either order.
    pub fn play(
        &mut self,
        stage: Stage,
        pairs: &[[&Contender; 2]],
    ) -> Result<Vec<Match>, ClassError> {
        let is_turned = |pair: &[&Contender; 2]| pair[0].key > pair[1].key;
        let sorted = Vec::from_iter(
            pairs.iter().map(|pair @ &[a, b]| if is_turned(pair) { [b, a] } else { [a, b] }),
        );
        let (terms, task) = (self.terms, format!("match of {} games", self.terms.games));
        let keys: Vec<_> = sorted.iter().map(|pair| self.key(&task, pair)).collect();
        let is_lasting = |index: usize, played: &Match| {
            played.is_lasting() && !sorted[index].iter().any(|own| own.bot.pace().is_starved())
        };
        let matches = self.fill(stage, &keys, is_lasting, |index, stop| {
            Ok(Match::play(sorted[index].map(|own| &own.bot), terms, stop))
        })?;
        Ok(pairs
            .iter()
            .zip(matches)
            .map(|(pair, own)| if is_turned(pair) { own.turned() } else { own })
            .collect())
    }

    fn key(&self, task: &str, contenders: &[&Contender]) -> String {
        let Terms { rules, seed, .. } = self.terms;
        let (columns, rows, connect) = (rules.columns(), rules.rows(), rules.connect());
        let terms =
            format!("{task}, {columns}x{rows} connect {connect}, seed {seed}, {}", self.limits);
        digest(&Vec::from_iter(
            [terms].into_iter().chain(contenders.iter().map(|own| own.whole_key())),
        ))
    }

    fn fill<T: Serialize + DeserializeOwned + Send + Sync>(
        &mut self,
        stage: Stage,
        keys: &[String],
        is_lasting: impl Fn(usize, &T) -> bool + Sync,
        work: impl Fn(usize, &AtomicBool) -> Result<T, ClassError> + Sync,
    ) -> Result<Vec<T>, ClassError> {
        let store = self.store;
        let stored =
            |(index, key): (usize, &String)| store.get(key).filter(|own| is_lasting(index, own));
        let kept: Vec<Option<T>> = keys.iter().enumerate().map(stored).collect();
        let missing: Vec<_> = (0..keys.len()).filter(|&index| kept[index].is_none()).collect();
        let total = missing.len();
        let watch = |done| {
            (self.watch)(Event::Progress { stage, done, total, kept: keys.len() - total });
            if self.host.should_stop() { Err(ClassError::Interrupted) } else { Ok(()) }
        };
        let new = parallel::map(total, 0..self.jobs, watch, |_, place, stop| {
            let result = work(missing[place], stop)?;
            if stop.should_stop() {
                return Err(ClassError::Interrupted);
            }
            if is_lasting(missing[place], &result) {
                store.put(&keys[missing[place]], &result)?;
            }
            Ok(result)
        });
        let mut new = new
            .map_err(|error| ClassError::Failed(format!("cannot start a job: {error}")))??
            .into_iter();
        Ok(kept.into_iter().filter_map(|own| own.or_else(|| new.next())).collect())
    }
}
