//! A search for wins in which the attacker has few moves, or few quiet ones.

use connect4_engine::Column;

use crate::trial_grid::{TrialGrid, rival};

/// A search gives up after this many moves, which takes a few hundredths of a second.
const MAX_STEPS: usize = 50_000;

/// What the attacker may still play.
#[derive(Clone, Copy)]
enum Means {
    /// This many moves, of which some may be quiet: they threaten nothing at once.
    Moves { moves: usize, quiet: usize },
    /// Any number of moves in one column, and blocks.
    Filling(Column),
}

/// The lines that it finds start with the attacker's move, and have the longest defence.
pub(super) struct Search<'g> {
    grid: &'g mut TrialGrid,
    steps_left: usize,
}

impl<'g> Search<'g> {
    pub fn new(grid: &'g mut TrialGrid) -> Self {
        Self { grid, steps_left: MAX_STEPS }
    }

    pub fn shortest(
        &mut self,
        firsts: &[Column],
        most: usize,
        quiet: usize,
    ) -> Option<Vec<Column>> {
        let any = self.starting_with(firsts, most, quiet)?;
        let mut fewer = 2..any.len().div_ceil(2);
        fewer.find_map(|moves| self.starting_with(firsts, moves, quiet)).or(Some(any))
    }

    pub fn starting_with(
        &mut self,
        firsts: &[Column],
        moves: usize,
        quiet: usize,
    ) -> Option<Vec<Column>> {
        firsts.iter().find_map(|&first| self.play(first, Means::Moves { moves, quiet }))
    }

    /// A win by `first`, and then by nothing but filling up `column`.
    pub fn filling(&mut self, first: Column, column: Column) -> Option<Vec<Column>> {
        self.play(first, Means::Filling(column))
    }

    fn attack(&mut self, means: Means) -> Option<Vec<Column>> {
        let attacker = self.grid.mover();
        if let Some(win) = self.grid.wins(attacker).first() {
            return Some(vec![win]);
        }
        let mut columns = self.grid.open_columns();
        match (self.grid.wins(rival(attacker)).first(), means) {
            (_, Means::Moves { moves: ..2, .. }) => return None,
            (Some(only), _) | (None, Means::Filling(only)) => columns.retain(|&each| each == only),
            // The answer in the same column is the likeliest, and the easiest to follow.
            (None, Means::Moves { .. }) => {
                columns.sort_by_key(|each| Some(each) != self.grid.moves().last())
            }
        }
        columns.into_iter().find_map(|column| self.play(column, means))
    }

    fn play(&mut self, column: Column, means: Means) -> Option<Vec<Column>> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let rest = self.after(column, |search| search.defend(means))?;
        Some([vec![column], rest].concat())
    }

    /// The attacker has just spent a move of `means`.
    fn defend(&mut self, means: Means) -> Option<Vec<Column>> {
        let defender = self.grid.mover();
        if !self.grid.wins(defender).is_empty() {
            return None;
        }
        let threats: Vec<Column> = self.grid.wins(rival(defender)).iter().collect();
        let means = match means {
            Means::Moves { moves, quiet } => Means::Moves {
                moves: moves.checked_sub(1)?,
                quiet: quiet.checked_sub(usize::from(threats.is_empty()))?,
            },
            Means::Filling(_) => means,
        };
        let answers = match threats[..] {
            [block, win, ..] => return Some(vec![block, win]),
            [_] => threats,
            [] => self.grid.open_columns(),
        };
        let mut longest = Vec::new();
        for answer in answers {
            let rest = self.after(answer, |search| search.attack(means))?;
            if rest.len() >= longest.len() {
                longest = [vec![answer], rest].concat();
            }
        }
        (!longest.is_empty()).then_some(longest)
    }

    fn after<T>(&mut self, column: Column, look: impl FnOnce(&mut Self) -> T) -> T {
        self.grid.play(column);
        let found = look(self);
        self.grid.undo();
        found
    }
}
