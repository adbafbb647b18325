//! Reads a decision from a finished search.

use alloc::vec::Vec;
use core::cmp::Ordering;

use connect4_rules::{Decision, Evaluation, Game, Outcome, Outlook, PlayerError, Rules, Seat};

use super::tree::{Node, ROOT, Tree};

pub(super) fn decision(tree: &Tree, game: &Game) -> Result<Decision, PlayerError> {
    let finished = FinishedTree { tree, rules: game.rules() };
    let (root, mover) = (&tree[ROOT], game.to_move());
    let ranked = finished.ranked(root, mover);
    let unsearched = game.legal_columns().iter();
    let decision = Decision::ranked(ranked.iter().map(|node| node.column).chain(unsearched))?;

    let best = ranked[0];
    let line = core::iter::successors(Some((best, mover)), |&(node, seat)| {
        let seat = finished.rules.seat_after(seat);
        finished.ranked(node, seat).first().filter(|next| next.visits > 0).map(|&next| (next, seat))
    });
    let decision = decision.with_line(line.map(|(node, _)| node.column));

    let seats = finished.rules.seats();
    let evaluation = match root.proof {
        Some(Outcome::Draw) => Evaluation::Proven(Outlook::Draw),
        Some(Outcome::Win(winner)) => {
            // A loss is as far off as the most stubborn move leaves it.
            let proven = ranked.iter().filter(|node| node.proof == root.proof);
            let plies = proven.map(|node| finished.plies_to_win(node, mover, winner)).max();
            let moves = plies.unwrap_or(1).div_ceil(seats);
            Evaluation::Proven(if winner == mover {
                Outlook::Win(moves)
            } else {
                Outlook::Loss(moves)
            })
        }
        None if best.visits > 1 => Evaluation::Estimate(centipawns(best.mean, seats)),
        None => return Ok(decision),
    };
    Ok(decision.with_evaluation(evaluation))
}

struct FinishedTree<'a> {
    tree: &'a Tree,
    rules: Rules,
}

impl<'a> FinishedTree<'a> {
    /// `mover`'s moves from `parent`: proven wins, then the most visited, then proven losses.
    fn ranked(&self, parent: &Node, mover: Seat) -> Vec<&'a Node> {
        let class = |node: &Node| match node.proof {
            Some(Outcome::Win(winner)) if winner == mover => 0,
            Some(Outcome::Win(_)) => 2,
            _ => 1,
        };
        let by_mean = |a: &Node, b: &Node| match a.visits {
            0 => Ordering::Equal,
            _ => b.mean.total_cmp(&a.mean),
        };
        let mut moves: Vec<_> = self.tree.children(parent).iter().collect();
        moves.sort_by(|a, b| {
            class(a).cmp(&class(b)).then(b.visits.cmp(&a.visits)).then_with(|| by_mean(a, b))
        });
        moves
    }

    /// The most plies, `mover`'s move `node` among them, that `winner` needs by its proof.
    fn plies_to_win(&self, node: &Node, mover: Seat, winner: Seat) -> usize {
        let next = self.rules.seat_after(mover);
        let replies = self.tree.children(node).iter();
        let replies = replies.filter(|reply| reply.proof == Some(Outcome::Win(winner)));
        let lengths = replies.map(|reply| self.plies_to_win(reply, next, winner));
        let rest = if next == winner { lengths.min() } else { lengths.max() };
        // A proven leaf has either won, or left the next player a win in one.
        1 + rest.unwrap_or(usize::from(mover != winner))
    }
}

/// An expected result as odds against an equal share, on the scale of Elo.
fn centipawns(mean: f64, seats: usize) -> i32 {
    let mean = mean.clamp(0.001, 0.999);
    (400.0 * libm::log10(mean / (1.0 - mean) * (seats - 1) as f64)) as i32
}
