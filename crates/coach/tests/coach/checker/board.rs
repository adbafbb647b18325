//! A plain board, on which claims are tried move by move.

use connect4_engine::Rules;

use super::{Cell, Checked, require};

#[derive(Clone)]
pub struct Board {
    pub rules: Rules,
    pub moves: Vec<usize>,
    /// For each column, its discs from the bottom: 0 or 1.
    stacks: Vec<Vec<usize>>,
    pub mover: usize,
    pub is_won: bool,
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        let stacks = vec![Vec::new(); rules.columns()];
        Self { rules, moves: Vec::new(), stacks, mover: 0, is_won: false }
    }

    pub fn after(&self, moves: &[usize]) -> Checked<Self> {
        let mut board = self.clone();
        for &column in moves {
            require(!board.is_won, "the line goes on after a win")?;
            let cell = board.playable().into_iter().find(|cell| cell[0] == column);
            board.is_won = board.is_threat(board.mover, cell.ok_or("a move is not legal")?);
            board.stacks[column - 1].push(board.mover);
            board.moves.push(column);
            board.mover = 1 - board.mover;
        }
        Ok(board)
    }

    pub fn playable(&self) -> Vec<Cell> {
        let tops =
            self.stacks.iter().enumerate().map(|(index, stack)| [index + 1, stack.len() + 1]);
        tops.filter(|cell| cell[1] <= self.rules.rows()).collect()
    }

    pub fn disc(&self, column: isize, row: isize) -> Option<usize> {
        let stack = self.stacks.get(usize::try_from(column - 1).ok()?)?;
        stack.get(usize::try_from(row - 1).ok()?).copied()
    }

    pub fn is_threat(&self, side: usize, [column, row]: Cell) -> bool {
        let is_inside = row <= self.rules.rows() && column <= self.rules.columns();
        let (column, row) = (column as isize, row as isize);
        let run = |x: isize, y: isize| {
            (1..)
                .take_while(|step| self.disc(column + x * step, row + y * step) == Some(side))
                .count()
        };
        let completes =
            |(x, y): (isize, isize)| 1 + run(x, y) + run(-x, -y) >= self.rules.connect();
        is_inside
            && self.disc(column, row).is_none()
            && [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(completes)
    }

    pub fn open_wins(&self, side: usize) -> Vec<Cell> {
        self.playable().into_iter().filter(|&cell| self.is_threat(side, cell)).collect()
    }

    pub fn has_safe_move(&self) -> bool {
        !self.safe_positions().is_empty()
    }

    /// The mover faces two wins, and has none.
    pub fn is_fork(&self, cells: &[Cell]) -> bool {
        cells.len() >= 2
            && cells == self.open_wins(1 - self.mover)
            && self.open_wins(self.mover).is_empty()
    }

    pub fn has_stack(&self, cells: &[Cell]) -> bool {
        let are_threats = cells.iter().all(|&cell| self.is_threat(1 - self.mover, cell));
        are_threats && matches!(cells, [lower, upper] if *upper == [lower[0], lower[1] + 1])
    }

    pub fn is_open_stack(&self, cells: &[Cell]) -> bool {
        self.has_stack(cells)
            && self.open_wins(1 - self.mover) == cells[..1]
            && self.open_wins(self.mover).is_empty()
    }

    /// Whether the mover wins within so many moves, by trying everything.
    pub fn wins_within(&self, moves: usize) -> bool {
        let holds = |next: &Self| {
            let replies = next.playable();
            let fails = |cell: &Cell| {
                next.after(&[cell[0]]).is_ok_and(|it| !it.is_won && it.wins_within(moves - 1))
            };
            !replies.is_empty() && replies.iter().all(fails)
        };
        !self.open_wins(self.mover).is_empty()
            || moves > 1
                && self
                    .playable()
                    .iter()
                    .any(|cell| self.after(&[cell[0]]).is_ok_and(|next| holds(&next)))
    }

    pub fn columns(&self) -> Vec<usize> {
        self.playable().iter().map(|cell| cell[0]).collect()
    }

    pub fn landing(&self, column: usize) -> Checked<Cell> {
        self.playable().into_iter().find(|cell| cell[0] == column).ok_or("the column is full")
    }

    pub fn owner(&self, [column, row]: Cell) -> Option<usize> {
        self.disc(column as isize, row as isize)
    }

    pub fn cells(&self) -> Vec<Cell> {
        let rows = self.rules.rows();
        (1..=self.rules.columns()).flat_map(|x| (1..=rows).map(move |y| [x, y])).collect()
    }

    pub fn threats(&self, side: usize) -> Vec<Cell> {
        self.cells().into_iter().filter(|&cell| self.is_threat(side, cell)).collect()
    }

    /// Every line of the board, from the left or from the bottom.
    pub fn lines(&self) -> Vec<Vec<Cell>> {
        let cells = self.cells();
        let line = |[x, y]: Cell, (right, up): (usize, isize)| {
            let cell =
                |step: usize| Some([x + right * step, y.checked_add_signed(up * step as isize)?]);
            (0..self.rules.connect())
                .map(|step| cell(step).filter(|it| cells.contains(it)))
                .collect::<Option<Vec<_>>>()
        };
        let from = |&cell: &Cell| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| line(cell, way));
        cells.iter().flat_map(from).flatten().collect()
    }

    /// How many lines without a disc of the opponent's pass through the mover's cell in `column`.
    pub fn reach(&self, column: usize) -> usize {
        let is_possible = |line: &&Vec<Cell>| {
            self.landing(column).is_ok_and(|cell| line.contains(&cell))
                && line.iter().all(|&cell| self.owner(cell) != Some(1 - self.mover))
        };
        self.lines().iter().filter(is_possible).count()
    }

    /// The positions after the moves that leave the opponent no win at once.
    pub fn safe_positions(&self) -> Vec<Self> {
        let all = self.columns().into_iter().flat_map(|column| self.after(&[column]));
        all.filter(|next| next.is_won || next.open_wins(next.mover).is_empty()).collect()
    }

    /// The position after `attacks`, each but the last of which leaves the opponent one block.
    pub fn after_run(&self, attacks: &[usize]) -> Checked<Self> {
        let next = self.after(&attacks[..1])?;
        match (&attacks[1..], &next.open_wins(self.mover)[..]) {
            ([], _) => Ok(next),
            (rest, [only]) if next.open_wins(next.mover).is_empty() => {
                next.after(&[only[0]])?.after_run(rest)
            }
            _ => Err("an answer is not forced"),
        }
    }

    /// Whether `column` starts a run of threats that wins within so many moves.
    pub fn starts_run(&self, column: usize, moves: usize) -> bool {
        let Ok(next) = self.after(&[column]) else { return false };
        if next.is_won || moves < 2 || !next.open_wins(next.mover).is_empty() {
            return next.is_won;
        }
        match next.open_wins(self.mover)[..] {
            [] => false,
            [only] => next.after(&[only[0]]).is_ok_and(|it| it.has_run(moves - 1)),
            _ => true,
        }
    }

    pub fn has_run(&self, moves: usize) -> bool {
        self.columns().into_iter().any(|column| self.starts_run(column, moves))
    }

    /// Whether `column` makes "a fork" or "a stack" that wins, or starts "a forcing run".
    pub fn makes(&self, column: usize, attack: &str) -> bool {
        let Ok(next) = self.after(&[column]) else { return false };
        let open = next.open_wins(self.mover);
        match (attack, &open[..]) {
            ("a fork", _) => next.is_fork(&open),
            ("a stack", &[[x, y]]) => next.is_open_stack(&[[x, y], [x, y + 1]]),
            ("a forcing run", _) => self.starts_run(column, usize::MAX),
            _ => false,
        }
    }

    /// Whether the mover's `column` lets the opponent make that.
    pub fn allows(&self, column: usize, attack: &str) -> bool {
        self.after(&[column]).is_ok_and(|next| {
            next.open_wins(next.mover).is_empty()
                && next.columns().into_iter().any(|it| next.makes(it, attack))
        })
    }

    /// Whether `side` gets a threat in `cell` that cannot be played yet, within so many moves, or
    /// else wins.
    pub fn forces(&self, side: usize, cell: Cell, moves: usize) -> bool {
        if !self.open_wins(self.mover).is_empty() || self.playable().is_empty() {
            return self.mover == side && !self.playable().is_empty();
        }
        if self.mover == side {
            return moves > 0
                && self.safe_positions().iter().any(|it| it.forces(side, cell, moves - 1));
        }
        let is_ahead = self.owner(cell).is_none() && !self.playable().contains(&cell);
        is_ahead
            && (self.is_threat(side, cell)
                || moves > 0 && self.safe_positions().iter().all(|it| it.forces(side, cell, moves)))
    }

    /// Whether the side that has just moved wins by nothing but blocks and discs in `column`.
    pub fn is_lost_to_filling(&self, column: usize) -> bool {
        let fills = |next: &Self| {
            let block = next.open_wins(self.mover).first().map(|cell| cell[0]);
            !next.is_won
                && next
                    .after(&[block.unwrap_or(column)])
                    .is_ok_and(|it| it.is_lost_to_filling(column))
        };
        !self.playable().is_empty() && self.safe_positions().iter().all(fills)
    }
}
