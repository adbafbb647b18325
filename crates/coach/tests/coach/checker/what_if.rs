//! Who wins if one side's lines that have certain cells do not count.

use std::collections::HashMap;

use super::board::Board;
use super::{Cell, Checked, UNSURE};

pub struct WhatIf {
    /// For each way that a line can go, the distance between its bits, and for each side the first
    /// cells of the lines that count.
    ways: [(usize, [u128; 2]); 4],
    connect: usize,
    /// From the centre.
    columns: Vec<u128>,
    bottom: u128,
    all: u128,
    attacker: usize,
    known: HashMap<[u128; 2], bool>,
    nodes_left: u64,
}

impl WhatIf {
    /// Whether `attacker` wins on `board`, where `side` has none of the lines with all of `cells`.
    pub fn wins(
        board: &Board,
        attacker: usize,
        (side, cells): (usize, &[Cell]),
        nodes: u64,
    ) -> Checked<bool> {
        let (width, stride) = (board.rules.columns(), board.rules.rows() + 1);
        let place = |[x, y]: Cell| (x - 1) * stride + y - 1;
        let bits = |test: &dyn Fn(Cell) -> bool| -> u128 {
            board.cells().into_iter().filter(|&cell| test(cell)).map(|cell| 1 << place(cell)).sum()
        };
        let mut ways = [1, stride - 1, stride, stride + 1].map(|distance| (distance, [0; 2]));
        for line in board.lines() {
            let way = ways.iter_mut().find(|way| way.0 == place(line[1]) - place(line[0]));
            for (owner, starts) in way.ok_or("a line has no way")?.1.iter_mut().enumerate() {
                let counts = owner != side || !cells.iter().all(|cell| line.contains(cell));
                *starts |= u128::from(counts) << place(line[0]);
            }
        }
        let mut order: Vec<usize> = (1..=width).collect();
        order.sort_by_key(|x| (2 * x).abs_diff(width + 1));
        let mut search = Self {
            ways,
            connect: board.rules.connect(),
            columns: order.iter().map(|&x| bits(&|cell| cell[0] == x)).collect(),
            bottom: bits(&|cell| cell[1] == 1),
            all: bits(&|_| true),
            attacker,
            known: HashMap::new(),
            nodes_left: nodes,
        };
        search
            .solve([0, 1].map(|owner| bits(&|cell| board.owner(cell) == Some(owner))), board.mover)
    }

    fn threats(&self, discs: [u128; 2], side: usize) -> u128 {
        let mut threats = 0;
        for (distance, starts) in self.ways {
            for gap in 0..self.connect {
                let others = (0..self.connect).filter(|&step| step != gap);
                let whole = others.fold(starts[side], |all, step| {
                    all & discs[side].unbounded_shr((step * distance) as u32)
                });
                threats |= whole.unbounded_shl((gap * distance) as u32);
            }
        }
        threats & !(discs[0] | discs[1])
    }

    fn solve(&mut self, discs: [u128; 2], mover: usize) -> Checked<bool> {
        let (open, is_attacking) =
            (((discs[0] | discs[1]) + self.bottom) & self.all, mover == self.attacker);
        if open == 0 || self.threats(discs, mover) & open != 0 {
            return Ok(open != 0 && is_attacking);
        }
        if let Some(&wins) = self.known.get(&discs) {
            return Ok(wins);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(UNSURE)?;
        let dangers = self.threats(discs, 1 - mover);
        let is_safe = |&cell: &u128| cell != 0 && dangers & (open & !cell | cell << 1) == 0;
        let after =
            |cell: u128| [0, 1].map(|side| discs[side] | if side == mover { cell } else { 0 });
        let mut choices: Vec<_> =
            self.columns.iter().map(|it| it & open).filter(is_safe).map(after).collect();
        choices.sort_by_cached_key(|&next| self.threats(next, mover).count_zeros());
        let mut wins = !is_attacking;
        for next in choices {
            if self.solve(next, 1 - mover)? == is_attacking {
                wins = is_attacking;
                break;
            }
        }
        self.known.insert(discs, wins);
        Ok(wins)
    }
}
