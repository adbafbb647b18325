//! A puzzle's task and its answer in words.

use connect4_engine::{Column, Game};

use super::{Goal, Task, ThemedPuzzle};
use crate::tactics::{self, Finish};
use crate::trial_grid::TrialGrid;
use crate::words::{Names, listed};
use crate::{Kind, Reason};

impl Task {
    /// What the mover in `game` is asked to do.
    pub fn prompt(self, game: &Game, names: Names<'_>) -> String {
        let (_, opponent) = names.of(game.to_move());
        let task: String = match (self.goal, self.theme) {
            (Goal::Defend, Kind::MissedBlock) => format!("Stop {opponent} from winning at once"),
            (Goal::Defend, Kind::UnderThreat) => "Keep out from beneath the threats".into(),
            (Goal::Defend, Kind::Deep) => "Find a move that keeps the best result".into(),
            (Goal::Defend, theme) => format!("Stop {opponent} from getting {}", theme.noun()),
            (_, Kind::MissedWin) => "Win at once".into(),
            (_, Kind::Zugzwang) => "Win by zugzwang".into(),
            (_, Kind::Deep) => "Find the only winning move".into(),
            (_, theme) => format!("Win with {}", theme.noun()),
        };
        task + "."
    }
}

impl ThemedPuzzle {
    pub fn answer(&self, names: Names<'_>) -> String {
        let point = match self.task.goal {
            Goal::Defend => danger(&self.game, self.column(), self.task.theme, names),
            Goal::Win | Goal::Outlast => self.win(names),
        };
        format!("Column {}. {}", self.column(), point.unwrap_or_default()).trim_end().into()
    }

    fn win(&self, names: Names<'_>) -> Option<String> {
        let Some(finish) = Finish::of_line(&TrialGrid::of_live(&self.game)?, &self.line) else {
            return Some("It completes a line.".into());
        };
        let line = listed(&self.line, "and");
        Some(format!("Play may go {line}, and it is won by {}.", finish.phrase(names)))
    }
}

/// What the most natural wrong move would have allowed.
fn danger(game: &Game, right: Column, theme: Kind, names: Names<'_>) -> Option<String> {
    let mut grid = TrialGrid::of_live(game)?;
    let wrong = grid.open_columns().into_iter().find(|&other| {
        other != right && tactics::allowed_by(&mut grid, other).is_some_and(|win| win.kind == theme)
    })?;
    let reason = Reason::of(game, wrong, None)?;
    Some(format!("Compare column {wrong}. {}", reason.text(names)))
}
