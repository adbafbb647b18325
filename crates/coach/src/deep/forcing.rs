//! The threats that a player can get by force, and that then stand until their column fills.

use connect4_engine::Seat;
use connect4_rules::bitboard::Word;

use super::lattice::{Cells, Lattice, Node};

#[derive(Clone, Copy)]
pub(super) struct Forcing<'l> {
    pub lattice: &'l Lattice,
    pub attacker: Seat,
}

impl Forcing<'_> {
    /// Those of the `wanted` cells in which the attacker can get a threat that cannot be played
    /// yet, within `moves` more moves. A defender who would rather lose at once does not prevent it.
    pub fn threats(self, node: &Node, moves: usize, wanted: Cells) -> Cells {
        let is_attacking = node.mover == self.attacker;
        if node.can_win() || !node.open.any() {
            return if is_attacking && node.can_win() { wanted } else { 0 };
        }
        let next = self.lattice.each(node.safe_moves()).map(|cell| self.lattice.after(node, cell));
        if is_attacking {
            let mut left = wanted;
            for node in next.take_while(|_| moves > 0) {
                left &= !self.threats(&node, moves - 1, left);
                if !left.any() {
                    break;
                }
            }
            return wanted & !left;
        }
        let standing = self.standing(node) & wanted;
        let ahead = self.lattice.empty(node) & !node.open;
        let mut coming = if moves > 0 { wanted & ahead & !standing } else { 0 };
        for node in next {
            if !coming.any() {
                break;
            }
            coming = self.threats(&node, moves, coming);
        }
        standing | coming
    }

    /// Play against the longest defence, until the threat in `cell` stands. The attacker makes only
    /// such moves as `is_sound` allows, which is shown the line so far.
    pub fn example(
        self,
        start: &Node,
        (moves, cell): (usize, Cells),
        mut line: Vec<Cells>,
        is_sound: &mut impl FnMut(&[Cells]) -> bool,
    ) -> Option<Vec<Cells>> {
        if (self.standing(start) & cell).any() {
            return Some(line);
        }
        let is_attacking = start.mover == self.attacker;
        let left = moves.checked_sub(usize::from(is_attacking))?;
        let with_need = |played| {
            let next = self.lattice.after(start, played);
            let need = (0..=left).find(|&moves| self.threats(&next, moves, cell).any())?;
            Some((need, played, next))
        };
        let mut choices: Vec<_> =
            self.lattice.each(start.safe_moves()).filter_map(with_need).collect();
        choices.sort_by_key(|&(need, ..)| if is_attacking { need } else { left - need });
        line.push(0);
        choices.into_iter().find_map(|(_, played, next)| {
            *line.last_mut()? = played;
            (!is_attacking || is_sound(&line))
                .then(|| self.example(&next, (left, cell), line.clone(), is_sound))?
        })
    }

    fn standing(self, node: &Node) -> Cells {
        node.threats(self.attacker) & !node.open
    }
}
