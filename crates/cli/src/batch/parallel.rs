//! Answers on many threads, written in the order of the input.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use connect4_engine::Game;
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use super::pool::{Pool, Task};
use super::{Answers, Batches, TICK};
use crate::{interrupt, progress};

/// The most batches in hand. This bounds the memory, and how far workers run ahead of a hard position.
const WINDOW: usize = 8;

/// Answers with `alone` while there is only one position to work on, and otherwise with a thread for
/// each of `workers`, which are made when they are first needed.
pub fn answer_in_parallel<A, W>(
    mut input: Batches,
    answers: Answers,
    mut alone: impl FnMut(&Game) -> Result<A, String>,
    mut workers: impl Iterator<Item = W>,
) -> Result<()>
where
    A: Serialize + Display + Send + Sync + 'static,
    W: FnMut(&Game) -> Result<A, String> + Send + 'static,
{
    let mut writer = AnswerPrinter { answers, start: Instant::now(), positions: 0, counter: None };
    let mut pool = None;
    let mut window: VecDeque<Result<_>> = VecDeque::new();
    let mut written = 0;
    loop {
        while window.len() < WINDOW {
            let next = if window.is_empty() { input.next() } else { input.ready() };
            let Some(task) = next.map(|batch| batch.map(Task::new)) else { break };
            match &task {
                Ok(task) if window.is_empty() && !task.has_several_positions() => {
                    task.work(&mut alone);
                    writer.write_done(task, 0)?;
                    if interrupt::is_requested() {
                        return writer.answers.finish();
                    }
                    continue;
                }
                Ok(task) => match &pool {
                    Some(pool) => pool,
                    None => pool.insert(Pool::start(&mut workers)?),
                }
                .share(task),
                Err(_) => {}
            }
            window.push_back(task);
        }
        // A failure to read waits its turn, so that the answers before it are not lost.
        let Some(task) = window.pop_front().transpose()? else { return writer.answers.finish() };
        written = writer.write_done(&task, written)?;
        if writer.answers.was_interrupted() {
            return writer.answers.finish();
        }
        if written == task.len() {
            written = 0;
        } else {
            ensure!(!pool.as_ref().is_some_and(Pool::is_broken), "a worker thread failed");
            window.push_front(Ok(task));
            thread::park_timeout(TICK);
        }
    }
}

struct AnswerPrinter {
    answers: Answers,
    start: Instant,
    positions: u64,
    counter: Option<ProgressBar>,
}

impl AnswerPrinter {
    /// Writes the answers that are in, from item `from` on, and says how far it came.
    fn write_done<A: Serialize + Display>(
        &mut self,
        task: &Arc<Task<Result<A, String>>>,
        from: usize,
    ) -> Result<usize> {
        let mut index = from;
        while let Some((item, answer)) =
            task.done(index).filter(|_| !self.answers.was_interrupted())
        {
            match self.answers.position(item)?.zip(answer) {
                Some((_, Ok(answer))) => self.answers.write(answer)?,
                Some(((entry, _), Err(cause))) => self.answers.fail(entry, cause)?,
                None => {}
            }
            self.positions += u64::from(answer.is_some());
            index += 1;
        }
        self.answers.flush()?;
        if index < task.len() && self.start.elapsed() > progress::PATIENCE {
            let counter = self.counter.get_or_insert_with(progress::spinner);
            counter.set_message(format!("positions answered: {}", HumanCount(self.positions)));
        }
        Ok(index)
    }
}
