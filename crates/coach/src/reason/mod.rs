//! Why a move is bad, as data that can be replayed and checked.

mod deepen;
mod showing;
mod text;

use connect4_engine::solver::Verdict;
use connect4_engine::{Column, ColumnSet, Game, Outlook, Seat};

use crate::tactics::{self, Finish, Tactic};
use crate::trial_grid::TrialGrid;
use crate::{Kind, Ruling, Square, Worth, most_central};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: Kind,
    /// It starts with the reply to the move. For a missed chance, it starts in the move's place.
    pub line: Vec<Column>,
    /// The threats that the reason is about, or the cells of its line.
    pub cells: Vec<Square>,
    /// The moves that avoid it.
    pub better: ColumnSet,
    /// Who made the move, and where.
    pub seat: Seat,
    pub column: Column,
    /// Whose the cells are.
    owner: Seat,
    before: Game,
    /// The best reply of a deep reason, which is known sooner than its line.
    reply: Option<Column>,
    /// How many moves the owner makes, up to the win or the threat.
    moves: usize,
    /// How the line ends, if in a win.
    finish: Option<Finish>,
    ruling: Option<Ruling>,
}

impl Reason {
    /// Why playing `column` in `before` is bad, if it is. The reason is short, or else deep until
    /// [`Self::deepen`] looks further. Without a `ruling`, only short reasons are found.
    pub fn of(before: &Game, column: Column, ruling: Option<Ruling>) -> Option<Self> {
        before.landing(column).ok()?;
        let mut grid = TrialGrid::of_live(before)?;
        let (deep, wins) = (Self::deep(before, column, ruling), grid.wins(grid.mover()));
        if let Some(win) = most_central(before, wins) {
            let (line, cells) = (vec![win], vec![grid.landing(win)]);
            let missed =
                Self { kind: Kind::MissedWin, line, cells, better: wins, moves: 1, ..deep };
            return (!wins.contains(column)).then_some(missed);
        }
        if deep.verdict() == Some(Verdict::Best) {
            return None;
        }
        let short = deep.allowed_win(&mut grid).or_else(|| deep.missed_attack(&mut grid));
        short.or_else(|| (deep.verdict() >= Some(Verdict::Mistake)).then_some(deep))
    }

    /// Why `column` loses at once, if it does and another move would not.
    pub fn of_loss_at_once(before: &Game, column: Column) -> Option<Self> {
        let grid = TrialGrid::of_live(before)?;
        let has_way_out = !grid.safe_columns().is_empty() || !grid.wins(grid.mover()).is_empty();
        before.landing(column).ok().filter(|_| has_way_out)?;
        tactics::loss_at_once(&grid, column).and_then(|_| Self::of(before, column, None))
    }

    /// No more than what the ruling says of the move.
    pub(crate) fn deep(before: &Game, column: Column, ruling: Option<Ruling>) -> Self {
        let better = ruling.iter().flat_map(|it| it.best_columns.iter());
        Self {
            kind: Kind::Deep,
            line: Vec::new(),
            cells: Vec::new(),
            better: better.filter(|&each| before.landing(each).is_ok()).collect(),
            seat: before.to_move(),
            column,
            owner: before.to_move(),
            before: before.clone(),
            reply: None,
            moves: 0,
            finish: None,
            ruling,
        }
    }

    /// What the move leads to, whatever else it passes over: a short win, or else a deep reason.
    pub(crate) fn consequence(&self) -> Self {
        // Beside a missed chance, the count of lines is not why the move is bad.
        let deep =
            Self { better: ColumnSet::EMPTY, ..Self::deep(&self.before, self.column, self.ruling) };
        let allowed =
            TrialGrid::of_live(&self.before).and_then(|mut grid| deep.allowed_win(&mut grid));
        allowed.unwrap_or(deep)
    }

    /// The same, but by way of the moves that really followed, if those win as quickly by threats.
    pub(crate) fn along(self, played: &[Column]) -> Self {
        let after = self.before.after(self.column).ok().filter(|_| self.kind.is_forcing());
        let grid = after.as_ref().and_then(TrialGrid::of_live);
        match grid.and_then(|grid| tactics::forcing_win_along(&grid, played)) {
            Some(real) if real.moves() <= self.moves => self.with(real.kind, real, self.better),
            _ => self,
        }
    }

    /// Whose threats, or whose line, the reason is about.
    pub fn owner(&self) -> Seat {
        self.owner
    }

    /// The opponent's answer that the reason counts on.
    pub(crate) fn reply(&self) -> Option<Column> {
        self.line.first().copied().or(self.reply).filter(|_| !self.kind.is_missed_chance())
    }

    /// The position from which the mover can try to hold out against what the move allowed.
    pub fn refutation(&self) -> Option<Game> {
        let after =
            self.before.after(self.column).ok().filter(|_| !self.kind.is_missed_chance())?;
        let game = self.reply().map_or(Ok(after.clone()), |reply| after.after(reply)).ok()?;
        (!game.is_over()).then_some(game)
    }

    /// The fork, the stack or the forcing run that a missed attack is.
    pub(crate) fn attack(&self) -> Kind {
        self.finish.as_ref().filter(|_| self.moves == 2).map_or(Kind::ForcingRun, |it| it.kind)
    }

    pub(crate) fn moves(&self) -> usize {
        self.moves
    }

    fn verdict(&self) -> Option<Verdict> {
        self.ruling.map(|ruling| ruling.verdict)
    }

    /// What is proved of the move and of the best one, for the mover.
    pub(crate) fn outlooks(&self) -> Option<(Outlook, Outlook)> {
        let outlook = |worth: Worth| Some(worth.score()?.outlook(&self.before));
        self.ruling.and_then(|ruling| outlook(ruling.played).zip(outlook(ruling.best)))
    }

    fn with(&self, kind: Kind, tactic: Tactic, better: ColumnSet) -> Self {
        let moves = tactic.moves();
        let Tactic { line, finish, .. } = tactic;
        let (cells, owner) = (finish.cells.clone(), finish.winner);
        Self { kind, line, cells, better, owner, moves, finish: Some(finish), ..self.clone() }
    }

    /// A win for the opponent is a reason only if another move would have avoided it.
    fn allowed_win(&self, grid: &mut TrialGrid) -> Option<Self> {
        let lasts = |outlook| if let Outlook::Loss(moves) = outlook { moves } else { usize::MAX };
        let tactic = tactics::allowed_by(grid, self.column);
        if let Some((played, best)) = self.outlooks().map(|(one, other)| (lasts(one), lasts(other)))
        {
            let proved = || {
                (played < usize::MAX)
                    .then(|| grid.trying(self.column, |grid| tactics::proved_win(grid, played)))?
            };
            let tactic = tactic.filter(|tactic| tactic.moves() < best).or_else(proved)?;
            return Some(self.with(tactic.kind, tactic, self.better));
        }
        let (tactic, mover) = (tactic?, grid.mover());
        // How long each other move holds out, as far as short wins show.
        let lasts = |other| match grid.wins(mover).contains(other) {
            true => (other, usize::MAX),
            false => {
                (other, tactics::allowed_by(grid, other).map_or(usize::MAX, |win| win.moves()))
            }
        };
        let others: Vec<_> = self.before.legal_columns().iter().map(lasts).collect();
        let longest = others.iter().map(|&(_, moves)| moves).max()?;
        let holding =
            others.iter().filter(|&&(_, moves)| moves == longest).map(|&(other, _)| other);
        let favoured: ColumnSet =
            holding.clone().filter(|&other| self.better.contains(other)).collect();
        let better = if favoured.is_empty() { holding.collect() } else { favoured };
        let is_quick = tactic.kind.loses_at_once() || tactic.kind.is_forcing();
        (longest == usize::MAX || is_quick && longest > tactic.moves())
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
