//! A hint in three steps, each of which gives more away: the idea, the place, and the move.

use connect4_engine::{Column, Game, derive_seed};

use crate::trial_grid::{TrialGrid, rival};
use crate::{Kind, Names, listed, tactics};

/// The second step narrows the move down to this many columns.
const PLACE_WIDTH: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub idea: String,
    /// Open columns, one of which is the move.
    pub place: Vec<Column>,
}

impl Advice {
    /// The steps that lead to playing `column`, in a game of two.
    pub fn towards(game: &Game, column: Column, names: Names<'_>) -> Option<Self> {
        game.landing(column).ok()?;
        let mut grid = TrialGrid::of_live(game)?;
        let (_, opponent) = names.of(grid.mover());
        Some(Self { idea: idea(&mut grid, column, opponent), place: place(game, column) })
    }

    pub fn place_text(&self) -> String {
        let plural = if self.place.len() > 1 { "s" } else { "" };
        format!("Look at column{plural} {}.", listed(&self.place, "and"))
    }
}

fn idea(grid: &mut TrialGrid, column: Column, opponent: &str) -> String {
    let mover = grid.mover();
    if !grid.wins(mover).is_empty() {
        return "You can win right now.".into();
    }
    if grid.safe_columns().is_empty() {
        return format!("Nothing stops {opponent} from winning now.");
    }
    if !grid.wins(rival(mover)).is_empty() {
        return format!("{opponent} is about to win. Block it.");
    }
    if let Some(tactic) = tactics::any_win(grid, &[column]) {
        return attacking_idea(tactic.kind, opponent);
    }
    let others = grid.open_columns();
    let losses = others.iter().filter_map(|&other| tactics::allowed_by(grid, other));
    let dangers: Vec<Kind> = losses.map(|loss| loss.kind).collect();
    if dangers.len() == others.len() {
        return format!("{opponent} can force a win. Make it take as long as you can.");
    }
    let slow = dangers.iter().filter(|kind| !kind.loses_at_once());
    let is_urgent = 2 * slow.clone().count() >= others.len();
    let is_safe = tactics::allowed_by(grid, column).is_none();
    let threats_before = grid.threats(mover).count();
    let reach = |each| grid.possible_lines(each).len();
    let has_most_reach = others.iter().all(|&other| reach(other) <= reach(column));
    match slow.min() {
        Some(danger) if is_urgent && is_safe && danger.is_forcing() => {
            format!("{opponent} is preparing {}. Head it off.", danger.noun())
        }
        Some(_) if is_urgent => {
            format!("At least half of the moves here let {opponent} force a win. Look ahead.")
        }
        _ if grid.trying(column, |grid| grid.threats(mover).count()) > threats_before => {
            "Make a threat: a line that lacks only one disc.".into()
        }
        _ if dangers.contains(&Kind::UnderThreat) => {
            format!("Keep out from beneath {opponent}’s winning cell.")
        }
        _ if has_most_reach => {
            "Nobody is about to win. Look for the cell that takes part in the most possible lines."
                .into()
        }
        _ => "Nobody is about to win. Think about which cells each move opens up.".into(),
    }
}

fn attacking_idea(kind: Kind, opponent: &str) -> String {
    match kind {
        Kind::Fork => "You can make a fork: two ways to win at once.".into(),
        Kind::Stack | Kind::HighStack => {
            "You can make a stack: one winning cell just above another.".into()
        }
        Kind::ForcingRun => {
            format!("You can win with a run of threats that {opponent} has to block.")
        }
        Kind::Zugzwang => "You can force a win. Count who runs out of safe moves first.".into(),
        _ => format!("You can set a trap that {opponent} cannot escape."),
    }
}

/// The move lies anywhere among the columns, so that the middle one is not always the answer.
fn place(game: &Game, column: Column) -> Vec<Column> {
    let open: Vec<Column> = game.legal_columns().iter().collect();
    let width = (open.len() - 1).clamp(1, PLACE_WIDTH);
    let offset = derive_seed(game.ply() as u64, column.index() as u64) as usize % width;
    let first = open.partition_point(|&each| each < column).saturating_sub(offset);
    open[first.min(open.len() - width)..][..width].to_vec()
}
