//! Several threads on one question.
//!
//! Every thread searches the whole tree, and they meet only in the shared table. What keeps them
//! apart is a note of the nodes that somebody is in: once a node's first child has failed, all of
//! its children will probably have to be searched, so a thread leaves the noted ones until last. By
//! then their answers are usually in the table. (The idea is Jean-Christophe Weill's ABDADA.)
//! A thread also watches the nodes above it, and backs out of any that another has answered.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::worker::{Answer, POLL_INTERVAL, Question, Worker};
use super::{Node, Search, columns_of};
use crate::bitboard::{Geometry, Word};
use crate::solver::cpu::{Cpu, Searchable};
use crate::solver::table::{Slot, fingerprint};

const CLAIM_SLOTS: usize = 1 << 12;

/// The nodes that threads are in. A lost or false claim only changes the order of the work.
pub struct Claims(Vec<AtomicU64>);

impl Claims {
    fn new() -> Self {
        Self((0..CLAIM_SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, fingerprint: u64) -> &AtomicU64 {
        &self.0[(fingerprint >> (u64::BITS - CLAIM_SLOTS.ilog2())) as usize]
    }
}

/// One thread's place in the shared work.
pub struct Teamwork<'a, W> {
    /// `None` for a thread that is alone.
    pub claims: Option<&'a Claims>,
    /// The questions of the shared nodes that the thread is in, from the root down.
    path: Vec<(Slot<'a, W>, i32)>,
    /// While the thread backs out: which of those another thread has answered, and the value.
    overtaken: Option<(usize, i32)>,
}

impl<'a, W: Word> Teamwork<'a, W> {
    pub fn new(claims: Option<&'a Claims>) -> Self {
        Self { claims, path: Vec::new(), overtaken: None }
    }

    /// Looks whether anything that this thread is working on has been answered meanwhile.
    fn is_overtaken(&mut self) -> bool {
        let answer = |(level, &(slot, beta)): (usize, &(Slot<'_, W>, i32))| {
            Some((level, slot.bounds().deciding(beta)?))
        };
        self.overtaken = self.path.iter().enumerate().find_map(answer);
        self.overtaken.is_some()
    }
}

impl<G: Geometry> Search<'_, G> {
    /// The loop over a node's `waiting` children, for a thread that is not alone.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn share_children<C: Cpu<G::Word>>(
        &mut self,
        claims: &Claims,
        node: &Node<G::Word>,
        beta: i32,
        mut waiting: u32,
        mut best: i32,
    ) -> i32 {
        let depth = node.empty as usize;
        let slot = self.own_slot(node, beta);
        let level = self.team.path.len();
        self.team.path.push((slot, beta));
        let mut failed = 0;
        while waiting != 0 && best < beta {
            let children = &self.stack[depth];
            let mark = |column: usize| fingerprint(node.child_key(children.cell.get(column)));
            let claimed = columns_of(waiting)
                .filter(|&column| claims.slot(mark(column)).load(Relaxed) == mark(column));
            let claimed = claimed.fold(0, |set, column| set | 1 << column);
            // One child may be all that it takes, so threads join in the first, and then spread out.
            let wanted = if failed == 0 { claimed } else { waiting & !claimed };
            let column =
                children.most_promising(self.geometry, if wanted == 0 { waiting } else { wanted });
            let (child, mark) = (children.node(node, column), mark(column));
            claims.slot(mark).store(mark, Relaxed);
            let value = -C::follow(self, child, 1 - beta);
            claims.slot(mark).store(0, Relaxed);
            if self.stopped {
                break;
            }
            if value >= beta {
                self.orderer.reward(node, &self.stack[depth], column, failed);
            } else if self.team.is_overtaken() {
                self.stopped = true;
                break;
            }
            best = best.max(value);
            waiting ^= 1 << column;
            failed |= 1 << column;
        }
        self.team.path.pop();
        match self.team.overtaken.take_if(|&mut (answered, _)| answered == level) {
            Some((_, value)) => {
                self.stopped = false;
                value
            }
            None => best,
        }
    }
}

/// Puts `question` to `leader`, on this thread, and to all `helpers`. The first answer ends it.
pub fn ask_together<G: Searchable>(
    leader: &mut Worker<G>,
    helpers: &mut [Worker<G>],
    question: Question<'_, G::Word>,
    poll: &mut dyn FnMut(u64) -> Option<u64>,
) -> Answer {
    let claims = Claims::new();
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
