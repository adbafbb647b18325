//! Replays a reason on a grid of its own, with nothing of the coach's. The benchmark uses it too.

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Column, Game, Rules, Score};

/// A column and a row, from 1.
pub type Cell = [usize; 2];

/// A reason as it is printed. Columns count from 1.
#[derive(Clone, Debug)]
pub struct Claim {
    pub rules: Rules,
    pub before: Vec<usize>,
    pub column: usize,
    pub kind: String,
    pub line: Vec<usize>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Confirmed,
    /// The replay holds, and the solver could not tell in time.
    Replayed,
}

type Checked<T = ()> = Result<T, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[derive(Clone)]
struct Board {
    rules: Rules,
    /// For each column, its discs from the bottom: 0 or 1.
    stacks: Vec<Vec<usize>>,
    mover: usize,
    is_won: bool,
}

impl Board {
    fn after(&self, moves: &[usize]) -> Checked<Self> {
        let mut board = self.clone();
        for &column in moves {
            require(!board.is_won, "the line goes on after a win")?;
            let cell = board.playable().into_iter().find(|cell| cell[0] == column);
            board.is_won = board.is_threat(board.mover, cell.ok_or("a move is not legal")?);
            board.stacks[column - 1].push(board.mover);
            board.mover = 1 - board.mover;
        }
        Ok(board)
    }

    fn playable(&self) -> Vec<Cell> {
        let tops =
            self.stacks.iter().enumerate().map(|(index, stack)| [index + 1, stack.len() + 1]);
        tops.filter(|cell| cell[1] <= self.rules.rows()).collect()
    }

    fn disc(&self, column: isize, row: isize) -> Option<usize> {
        let stack = self.stacks.get(usize::try_from(column - 1).ok()?)?;
        stack.get(usize::try_from(row - 1).ok()?).copied()
    }

    fn is_threat(&self, side: usize, [column, row]: Cell) -> bool {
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

    fn open_wins(&self, side: usize) -> Vec<Cell> {
        self.playable().into_iter().filter(|&cell| self.is_threat(side, cell)).collect()
    }

    fn has_safe_move(&self) -> bool {
        let is_safe = |cell: &Cell| {
            self.after(&[cell[0]])
                .is_ok_and(|next| next.is_won || next.open_wins(next.mover).is_empty())
        };
        self.playable().iter().any(is_safe)
    }

    /// The mover faces two wins, and has none.
    fn is_fork(&self, cells: &[Cell]) -> bool {
        cells.len() >= 2
            && cells == self.open_wins(1 - self.mover)
            && self.open_wins(self.mover).is_empty()
    }

    fn has_stack(&self, cells: &[Cell]) -> bool {
        let are_threats = cells.iter().all(|&cell| self.is_threat(1 - self.mover, cell));
        are_threats && matches!(cells, [lower, upper] if *upper == [lower[0], lower[1] + 1])
    }

    fn is_open_stack(&self, cells: &[Cell]) -> bool {
        self.has_stack(cells)
            && self.open_wins(1 - self.mover) == cells[..1]
            && self.open_wins(self.mover).is_empty()
    }

    /// Whether the mover wins within so many moves, by trying everything.
    fn wins_within(&self, moves: usize) -> bool {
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
}

impl Claim {
    /// The error says what is wrong with the reason.
    pub fn check(&self, solver: Option<&mut Solver>, nodes: u64) -> Checked<Finding> {
        let stacks = vec![Vec::new(); self.rules.columns()];
        let before =
            Board { rules: self.rules, stacks, mover: 0, is_won: false }.after(&self.before)?;
        let after = before.after(&[self.column])?;
        let is_missed = matches!(&*self.kind, "missed-win" | "missed-attack");
        require(!after.is_won, "the move wins")?;
        require(
            before.open_wins(before.mover).is_empty() || self.kind == "missed-win",
            "a win was missed",
        )?;
        if self.kind == "deep" && self.line.is_empty() {
            return require(self.cells.is_empty(), "there are cells without a line")
                .map(|()| Finding::Replayed);
        }
        let start = if is_missed { &before } else { &after };
        let end = start.after(&self.line)?;
        let is_win = end.is_won && self.line.len() % 2 == 1;
        require(
            is_win || self.kind == "deep" && !end.is_won && end.playable().is_empty(),
            "the line ends otherwise",
        )?;
        if is_win {
            let last_turn = start.after(&self.line[..self.line.len() - 1])?;
            let is_about = |cell: &Cell| {
                self.cells.contains(cell) && cell[0] == self.line[self.line.len() - 1]
            };
            require(
                self.kind == "deep" || last_turn.playable().iter().any(is_about),
                "the win is in another cell",
            )?;
        }
        self.check_kind(&before, start)?;
        solver.map_or(Ok(Finding::Replayed), |solver| self.ask(solver, is_missed, is_win, nodes))
    }

    fn check_kind(&self, before: &Board, start: &Board) -> Checked {
        let (line, cells, opponent) = (&self.line[..], &self.cells[..], 1 - before.mover);
        let first = start.after(&line[..1])?;
        // The loser's last turn, in a line of more than one move.
        let last_try = start.after(&line[..line.len().saturating_sub(2)])?;
        let open = before.open_wins(opponent);
        let is_run = || -> Checked {
            for turn in (1..line.len().saturating_sub(2)).step_by(2) {
                let board = start.after(&line[..turn])?;
                let is_forced =
                    matches!(board.open_wins(start.mover)[..], [only] if only[0] == line[turn]);
                require(
                    is_forced && board.open_wins(board.mover).is_empty(),
                    "an answer is not forced",
                )?;
            }
            require(
                last_try.is_fork(cells) || last_try.is_open_stack(cells),
                "the run has no fork or stack",
            )
        };
        if !matches!(&*self.kind, "missed-win" | "missed-block" | "under-threat" | "missed-attack")
        {
            require(start.open_wins(opponent).is_empty(), "the move loses at once")?;
        }
        match &*self.kind {
            "missed-win" => require(line.len() == 1 && cells.len() == 1, "it is no win in one"),
            "missed-block" => {
                require(open == cells && before.has_safe_move(), "there was no such block")
            }
            "under-threat" => {
                let is_beneath = matches!(cells, &[[column, row]] if before.playable().contains(&[column, row - 1]));
                require(
                    is_beneath && cells[0][0] == self.column && open.is_empty(),
                    "it is not beneath",
                )?;
                require(before.has_safe_move(), "there was no other move")
            }
            "fork" => require(line.len() == 3 && first.is_fork(cells), "it is no fork"),
            "stack" => require(line.len() == 3 && first.is_open_stack(cells), "it is no stack"),
            "forcing-run" => require(line.len() > 3 && !start.wins_within(2), "it is no run")
                .and_then(|()| is_run()),
            "missed-attack" => require(line.len() >= 3 && line[0] != self.column, "it was played")
                .and_then(|()| is_run()),
            "high-stack" => {
                require(first.has_stack(cells) && !start.wins_within(2), "it is no stack")
            }
            "trap" => require(line.len() <= 7, "it is too long for a trap"),
            "zugzwang" => {
                let is_quiet = last_try.open_wins(opponent).is_empty();
                require(is_quiet && !last_try.has_safe_move(), "a safe move was left")
            }
            "deep" => require(!start.wins_within(2), "there is a short reason"),
            _ => Err("the kind is unknown"),
        }
    }

    /// A short reason's win must come no later than its line says. A deep line must be exact.
    fn ask(
        &self,
        solver: &mut Solver,
        is_missed: bool,
        is_win: bool,
        nodes: u64,
    ) -> Checked<Finding> {
        let moves = self.before.iter().chain((!is_missed).then_some(&self.column));
        let game =
            Game::from_moves(self.rules, moves.filter_map(|&number| Column::from_number(number)));
        let game = game.map_err(|_| "the engine refuses the moves")?;
        let spare = (self.rules.cells() + 2 - game.ply() - self.line.len()) / 2;
        let budget = Budget::new().with_nodes(nodes);
        let agrees = match &*self.kind {
            "deep" => solver
                .solve(&game, &budget)
                .map(|score| score.value() == if is_win { spare as i16 } else { 0 }),
            "zugzwang" => solver.reaches(&game, Score::new(1), &budget),
            _ => solver.reaches(&game, Score::new(spare as i16), &budget),
        };
        match agrees {
            Err(SolverError::Stopped { .. }) => Ok(Finding::Replayed),
            agrees => require(agrees.unwrap_or(false), "the solver disagrees")
                .map(|()| Finding::Confirmed),
        }
    }
}
