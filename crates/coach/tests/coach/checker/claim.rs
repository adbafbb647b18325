//! A reason as programs get it: its kind, its line and its cells.

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Column, Game, Outlook, Rules, Score};

use super::board::Board;
use super::{Cell, Checked, Finding, Scene, require};

/// The kinds that rest on what a cell or a line is needed for, which their sentences say.
const FEATURES: [&str; 7] = [
    "spoiled-threat",
    "undercut",
    "odd-threat",
    "even-threat",
    "missed-threat",
    "open-line",
    "blocked-line",
];

/// Columns count from 1.
#[derive(Clone, Debug)]
pub struct Claim {
    pub rules: Rules,
    pub before: Vec<usize>,
    pub column: usize,
    pub kind: String,
    pub line: Vec<usize>,
    pub cells: Vec<Cell>,
    pub text: String,
    /// Whether the reason rests on a proved verdict, so that it must be false of the best moves.
    pub is_proved: bool,
}

impl Claim {
    /// The error says what is wrong with the reason.
    pub fn check(&self, mut solver: Option<&mut Solver>, nodes: u64) -> Result<Finding, String> {
        let replayed = match FEATURES.contains(&&*self.kind) {
            true => Finding::Confirmed,
            false => self.replay(solver.as_deref_mut(), nodes)?,
        };
        let mut scene = Scene::of_move(self.rules, &self.before, self.column, solver, nodes)?;
        scene.line = self.line.clone();
        let read = scene.read(&self.text)?;
        require(
            scene.kind.as_deref().unwrap_or("deep") == self.kind,
            "the text is of another kind",
        )?;
        let is_marked = scene.subject.as_ref().is_none_or(|(_, cells)| *cells == self.cells);
        require(is_marked, "the text is about other cells")?;
        let is_short = self.kind != "deep" && !FEATURES.contains(&&*self.kind);
        let avoided = if self.is_proved && is_short {
            Finding::of(self.is_avoided(&mut scene))?
        } else {
            read
        };
        Ok(replayed.max(read).max(avoided))
    }

    /// A win that is allowed must be one that the best move puts off.
    fn is_avoided(&self, scene: &mut Scene<'_>) -> Checked {
        let (played, best) = (scene.played()?, scene.best()?);
        let is_as_quick = matches!(best, Outlook::Loss(moves) if 2 * moves - 1 <= self.line.len());
        require(played != best && !is_as_quick, "the best move has the same fault")
    }

    fn replay(&self, solver: Option<&mut Solver>, nodes: u64) -> Checked<Finding> {
        let before = Board::new(self.rules).after(&self.before)?;
        let after = before.after(&[self.column])?;
        let is_missed = matches!(&*self.kind, "missed-win" | "missed-attack" | "missed-trap");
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
        if !matches!(
            &*self.kind,
            "missed-win" | "missed-block" | "under-threat" | "missed-attack" | "missed-trap"
        ) {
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
            "missed-trap" => require(line[0] != self.column, "it was played"),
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
            "zugzwang" | "missed-trap" => solver.reaches(&game, Score::new(1), &budget),
            _ => solver.reaches(&game, Score::new(spare as i16), &budget),
        };
        match agrees {
            Err(SolverError::Stopped { .. }) => Ok(Finding::Replayed),
            agrees => require(agrees.unwrap_or(false), "the solver disagrees")
                .map(|()| Finding::Confirmed),
        }
    }
}
