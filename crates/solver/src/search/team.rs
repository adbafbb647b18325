//! Several threads on one question.
//!
//! Every thread searches the whole tree, and they meet only in the shared table. What keeps them
//! apart is a note of the nodes that somebody is in: once a node's first child has failed, all of
//! its children will probably have to be searched, so a thread leaves the noted ones until last. By
//! then their answers are usually in the table. (The idea is Jean-Christophe Weill's ABDADA.)
//! A thread also watches the nodes above it, and backs out of any that another has answered.

use std::sync::atomic::AtomicU64;

use connect4_rules::bitboard::Word;

use crate::table::Slot;

const CLAIM_SLOTS: usize = 1 << 12;

/// The nodes that threads are in. A lost or false claim only changes the order of the work.
pub struct Claims(Vec<AtomicU64>);

impl Claims {
    pub fn new() -> Self {
        Self((0..CLAIM_SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn slot(&self, fingerprint: u64) -> &AtomicU64 {
        &self.0[(fingerprint >> (u64::BITS - CLAIM_SLOTS.ilog2())) as usize]
    }
}

/// One thread's place in the shared work.
pub struct Teamwork<'a, W> {
    /// `None` for a thread that is alone.
    pub claims: Option<&'a Claims>,
    /// The questions of the shared nodes that the thread is in, from the root down.
    pub path: Vec<(Slot<'a, W>, i32)>,
    /// While the thread backs out: which of those another thread has answered, and the value.
    pub overtaken: Option<(usize, i32)>,
}

impl<'a, W: Word> Teamwork<'a, W> {
    pub fn new(claims: Option<&'a Claims>) -> Self {
        Self { claims, path: Vec::new(), overtaken: None }
    }

    /// Looks whether anything that this thread is working on has been answered meanwhile.
    pub fn is_overtaken(&mut self) -> bool {
        let answer = |(level, &(slot, beta)): (usize, &(Slot<'_, W>, i32))| {
            Some((level, slot.bounds().deciding(beta)?))
        };
        self.overtaken = self.path.iter().enumerate().find_map(answer);
        self.overtaken.is_some()
    }
}
