//! Starts the threads of a team, and ends them at the first answer.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use connect4_machine::Claims;

use super::worker::{Answer, POLL_INTERVAL, Question, Worker};
use crate::cpu::Searchable;

/// Puts `question` to `leader`, on this thread, and to all `helpers`. The first answer ends it.
pub fn ask_together<G: Searchable>(
    leader: &mut Worker<G>,
    helpers: &mut [Worker<G>],
    question: Question<'_, G::Word>,
    poll: &mut dyn FnMut(u64) -> Option<u64>,
) -> Answer {
    let claims = Claims::default();
    let question = Question { claims: Some(&claims), ..question };
    let (done, helper_nodes) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = |helper: &mut Worker<G>| {
        let answer = helper.ask(question, POLL_INTERVAL, &mut |nodes| {
            helper_nodes.fetch_add(POLL_INTERVAL, Relaxed);
            (!done.load(Relaxed)).then_some(nodes + POLL_INTERVAL)
        });
        done.store(true, Relaxed);
        answer
    };
    thread::scope(|scope| {
        // Where the system grants fewer threads than were asked for, the rest do the work.
        let threads: Vec<_> = helpers
            .iter_mut()
            .filter_map(|helper| thread::Builder::new().spawn_scoped(scope, || help(helper)).ok())
            .collect();
        let own = leader.ask(question, 0, &mut |nodes| {
            poll(nodes + helper_nodes.load(Relaxed))
                .filter(|_| !done.load(Relaxed))
                .map(|_| nodes + POLL_INTERVAL)
        });
        done.store(true, Relaxed);
        threads.into_iter().fold(own, |total, thread| {
            let answer = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Answer { value: total.value.or(answer.value), nodes: total.nodes + answer.nodes }
        })
    })
}
