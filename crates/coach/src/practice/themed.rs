//! Puzzles by theme. Each has one right move: every other gives away the win or the draw.

use std::collections::HashSet;

use connect4_engine::solver::{Solver, SolverError, Verdict};
use connect4_engine::{Budget, Column, Game, Host, Score, derive_seed};

use super::{Goal, Task, playouts};
use crate::trial_grid::{TrialGrid, rival};
use crate::{Kind, Review, in_time, listed, tactics};

/// In the order of their difficulty.
pub const THEMES: [Kind; 10] = [
    Kind::MissedWin,
    Kind::MissedBlock,
    Kind::UnderThreat,
    Kind::Fork,
    Kind::Stack,
    Kind::ForcingRun,
    Kind::HighStack,
    Kind::Trap,
    Kind::Zugzwang,
    Kind::Deep,
];

/// The search for a puzzle ends after this many games.
const MAX_GAMES: u64 = 20_000;
/// A position whose moves take the solver longer is passed over.
const MAX_NODES: u64 = 2_000_000;
/// A small board has run out of puzzles once this many in a row were found before.
const MAX_REPEATS: usize = 200;
/// With fewer open columns a guess would do.
const LEAST_CHOICES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThemedPuzzle {
    pub game: Game,
    pub task: Task,
    /// The right move and, if the goal is to win, the rest of the win.
    pub line: Vec<Column>,
}

/// Which puzzles are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wish {
    pub theme: Option<Kind>,
    pub is_defence: Option<bool>,
}

impl Wish {
    /// The error says why no puzzle can be like that.
    pub fn new(theme: Option<&str>, is_defence: bool) -> Result<Self, String> {
        let known = |word| {
            let theme = THEMES.into_iter().find(|theme| theme.word() == word);
            theme.ok_or_else(|| format!("there is no theme {word:?}; try {}", listed(THEMES, "or")))
        };
        let wish =
            Self { theme: theme.map(known).transpose()?, is_defence: is_defence.then_some(true) };
        match wish.sorts().is_empty() {
            true => Err("the defence against a win in one is the theme missed-block".into()),
            false => Ok(wish),
        }
    }

    /// Different puzzles, until the board has no more or the host stops the search.
    pub fn puzzles<'a>(
        self,
        solver: &'a mut Solver,
        seed: u64,
        host: &'a dyn Host,
    ) -> impl Iterator<Item = Result<ThemedPuzzle, SolverError>> + 'a {
        let (mut seen, mut round) = (HashSet::new(), 0);
        std::iter::from_fn(move || {
            for _ in 0..MAX_REPEATS {
                round += 1;
                match ThemedPuzzle::generate(solver, self, derive_seed(seed, round), host)
                    .transpose()?
                {
                    Ok(puzzle) if !seen.insert(puzzle.game.moves().to_vec()) => {}
                    found => return Some(found),
                }
            }
            None
        })
    }

    pub fn admits(self, Task { theme, goal }: Task) -> bool {
        self.theme.is_none_or(|wanted| wanted == theme)
            && self.is_defence.is_none_or(|wanted| wanted == (goal == Goal::Defend))
    }

    /// The sorts of puzzle that can be made to this wish. A theme alone means its attack.
    fn sorts(self) -> Vec<Task> {
        let attacks = THEMES.iter().filter(|theme| !theme.loses_at_once());
        let attacks = attacks.map(|&theme| Task { theme, goal: attacking_goal(theme) });
        let defences = THEMES[1..].iter().map(|&theme| Task { theme, goal: Goal::Defend });
        let mut sorts: Vec<_> = attacks.chain(defences).collect();
        sorts.retain(|&task| self.admits(task));
        match self.theme {
            Some(_) => sorts.truncate(1),
            None => sorts.retain(|task| task.theme != Kind::Deep),
        }
        sorts
    }
}

impl ThemedPuzzle {
    /// The same seed gives the same puzzle. There is none if the board has no room for one.
    pub fn generate(
        solver: &mut Solver,
        wish: Wish,
        seed: u64,
        host: &dyn Host,
    ) -> Result<Option<Self>, SolverError> {
        let mut sorts = wish.sorts();
        sorts.sort_by_key(|task| derive_seed(seed, 4 * task.theme as u64 + task.goal as u64));
        for task in sorts {
            for round in (0..MAX_GAMES).take_while(|_| !host.should_stop()) {
                let found = playouts::search(solver.rules(), derive_seed(seed, round), |grid| {
                    Self::posed_by(grid, task, solver, host).transpose()
                });
                if found.is_some() {
                    return found.transpose();
                }
            }
        }
        Ok(None)
    }

    /// The position before a proved mistake, if only one move would have kept the outcome.
    pub fn of_mistake(
        review: &Review,
        index: usize,
        solver: &mut Solver,
        host: &dyn Host,
    ) -> Result<Option<Self>, SolverError> {
        let ruling = review.judgements()[index].ruling();
        let slip = ruling.filter(|it| it.is_proved() && it.verdict >= Verdict::Mistake);
        let Some((slip, reason)) = slip.zip(review.reason(index)) else { return Ok(None) };
        let game = review.before(index);
        let task = Task::correcting(&reason);
        let line = if task.goal == Goal::Defend {
            slip.best_columns.iter().take(1).collect()
        } else {
            reason.line
        };
        let puzzle = Self { game, task, line };
        Ok(puzzle.kept_outcome(solver, host)?.map(|_| puzzle))
    }

    pub fn column(&self) -> Column {
        self.line[0]
    }

    fn posed_by(
        grid: &mut TrialGrid,
        task @ Task { theme, goal }: Task,
        solver: &mut Solver,
        host: &dyn Host,
    ) -> Result<Option<Self>, SolverError> {
        if grid.open_columns().len() < LEAST_CHOICES.min(grid.rules().columns()) {
            return Ok(None);
        }
        let short = if goal == Goal::Defend { only_defence(grid) } else { attack(grid) };
        let Some((_, line)) = short.filter(|&(kind, _)| kind == theme) else { return Ok(None) };
        let game = Game::from_moves(grid.rules(), grid.moves().iter().copied())?;
        let mut puzzle = Self { game, task, line };
        if theme == Kind::Deep {
            puzzle.line =
                in_time(solver.best_line(&puzzle.game, &budget(host)))?.unwrap_or_default();
            puzzle.line.truncate(if goal == Goal::Defend { 1 } else { usize::MAX });
        }
        let outcome = puzzle.kept_outcome(solver, host)?;
        let is_as_posed = |outcome| outcome > Score::DRAW || goal == Goal::Defend;
        Ok(outcome.is_some_and(is_as_posed).then_some(puzzle))
    }

    /// The win or the draw that the first move keeps, if it is proved that no other move does.
    fn kept_outcome(
        &self,
        solver: &mut Solver,
        host: &dyn Host,
    ) -> Result<Option<Score>, SolverError> {
        let mut outcome_of = |column| -> Result<Option<Score>, SolverError> {
            let outcome = in_time(solver.solve_weak(&self.game.after(column)?, &budget(host)))?;
            Ok(outcome.map(|outcome| -outcome))
        };
        let Some(&right) = self.line.first() else { return Ok(None) };
        let Some(kept) = outcome_of(right)?.filter(|&kept| kept >= Score::DRAW) else {
            return Ok(None);
        };
        for other in self.game.legal_columns().iter().filter(|&other| other != right) {
            if outcome_of(other)?.is_none_or(|outcome| outcome >= kept) {
                return Ok(None);
            }
        }
        Ok(Some(kept))
    }
}

fn budget(host: &dyn Host) -> Budget<'_> {
    Budget::new().with_nodes(MAX_NODES).with_host(host)
}

fn attacking_goal(theme: Kind) -> Goal {
    if matches!(theme, Kind::Zugzwang | Kind::HighStack | Kind::Deep) {
        Goal::Outlast
    } else {
        Goal::Win
    }
}

/// The mover's short win. Where there is none, the position may be a deep puzzle.
fn attack(grid: &mut TrialGrid) -> Option<(Kind, Vec<Column>)> {
    if let Some(win) = grid.wins(grid.mover()).first() {
        return Some((Kind::MissedWin, vec![win]));
    }
    // A block that happens to win would be found without any thought.
    grid.wins(rival(grid.mover())).is_empty().then(|| {
        let tactic = tactics::any_win(grid, &grid.open_columns());
        tactic.map_or((Kind::Deep, Vec::new()), |tactic| (tactic.kind, tactic.line))
    })
}

/// The one move that allows no short win, with what most of the others allow.
fn only_defence(grid: &mut TrialGrid) -> Option<(Kind, Vec<Column>)> {
    let columns = grid.open_columns();
    if !grid.wins(grid.mover()).is_empty() || tactics::forcing_win(grid, &columns).is_some() {
        return None;
    }
    let (mut holding, mut kinds) = (Vec::new(), Vec::new());
    for column in columns {
        match tactics::allowed_by(grid, column) {
            Some(loss) => kinds.push(loss.kind),
            None if holding.is_empty() => holding.push(column),
            None => return Some((Kind::Deep, Vec::new())),
        }
    }
    let count = |kind: &Kind| kinds.iter().filter(|&each| each == kind).count();
    let commonest = kinds.iter().copied().max_by_key(|kind| (count(kind), *kind))?;
    (!holding.is_empty()).then_some((commonest, holding))
}
