//! Solves a position as if a player could not win with certain lines. If the outcome changes, the
//! player needs those lines.

use connect4_engine::{Budget, Game, Score, Seat, derive_seed};
use connect4_rules::bitboard::Word;

use super::lattice::{Cells, Lattice, Node};
use crate::timer::Timer;
use crate::trial_grid::rival;

/// What all the questions about one move may take, and what one of them may.
const NODES: u64 = 4_000_000;
const NODES_EACH: u64 = NODES / 4;
const NODES_BETWEEN_POLLS: u64 = 1 << 12;
const TABLE_BITS: u32 = 18;
/// No board that fits a word has more columns.
const MOST_COLUMNS: usize = 26;

pub(super) struct WhatIf<'h> {
    /// Each entry is a position's hash, with the answer in its lowest bit.
    table: Vec<u64>,
    /// Keeps the entries of one question apart from those of the others.
    salt: u64,
    nodes: u64,
    last_node: u64,
    timer: Timer<'h>,
}

impl<'h> WhatIf<'h> {
    pub fn new(budget: &Budget<'h>) -> Self {
        let timer = Timer::start(budget.time().unwrap_or(std::time::Duration::MAX), budget.host());
        Self { table: vec![0; 1 << TABLE_BITS], salt: 0, nodes: 0, last_node: 0, timer }
    }

    pub fn is_spent(&self) -> bool {
        self.nodes >= NODES || self.timer.left().is_zero() || self.timer.host.should_stop()
    }

    /// Whether it is proved that `owner`, who has the win or the draw of `outcome` in `game`, loses
    /// it without the lines that have all of `cells`.
    pub fn needs(
        &mut self,
        lattice: &Lattice,
        game: &Game,
        (owner, outcome): (Seat, Score),
        cells: Cells,
    ) -> bool {
        if self.is_spent() {
            return false;
        }
        let lattice = lattice.without(owner, cells);
        self.salt = derive_seed(self.salt, self.nodes);
        self.last_node = NODES.min(self.nodes + NODES_EACH);
        let (node, has_win) = (lattice.node(game), outcome > Score::DRAW);
        let attacker = if has_win { owner } else { rival(owner) };
        let wins = match node.can_win() {
            true => Some(node.mover == attacker),
            false => self.wins(&lattice, &node, attacker),
        };
        wins == Some(!has_win)
    }

    /// Whether `attacker` wins, where the mover has no win in one. None if the effort is spent.
    fn wins(&mut self, lattice: &Lattice, node: &Node, attacker: Seat) -> Option<bool> {
        let (moves, is_attacking) = (node.safe_moves(), node.mover == attacker);
        if !moves.any() {
            return Some(!is_attacking && node.open.any());
        }
        if !moves.without_lowest().any() {
            return self.wins(lattice, &lattice.after(node, moves), attacker);
        }
        let key = lattice.key(node);
        let hash = derive_seed(derive_seed(self.salt, key as u64), (key >> 64) as u64);
        let slot = (hash >> (u64::BITS - TABLE_BITS)) as usize;
        if self.table[slot] | 1 == hash | 1 {
            return Some(self.table[slot] & 1 == 1);
        }
        self.nodes += 1;
        let is_poll = self.nodes.is_multiple_of(NODES_BETWEEN_POLLS);
        if self.nodes >= self.last_node || is_poll && self.is_spent() {
            return None;
        }
        let (mut order, own_rows) = ([(0, 0); MOST_COLUMNS], lattice.own_rows(node.mover));
        let order = &mut order[..moves.count() as usize];
        for (entry, cell) in order.iter_mut().zip(lattice.each(moves)) {
            let threats = lattice.after(node, cell).threats(node.mover);
            let promise = 2 * threats.count() + (threats & own_rows).count();
            *entry = (u32::MAX - promise, cell.first_index());
        }
        order.sort_by_key(|&(rank, _)| rank);
        let mut wins = !is_attacking;
        for &(_, bit) in &*order {
            if self.wins(lattice, &lattice.after(node, 1 << bit), attacker)? == is_attacking {
                wins = is_attacking;
                break;
            }
        }
        self.table[slot] = hash & !1 | u64::from(wins);
        Some(wins)
    }
}
