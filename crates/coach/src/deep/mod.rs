//! Why a move gives away the win or the draw, where no short win shows it.
//!
//! A feature of the position is a reason only if the move gives it up, every best move keeps it, and
//! the outcome hangs on it.

mod forcing;
mod lattice;
mod what_if;

use std::cmp::Reverse;

use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, ColumnSet, Game, Score, Seat};
use connect4_rules::bitboard::Word;

use self::forcing::Forcing;
use self::lattice::{Cells, Lattice, Node};
use self::what_if::WhatIf;
use crate::trial_grid::{TrialGrid, rival};
use crate::{Kind, Square};

/// With more empty cells than this, it takes too long to prove that a feature is needed.
const MOST_EMPTY: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Feature {
    pub kind: Kind,
    /// Whose threat or line it is.
    pub owner: Seat,
    /// The threat, or the cells of the line.
    pub cells: Vec<Square>,
    /// The play that makes the threat, or blocks it or the line.
    pub line: Vec<Column>,
    /// How many moves the owner needs for the threat, against any defence.
    pub moves: usize,
}

/// A proved mistake, with its scores from the mover's view.
pub(crate) struct Slip<'g> {
    pub before: &'g Game,
    pub column: Column,
    pub played: Score,
    pub better: ColumnSet,
    pub best: Score,
}

/// The plainest feature that explains `slip`.
pub(crate) fn find(slip: &Slip<'_>, solver: &mut Solver, budget: &Budget<'_>) -> Option<Feature> {
    let mut inquiry = Inquiry::new(slip, solver, budget)?;
    (inquiry.spoiled_threat())
        .or_else(|| inquiry.threat(1))
        .or_else(|| inquiry.threat(2))
        .or_else(|| inquiry.line(2))
        .or_else(|| inquiry.threat(3))
        .or_else(|| inquiry.line(1))
        .or_else(|| inquiry.threat(4))
        .or_else(|| inquiry.line(0))
}

/// A move, and the position after it.
struct Branch {
    cell: Cells,
    game: Game,
    node: Node,
}

struct Inquiry<'a> {
    lattice: Lattice,
    what_if: WhatIf<'a>,
    solver: &'a mut Solver,
    budget: Budget<'a>,
    before: &'a Game,
    start: Node,
    played: Branch,
    /// From the centre.
    better: Vec<Branch>,
    /// The opponent's replies that keep what the move gave away.
    replies: Cells,
    /// What the mover had, and what the opponent has now.
    had: (Seat, Score),
    gained: (Seat, Score),
    /// The cells and the lines that have been asked about.
    asked: Vec<(Seat, Cells)>,
}

impl<'a> Inquiry<'a> {
    fn new(slip: &Slip<'a>, solver: &'a mut Solver, budget: &Budget<'a>) -> Option<Self> {
        let Slip { before, column, .. } = *slip;
        let is_late = before.rules().cells() - before.ply() <= MOST_EMPTY;
        let grid = TrialGrid::of_live(before).filter(|_| is_late)?;
        let lattice = Lattice::of(&grid)?;
        let start = lattice.node(before);
        let branch = |column| {
            let (cell, game) = (lattice.cell(grid.landing(column)), before.after(column).ok()?);
            Some(Branch { cell, game, node: lattice.after(&start, cell) })
        };
        let better = grid.open_columns().into_iter().filter(|&each| slip.better.contains(each));
        let (played, better) = (branch(column)?, better.map(branch).collect::<Option<_>>()?);
        let outcome = |score: Score| Score::new(score.value().signum());
        let mut inquiry = Self {
            what_if: WhatIf::new(budget),
            solver,
            budget: *budget,
            played,
            better,
            replies: 0,
            had: (start.mover, outcome(slip.best)),
            gained: (rival(start.mover), -outcome(slip.played)),
            asked: Vec::new(),
            before,
            start,
            lattice,
        };
        let Self { lattice, solver, played, gained, .. } = &mut inquiry;
        let keeps =
            |&reply: &Cells| keeps(solver, budget, lattice, &played.game, &[reply], gained.1);
        inquiry.replies = played.node.safe_moves().singles().filter(keeps).sum();
        Some(inquiry)
    }

    /// Whether the mover needed `cells` before the move, or the opponent needs them now.
    fn is_needed(&mut self, owner: Seat, cells: Cells) -> bool {
        if self.asked.contains(&(owner, cells)) {
            return false;
        }
        self.asked.push((owner, cells));
        let (game, stake) = match owner == self.had.0 {
            true => (self.before, self.had),
            false => (&self.played.game, self.gained),
        };
        self.what_if.needs(&self.lattice, game, stake, cells)
    }

    fn feature(&self, kind: Kind, owner: Seat, cells: Cells, line: &[Cells]) -> Feature {
        let line = line.iter().map(|&cell| self.lattice.column(cell)).collect();
        Feature { kind, owner, cells: self.lattice.squares(cells), line, moves: 0 }
    }

    fn spoiled_threat(&mut self) -> Option<Feature> {
        let (mover, above) = (self.start.mover, self.played.cell << 1);
        let is_spoiled = (self.start.threats(mover) & self.replies & above).any();
        (is_spoiled && self.is_needed(mover, above))
            .then(|| self.feature(Kind::SpoiledThreat, mover, above, &[above]))
    }

    fn threat(&mut self, moves: usize) -> Option<Feature> {
        self.allowed_threat(moves).or_else(|| self.missed_threat(moves))
    }

    fn allowed_threat(&mut self, moves: usize) -> Option<Feature> {
        let (owner, after) = (self.gained.0, self.played.node);
        let forcing = Forcing { lattice: &self.lattice, attacker: owner };
        let (wanted, mut cells) = (self.new_threats(owner), 0);
        for reply in self.replies.singles() {
            cells |=
                forcing.threats(&self.lattice.after(&after, reply), moves - 1, wanted & !cells);
        }
        for better in &self.better {
            cells &= !forcing.threats(&better.node, moves, cells);
        }
        self.likeliest_first(owner, cells).into_iter().find_map(|cell| {
            let line = self.example(owner, moves, cell)?;
            let square = self.lattice.squares(cell)[0];
            let threats = self.lattice.squares(after.threats(self.had.0));
            let kind =
                match threats.iter().any(|it| it.column == square.column && it.row > square.row) {
                    true => Kind::Undercut,
                    false if square.row.is_multiple_of(2) => Kind::OddThreat,
                    false => Kind::EvenThreat,
                };
            self.is_needed(owner, cell)
                .then(|| Feature { moves, ..self.feature(kind, owner, cell, &line) })
        })
    }

    fn missed_threat(&mut self, moves: usize) -> Option<Feature> {
        let owner = self.had.0;
        let forcing = Forcing { lattice: &self.lattice, attacker: owner };
        let mut cells = self.new_threats(owner);
        for better in &self.better {
            cells = forcing.threats(&better.node, moves - 1, cells);
        }
        // A threat that is only put off by a move is not missed.
        cells &= !forcing.threats(&self.played.node, moves, cells);
        self.likeliest_first(owner, cells).into_iter().find_map(|cell| {
            let line = self.example(owner, moves, cell)?;
            self.is_needed(owner, cell)
                .then(|| Feature { moves, ..self.feature(Kind::MissedThreat, owner, cell, &line) })
        })
    }

    fn new_threats(&self, owner: Seat) -> Cells {
        let cells = self.lattice.empty(&self.start) & !self.start.threats(owner);
        if self.what_if.is_spent() { 0 } else { cells }
    }

    fn likeliest_first(&self, owner: Seat, cells: Cells) -> Vec<Cells> {
        let own = self.lattice.own_rows(owner);
        (cells & own).singles().chain((cells & !own).singles()).collect()
    }

    /// How `owner` gets the threat in `cell`, without giving away the outcome on the way.
    fn example(&mut self, owner: Seat, moves: usize, cell: Cells) -> Option<Vec<Cells>> {
        let Self { lattice, solver, budget, .. } = self;
        let forcing = Forcing { lattice, attacker: owner };
        let is_missed = owner == self.had.0;
        let (branch, outcome) =
            if is_missed { (&self.better[0], self.had.1) } else { (&self.played, self.gained.1) };
        let mut is_sound =
            |line: &[Cells]| keeps(solver, budget, lattice, &branch.game, line, outcome);
        let left = moves - usize::from(is_missed);
        let line = forcing.example(&branch.node, (left, cell), Vec::new(), &mut is_sound)?;
        Some(is_missed.then_some(branch.cell).into_iter().chain(line).collect())
    }

    /// A line in which its owner has at least so many `discs`.
    fn line(&mut self, discs: u32) -> Option<Feature> {
        let (mover, opponent) = (self.had.0, self.gained.0);
        let mut found = Vec::new();
        for &line in self.lattice.lines() {
            let touches = |cells: Cells| (line & cells).any();
            if !touches(self.played.node.discs(mover))
                && self.better.iter().all(|it| touches(it.cell))
            {
                found.push((Kind::OpenLine, opponent, line, None));
            }
            let is_safe = self.better.iter().all(|it| !touches(it.node.safe_moves()));
            if !touches(self.start.discs(opponent)) && touches(self.replies) && is_safe {
                found.push((
                    Kind::BlockedLine,
                    mover,
                    line,
                    self.lattice.each(line & self.replies).next(),
                ));
            }
        }
        let start = self.start;
        let filled = |owner, line: Cells| (start.discs(owner) & line).count();
        found.retain(|&(_, owner, line, _)| filled(owner, line) >= discs);
        found.sort_by_key(|&(_, owner, line, _)| Reverse(filled(owner, line)));
        let (kind, owner, line, block) =
            found.into_iter().find(|&(_, owner, line, _)| self.is_needed(owner, line))?;
        Some(self.feature(kind, owner, line, block.as_slice()))
    }
}

/// Whether whoever makes the last move of `line` is proved to keep `outcome` with it.
fn keeps(
    solver: &mut Solver,
    budget: &Budget<'_>,
    lattice: &Lattice,
    game: &Game,
    line: &[Cells],
    outcome: Score,
) -> bool {
    let end = line.iter().try_fold(game.clone(), |game, &cell| game.after(lattice.column(cell)));
    let refutation = Score::new(1 - outcome.value());
    end.is_ok_and(|end| matches!(solver.reaches(&end, refutation, budget), Ok(false)))
}
