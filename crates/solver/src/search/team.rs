//! Several threads on one question.
//!
//! Every thread searches the whole tree, and they meet only in the shared table. What keeps them
//! apart is a note of the nodes that somebody is in: once a node's first child has failed, all of
//! its children will probably have to be searched, so a thread leaves the noted ones until last. By
//! then their answers are usually in the table. (The idea is Jean-Christophe Weill's ABDADA.)
//! A thread also watches the nodes above it, and backs out of any that another has answered.

use connect4_rules::Node;
use connect4_rules::bitboard::Geometry;

use super::deliberation::{Step, Turn};
use super::negamax::Search;
use crate::children::columns_of;
use crate::table::fingerprint;

impl<G: Geometry> Search<'_, G> {
    /// Chooses one of the `waiting` children. While one may be all that it takes, a thread `joins`
    /// the others in theirs.
    pub(super) fn claim_child(&self, node: &Node<G::Word>, waiting: u32, joins: bool) -> usize {
        let children = &self.stack[node.empty as usize];
        let Some(claims) = self.claims else {
            return children.most_promising(self.geometry, waiting);
        };
        let hash = |column: usize| fingerprint(node.child_key(children.cell.get(column)));
        let claimed = columns_of(waiting).filter(|&column| claims.is_claimed(hash(column)));
        let claimed = claimed.fold(0, |set, column| set | 1 << column);
        let wanted = if joins { claimed } else { waiting & !claimed };
        let column =
            children.most_promising(self.geometry, if wanted == 0 { waiting } else { wanted });
        claims.claim(hash(column));
        column
    }

    pub(super) fn release_child(&self, child: &Node<G::Word>) {
        if let Some(claims) = self.claims {
            claims.release(fingerprint(child.key()));
        }
    }

    /// Starts to back out, if another thread has answered a node that this one is in.
    pub(super) fn look_for_answers(&mut self) {
        if self.claims.is_some() {
            let answer = |(level, Step { node, beta, .. }): (usize, &Step<G::Word>)| {
                Some((level, Turn::Answered(self.own_slot(node, *beta).bounds().deciding(*beta)?)))
            };
            self.path.turn = self.path.steps.iter().enumerate().find_map(answer);
            self.stopped = self.path.turn.is_some();
        }
    }
}
