//! Short wins that a person can follow. Each is proved on the plain grid, without the solver.

mod finish;
mod pairing;
mod search;

use connect4_engine::Column;

pub use self::finish::Finish;
use self::search::Search;
use crate::trial_grid::{TrialGrid, rival};
use crate::{Kind, Square};

/// A trap that takes more of the winner's moves is no short reason.
const TRAP_MOVES: usize = 4;
/// With so few open columns, a person can count out a zugzwang of this many moves.
const ENDGAME_COLUMNS: usize = 5;
const ENDGAME_MOVES: usize = 8;

/// A win for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tactic {
    pub kind: Kind,
    /// From the winner's first move to the win.
    pub line: Vec<Column>,
    pub finish: Finish,
}

impl Tactic {
    fn new(kind: Kind, grid: &TrialGrid, line: Vec<Column>) -> Option<Self> {
        Some(Self { kind, finish: Finish::of_line(grid, &line)?, line })
    }

    /// How many moves the winner needs.
    pub fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    pub fn cells(&self) -> &[Square] {
        &self.finish.cells
    }
}

/// The win that playing `column` hands to the opponent.
pub(crate) fn allowed_by(grid: &mut TrialGrid, column: Column) -> Option<Tactic> {
    loss_at_once(grid, column)
        .or_else(|| grid.trying(column, |grid| any_win(grid, &grid.open_columns())))
}

/// The same, where the opponent wins with the very next move.
pub(crate) fn loss_at_once(grid: &TrialGrid, column: Column) -> Option<Tactic> {
    let winner = rival(grid.mover());
    let (kind, cell) = match grid.wins(winner).iter().find(|&open| open != column) {
        Some(open) => (Kind::MissedBlock, grid.landing(open)),
        None => (Kind::UnderThreat, grid.landing(column).above()),
    };
    let finish = Finish { kind, winner, cells: vec![cell] };
    grid.is_threat(winner, cell).then(|| Tactic { kind, line: vec![cell.column], finish })
}

/// The simplest win that starts with one of `firsts`, for a mover who has no win in one.
pub(crate) fn any_win(grid: &mut TrialGrid, firsts: &[Column]) -> Option<Tactic> {
    forcing_win(grid, firsts).or_else(|| {
        let slow = [zugzwang(grid, firsts), high_stack(grid, firsts), trap(grid, firsts)];
        slow.into_iter().flatten().min_by_key(Tactic::moves)
    })
}

/// The short form of a win that the solver has proved to take `moves`, if it has one: a zugzwang in
/// an endgame, or a trap with several quiet moves. The search is too slow to try on the off chance.
pub(crate) fn proved_win(grid: &mut TrialGrid, moves: usize) -> Option<Tactic> {
    let (firsts, attacker) = (grid.open_columns(), grid.mover());
    let is_endgame = firsts.len() <= ENDGAME_COLUMNS && moves <= ENDGAME_MOVES;
    let search = || Search::new(grid).starting_with(&firsts, moves, moves);
    let line = (moves <= TRAP_MOVES || is_endgame).then(search)??;
    let trap = Tactic::new(Kind::Trap, grid, line)?;
    let is_waiting = trap.finish.kind == Kind::Zugzwang
        && grid.trying(trap.line[0], |grid| grid.is_threat(attacker, trap.cells()[0]));
    match is_waiting {
        true => Some(Tactic { kind: Kind::Zugzwang, ..trap }),
        false => (moves <= TRAP_MOVES).then_some(trap),
    }
}

fn trap(grid: &mut TrialGrid, firsts: &[Column]) -> Option<Tactic> {
    let line = Search::new(grid).shortest(firsts, TRAP_MOVES, 1)?;
    Tactic::new(Kind::Trap, grid, line)
}

/// A fork, else a stack, else the shortest forcing run.
pub(crate) fn forcing_win(grid: &mut TrialGrid, firsts: &[Column]) -> Option<Tactic> {
    let at_once = firsts.iter().filter_map(|&first| {
        let line = Search::new(grid).starting_with(&[first], 2, 0)?;
        let finish = Finish::of_line(grid, &line)?;
        Some(Tactic { kind: finish.kind, line, finish })
    });
    at_once.min_by_key(|tactic| tactic.kind).or_else(|| {
        let most = grid.rules().cells();
        let line = Search::new(grid).shortest(firsts, most, 0)?;
        Tactic::new(Kind::ForcingRun, grid, line)
    })
}

/// The win by threats that follows the moves of `played` for as long as those are part of one.
pub(crate) fn forcing_win_along(grid: &TrialGrid, played: &[Column]) -> Option<Tactic> {
    let (mut current, mut line, mut done) = (grid.clone(), None, 0);
    while let Some(&first) = played.get(done).filter(|_| current.wins(current.mover()).is_empty()) {
        let Some(rest) = forcing_win(&mut current, &[first]) else { break };
        line = Some([&played[..done], &rest.line].concat());
        if rest.moves() == 2 || played.get(done + 1) != Some(&rest.line[1]) {
            break;
        }
        rest.line[..2].iter().for_each(|&column| current.play(column));
        done += 2;
    }
    let run = Tactic::new(Kind::ForcingRun, grid, line?)?;
    Some(if run.moves() == 2 { Tactic { kind: run.finish.kind, ..run } } else { run })
}

fn zugzwang(grid: &mut TrialGrid, firsts: &[Column]) -> Option<Tactic> {
    firsts.iter().find_map(|&first| {
        let rest = grid.trying(first, |grid| pairing::follow_up(grid))?;
        let tactic = Tactic::new(Kind::Zugzwang, grid, [vec![first], rest].concat())?;
        (tactic.finish.kind == Kind::Zugzwang).then_some(tactic)
    })
}

fn high_stack(grid: &mut TrialGrid, firsts: &[Column]) -> Option<Tactic> {
    let attacker = grid.mover();
    let stacks = |grid: &mut TrialGrid| -> Vec<Square> {
        grid.threats(attacker).filter(|lower| grid.is_threat(attacker, lower.above())).collect()
    };
    let standing = stacks(grid);
    firsts.iter().find_map(|&first| {
        let lower = grid.trying(first, stacks).into_iter().find(|new| !standing.contains(new))?;
        let line = Search::new(grid).filling(first, lower.column)?;
        let tactic = Tactic::new(Kind::HighStack, grid, line)?;
        (tactic.cells() == [lower, lower.above()]).then_some(tactic)
    })
}
