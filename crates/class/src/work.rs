//! The grades and matches of a run: taken from the store, or else worked out on several threads.

use std::sync::atomic::AtomicBool;

use connect4_arena::{Exam, PositionSet, Questions};
use connect4_engine::{Host, parallel};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ClassError;
use crate::assessment::Assessment;
use crate::bot::Bot;
use crate::files::digest;
use crate::matches::{Match, Terms};
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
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

pub struct Work<'a> {
    pub store: &'a Store,
    pub terms: Terms,
    pub positions: u64,
    /// The limits on every bot, as text.
    pub limits: String,
    pub jobs: usize,
    pub host: &'a dyn Host,
    pub watch: &'a mut dyn FnMut(Event),
}

impl Work<'_> {
    pub fn assess(&mut self, contenders: &[&Contender]) -> Result<Vec<Assessment>, ClassError> {
        let Terms { rules, seed, .. } = self.terms;
        let task = format!("grade on {} positions", self.positions);
        let keys: Vec<_> = contenders.iter().map(|own| self.key(&task, &[own])).collect();
        let is_new = |key: &String| self.store.get::<Assessment>(key).is_none();
        let questions = Questions::Drawn(PositionSet::Default, self.positions);
        let solve = || Exam::new(rules, &questions, seed, Some(self.jobs), self.host, &mut |_| {});
        let exam = keys.iter().any(is_new).then(solve).transpose()?;
        self.fill(Stage::Grading, &keys, Assessment::is_lasting, |index, stop| {
            Assessment::of(&contenders[index].bot, rules, exam.as_ref(), seed, stop)
        })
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
        let matches = self.fill(stage, &keys, Match::is_lasting, |index, stop| {
            Match::play(sorted[index].map(|own| &own.bot), terms, stop)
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
        digest(&Vec::from_iter([&terms].into_iter().chain(contenders.iter().map(|own| &own.key))))
    }

    fn fill<T: Serialize + DeserializeOwned + Send + Sync>(
        &mut self,
        stage: Stage,
        keys: &[String],
        is_lasting: fn(&T) -> bool,
        work: impl Fn(usize, &AtomicBool) -> T + Sync,
    ) -> Result<Vec<T>, ClassError> {
        let store = self.store;
        let kept: Vec<Option<T>> = keys.iter().map(|key| store.get(key)).collect();
        let missing: Vec<_> = (0..keys.len()).filter(|&index| kept[index].is_none()).collect();
        let total = missing.len();
        let watch = |done| {
            (self.watch)(Event::Progress { stage, done, total, kept: keys.len() - total });
            if self.host.should_stop() { Err(ClassError::Interrupted) } else { Ok(()) }
        };
        let new = parallel::map(total, 0..self.jobs, watch, |_, place, stop| {
            let result = work(missing[place], stop);
            if stop.should_stop() {
                return Err(ClassError::Interrupted);
            }
            if is_lasting(&result) {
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
