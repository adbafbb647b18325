//! A reason as marks on the board.

use connect4_engine::{Column, Outlook};
use connect4_net::Estimate;

use super::Reason;
use crate::trial_grid::TrialGrid;
use crate::{Kind, Mark, Showing, Square};

/// A longer line is too much to follow on one board.
pub(super) const MOST_STEPS: usize = 16;

impl Reason {
    /// The marks for the board after the move, or before it for a missed chance.
    pub fn showing(&self) -> Showing {
        let after = self.before.after(self.column).ok().filter(|_| !self.kind.is_missed_chance());
        let steps = Mark::steps(after.as_ref().unwrap_or(&self.before), &self.steps());
        let cells = Mark::all(&self.cells, self.owner);
        match self.kind {
            kind if kind.is_about_a_line() => Showing { steps, lines: cells, threats: Vec::new() },
            Kind::Deep if !self.is_line_shown() => {
                let reach = self.poor_reach().map(|_| self.lines_through(self.column).concat());
                let mut squares = reach.unwrap_or_default();
                squares.sort();
                squares.dedup();
                Showing { steps, lines: Mark::all(&squares, self.seat), threats: Vec::new() }
            }
            _ => {
                let undercut = Mark::all(self.undercut_threat().as_slice(), self.seat);
                Showing { steps, threats: [cells, undercut].concat(), lines: Vec::new() }
            }
        }
    }

    /// The moves that make the winning cells.
    fn steps(&self) -> Vec<Column> {
        match self.kind {
            Kind::MissedWin | Kind::MissedBlock | Kind::UnderThreat | Kind::SpoiledThreat => {
                Vec::new()
            }
            _ if self.kind == Kind::HighStack || !self.is_line_shown() => {
                self.line.first().or(self.reply.as_ref()).into_iter().copied().collect()
            }
            _ if self.finish.is_some() => self.line[..self.line.len().saturating_sub(2)].to_vec(),
            _ => self.line.clone(),
        }
    }

    pub(super) fn is_line_shown(&self) -> bool {
        let is_forced = matches!(self.kind, Kind::ForcingRun | Kind::MissedAttack);
        is_forced || (1..=MOST_STEPS).contains(&self.line.len())
    }

    /// The mover's lowest threat above the one that undercuts it.
    pub(super) fn undercut_threat(&self) -> Option<Square> {
        let lower = self.cells.first().filter(|_| self.kind == Kind::Undercut)?;
        let grid = TrialGrid::of_live(&self.before.after(self.column).ok()?)?;
        grid.threats(self.seat).find(|it| it.column == lower.column && it.row > lower.row)
    }

    /// How many possible lines the move takes part in, and the most that a better move does, if
    /// that is clearly more.
    pub(super) fn poor_reach(&self) -> Option<(usize, usize)> {
        // Beside a win that was in sight, a count of lines is not why the move is bad.
        let had_win_in_sight = match self.outlooks() {
            Some((_, best)) => matches!(best, Outlook::Win(moves) if 2 * moves <= MOST_STEPS),
            None => self.ruling.is_some_and(|ruling| ruling.best.estimate() == Estimate::WIN),
        };
        let reach = |column| self.lines_through(column).len();
        let (own, better) = (reach(self.column), self.better.iter().map(reach).max()?);
        (better >= own + 2 && !had_win_in_sight).then_some((own, better))
    }

    fn lines_through(&self, column: Column) -> Vec<Vec<Square>> {
        TrialGrid::of_live(&self.before).map(|it| it.possible_lines(column)).unwrap_or_default()
    }
}
