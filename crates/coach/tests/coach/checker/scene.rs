//! What a text is about, and what the solver knows of it.

use std::collections::HashMap;

use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, Game, Outlook, Rules};

use super::board::Board;
use super::grammar::{PATTERNS, Part};
use super::{Cell, Checked, Finding, UNSURE, require};

pub struct Scene<'s> {
    solver: Option<&'s mut Solver>,
    pub(super) nodes: u64,
    /// The game as it was really played, and how many of its moves were given.
    pub(super) game: Board,
    pub given: usize,
    /// The word for how the game ended, and who won, where the board does not say.
    pub ending: (String, Option<usize>),
    /// The move that is spoken of.
    pub(super) before: Board,
    pub(super) column: usize,
    /// The line of its reason, and those of a game's moves by their index.
    pub line: Vec<usize>,
    pub lines: HashMap<usize, Vec<usize>>,
    /// The kind of reason, the reply, and the side's cells that the text has last spoken of.
    pub(super) kind: Option<String>,
    pub(super) reply: Option<usize>,
    pub subject: Option<(usize, Vec<Cell>)>,
    pub sentences: usize,
}

impl<'s> Scene<'s> {
    pub fn of_game(
        rules: Rules,
        moves: &[usize],
        solver: Option<&'s mut Solver>,
        nodes: u64,
    ) -> Checked<Self> {
        let game = Board::new(rules).after(moves)?;
        Ok(Self {
            solver,
            nodes,
            given: 0,
            ending: ("unfinished".into(), None),
            before: game.clone(),
            column: 0,
            line: Vec::new(),
            lines: HashMap::new(),
            kind: None,
            reply: None,
            subject: None,
            sentences: 0,
            game,
        })
    }

    pub fn of_move(
        rules: Rules,
        before: &[usize],
        column: usize,
        solver: Option<&'s mut Solver>,
        nodes: u64,
    ) -> Checked<Self> {
        let mut scene = Self::of_game(rules, &[before, &[column]].concat(), solver, nodes)?;
        scene.turn_to(before.len()).map(|()| scene)
    }

    /// Speaks of the game's move with this index from now on.
    pub fn turn_to(&mut self, index: usize) -> Checked {
        self.column = *self.game.moves.get(index).ok_or("there is no such move")?;
        self.before = self.at(index)?;
        self.line = self.lines.get(&index).cloned().unwrap_or_default();
        (self.kind, self.reply, self.subject) = (None, None, None);
        Ok(())
    }

    /// Tests every sentence. The error quotes the first that is false or unknown.
    pub fn read(&mut self, text: &str) -> Result<Finding, String> {
        let (mut rest, mut finding) = (text, Finding::Confirmed);
        while !rest.is_empty() {
            let matches = PATTERNS.iter().filter_map(|it| Some((it, it.regex.captures(rest)?)));
            let (pattern, found) = matches
                .max_by_key(|(_, found)| found[0].len())
                .ok_or_else(|| format!("the sentence is unknown: {rest}"))?;
            let mut parts = Vec::new();
            for (index, &gap) in pattern.gaps.iter().enumerate() {
                let part = Part(found.get(index + 1).map_or("", |it| it.as_str()));
                match (gap, part.side() == self.before.mover) {
                    ("M", true) | ("O", false) => {}
                    ("M" | "O", _) => return Err(format!("it is the other player: {}", &found[0])),
                    _ => parts.push(part),
                }
            }
            let tested = Finding::of((pattern.test)(self, &parts));
            finding = finding.max(tested.map_err(|fault| format!("{fault}: {}", &found[0]))?);
            self.sentences += found[0].matches('.').count();
            rest = &rest[found[0].len()..];
        }
        Ok(finding)
    }

    /// The game after so many moves.
    pub(super) fn at(&self, ply: usize) -> Checked<Board> {
        Board::new(self.game.rules).after(self.game.moves.get(..ply).ok_or("the game is shorter")?)
    }

    pub(super) fn after(&self) -> Checked<Board> {
        self.before.after(&[self.column])
    }

    /// Notes what the sentence is about, for those that follow.
    pub(super) fn speak_of(&mut self, kind: &str, side: usize, cells: Vec<Cell>) {
        (self.kind, self.subject) = (Some(kind.into()), Some((side, cells)));
    }

    /// What playing `column` on `board` leads to, for its mover.
    pub(super) fn worth(&mut self, board: &Board, column: usize) -> Checked<Outlook> {
        let next = board.after(&[column])?;
        Ok(match self.outlook(&next)? {
            Outlook::Win(moves) => Outlook::Loss(moves),
            Outlook::Draw => Outlook::Draw,
            Outlook::Loss(moves) => Outlook::Win(moves + 1),
        })
    }

    /// For the mover. A game that is won is a loss in no moves.
    pub(super) fn outlook(&mut self, board: &Board) -> Checked<Outlook> {
        if board.is_won || board.playable().is_empty() {
            return Ok(if board.is_won { Outlook::Loss(0) } else { Outlook::Draw });
        }
        let moves = board.moves.iter().filter_map(|&number| Column::from_number(number));
        let game =
            Game::from_moves(board.rules, moves).map_err(|_| "the engine refuses the moves")?;
        let solver = self.solver.as_mut().ok_or(UNSURE)?;
        let score = solver.solve(&game, &Budget::new().with_nodes(self.nodes));
        Ok(score.map_err(|_| UNSURE)?.outlook(&game))
    }

    pub(super) fn played(&mut self) -> Checked<Outlook> {
        self.worth(&self.before.clone(), self.column)
    }

    pub(super) fn best(&mut self) -> Checked<Outlook> {
        self.outlook(&self.before.clone())
    }

    pub(super) fn best_columns(&mut self) -> Checked<Vec<usize>> {
        let best = self.best()?;
        self.columns_where(|worth| worth == best)
    }

    /// The moves that could have been played instead, by what they lead to.
    pub(super) fn columns_where(&mut self, test: impl Fn(Outlook) -> bool) -> Checked<Vec<usize>> {
        let (before, mut columns) = (self.before.clone(), Vec::new());
        for column in before.columns() {
            columns.extend(test(self.worth(&before, column)?).then_some(column));
        }
        Ok(columns)
    }

    /// The opponent's `reply` must keep the outcome that the move leaves.
    pub(super) fn require_sound(&mut self, reply: usize) -> Checked {
        self.reply = Some(reply);
        let worth = self.worth(&self.after()?, reply)?;
        require(sign(worth) == -sign(self.played()?), "the reply gives the outcome away")
    }
}

/// 1 for a win, 0 for a draw and -1 for a loss.
pub(super) fn sign(outlook: Outlook) -> i8 {
    match outlook {
        Outlook::Win(_) => 1,
        Outlook::Draw => 0,
        Outlook::Loss(_) => -1,
    }
}
