//! Why a move is bad, as data that can be replayed and checked.

mod text;

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, ColumnSet, Game, Outlook, Seat};

use crate::tactics::{self, Finish, Tactic};
use crate::trial_grid::TrialGrid;
use crate::{Kind, Ruling, Square, Worth, in_time, most_central};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: Kind,
    /// It starts with the reply to the move. For a missed chance, it starts in the move's place.
    pub line: Vec<Column>,
    /// The winning cells that the reason is about.
    pub cells: Vec<Square>,
    /// The moves that avoid it.
    pub better: ColumnSet,
    /// Who made the move, and where.
    pub seat: Seat,
    pub column: Column,
    /// How the line ends, if in a win.
    finish: Option<Finish>,
    ruling: Option<Ruling>,
    /// How many possible lines the move takes part in, and the most that a better one does.
    reach: (usize, usize),
}

impl Reason {
    /// Why playing `column` in `before` is bad, if it is. Without a `ruling`, only short reasons
    /// are found. A deep reason has no line until [`Self::find_line`] gives it one.
    pub fn of(before: &Game, column: Column, ruling: Option<Ruling>) -> Option<Self> {
        before.landing(column).ok()?;
        let mut grid = TrialGrid::of_live(before)?;
        let (seat, wins) = (grid.mover(), grid.wins(grid.mover()));
        let is_open = |&each: &Column| before.landing(each).is_ok();
        let better: ColumnSet =
            ruling.iter().flat_map(|it| it.best_columns.iter()).filter(is_open).collect();
        let reach = (
            reach(before, column),
            better.iter().map(|each| reach(before, each)).max().unwrap_or(0),
        );
        let (kind, line, cells) = (Kind::Deep, Vec::new(), Vec::new());
        let deep = Self { kind, line, cells, better, seat, column, finish: None, ruling, reach };
        if let Some(win) = most_central(before, wins) {
            let (line, cells) = (vec![win], vec![grid.landing(win)]);
            let missed = Self { kind: Kind::MissedWin, line, cells, better: wins, ..deep };
            return (!wins.contains(column)).then_some(missed);
        }
        if deep.verdict() == Some(Verdict::Best) {
            return None;
        }
        let short = deep.allowed_win(before, &mut grid).or_else(|| deep.missed_attack(&mut grid));
        short.or_else(|| (deep.verdict() >= Some(Verdict::Mistake)).then_some(deep))
    }

    /// Why `column` loses at once, if it does and another move would not.
    pub fn of_loss_at_once(before: &Game, column: Column) -> Option<Self> {
        let grid = TrialGrid::of_live(before)?;
        let has_way_out = !grid.safe_columns().is_empty() || !grid.wins(grid.mover()).is_empty();
        before.landing(column).ok().filter(|_| has_way_out)?;
        tactics::loss_at_once(&grid, column).and_then(|_| Self::of(before, column, None))
    }

    /// Gives a proved deep reason its line of perfect play, if the budget allows.
    pub fn find_line(
        &mut self,
        before: &Game,
        solver: &mut Solver,
        budget: &Budget<'_>,
    ) -> Result<(), SolverError> {
        if self.kind != Kind::Deep || !self.is_proved() {
            return Ok(());
        }
        let mut game = before.after(self.column)?;
        self.line = in_time(solver.best_line(&game, budget))?.unwrap_or_default();
        self.line.iter().try_for_each(|&column| game.play(column).map(drop))?;
        self.finish = Finish::of_game(&game);
        self.cells = self.finish.iter().flat_map(|finish| finish.cells.clone()).collect();
        Ok(())
    }

    /// Whose winning cells the reason is about.
    pub fn owner(&self) -> Seat {
        self.finish.as_ref().map_or(self.seat, |finish| finish.winner)
    }

    /// The moves of the line that make the winning cells, as far as no other could be played.
    pub fn preparation(&self) -> &[Column] {
        let forced = match self.kind {
            Kind::Deep => 0,
            Kind::Zugzwang | Kind::HighStack | Kind::Trap => 1,
            _ => self.line.len().saturating_sub(2),
        };
        &self.line[..forced]
    }

    /// The fork, the stack or the forcing run that a missed attack is.
    pub(crate) fn attack(&self) -> Kind {
        self.finish.as_ref().filter(|_| self.moves() == 2).map_or(Kind::ForcingRun, |it| it.kind)
    }

    /// How many moves the winner makes in the line.
    pub(crate) fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    fn verdict(&self) -> Option<Verdict> {
        self.ruling.map(|ruling| ruling.verdict)
    }

    fn is_proved(&self) -> bool {
        self.ruling.is_some_and(|ruling| ruling.is_proved())
    }

    fn with(&self, kind: Kind, tactic: Tactic, better: ColumnSet) -> Self {
        let Tactic { line, finish, .. } = tactic;
        Self { kind, line, cells: finish.cells.clone(), better, finish: Some(finish), ..*self }
    }

    /// A win for the opponent is a reason only if another move would have avoided it.
    fn allowed_win(&self, before: &Game, grid: &mut TrialGrid) -> Option<Self> {
        let lasts = |worth: Worth| match worth.score()?.outlook(before) {
            Outlook::Loss(moves) => Some(moves),
            Outlook::Draw | Outlook::Win(_) => Some(usize::MAX),
        };
        let is_quick = |tactic: &Tactic| tactic.kind.loses_at_once() || tactic.kind.is_forcing();
        let tactic = tactics::allowed_by(grid, self.column);
        if let Some((played, best)) =
            self.ruling.and_then(|it| lasts(it.played).zip(lasts(it.best)))
        {
            let proved = || {
                (played < usize::MAX)
                    .then(|| grid.trying(self.column, |grid| tactics::proved_win(grid, played)))?
            };
            let tactic = tactic
                .filter(|tactic| is_quick(tactic) || tactic.moves() < best)
                .or_else(proved)?;
            return Some(self.with(tactic.kind, tactic, self.better));
        }
        let tactic = tactic?;
        // How long each other move holds out, as far as short wins show.
        let lasts =
            |other| (other, tactics::allowed_by(grid, other).map_or(usize::MAX, |win| win.moves()));
        let others: Vec<_> = before.legal_columns().iter().map(lasts).collect();
        let longest = others.iter().map(|&(_, moves)| moves).max()?;
        let holding =
            others.iter().filter(|&&(_, moves)| moves == longest).map(|&(other, _)| other);
        let favoured: ColumnSet =
            holding.clone().filter(|&other| self.better.contains(other)).collect();
        let better = if favoured.is_empty() { holding.collect() } else { favoured };
        (longest == usize::MAX || is_quick(&tactic) && longest > tactic.moves())
            .then(|| self.with(tactic.kind, tactic, better))
    }

    fn missed_attack(&self, grid: &mut TrialGrid) -> Option<Self> {
        let tactic = tactics::forcing_win(grid, &grid.open_columns())?;
        // A move that still wins has missed only what is plain to see.
        let still_wins = self.ruling.is_some_and(|ruling| ruling.verdict < Verdict::Mistake);
        if still_wins && tactic.moves() > 2 || tactics::any_win(grid, &[self.column]).is_some() {
            return None;
        }
        let better = ColumnSet::from_iter([tactic.line[0]]);
        Some(self.with(Kind::MissedAttack, tactic, better))
    }
}

/// How many of the mover's possible lines a disc in `column` would take part in.
fn reach(game: &Game, column: Column) -> usize {
    let lengths = 1..=game.rules().connect();
    game.move_value(column).map_or(0, |value| lengths.map(|length| value.made(length)).sum())
}
