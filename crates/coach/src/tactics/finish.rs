use connect4_engine::{Column, Game, Seat};

use crate::trial_grid::{TrialGrid, rival};
use crate::words::{Names, whereabouts};
use crate::{Kind, Square};

/// Why the loser's last move did not stop the win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// A missed block, a move beneath a threat, a fork, a stack or zugzwang.
    pub kind: Kind,
    pub winner: Seat,
    /// The winning cells that it came down to.
    pub cells: Vec<Square>,
}

impl Finish {
    /// For a game of two that was won by a line, after the loser had moved.
    pub(crate) fn of_game(game: &Game) -> Option<Self> {
        game.outcome()?.winner().filter(|_| game.rules().seats() == 2)?;
        Self::of_line(&TrialGrid::new(game.rules()), game.moves())
    }

    /// For a line from `start` that ends with a win.
    pub(crate) fn of_line(start: &TrialGrid, line: &[Column]) -> Option<Self> {
        let (earlier, &[last_try, last]) = line.split_last_chunk()?;
        let mut grid = start.clone();
        earlier.iter().for_each(|&column| grid.play(column));
        let (loser, winner) = (grid.mover(), rival(grid.mover()));
        let open: Vec<Square> = grid.wins(winner).iter().map(|each| grid.landing(each)).collect();
        let (tried, won) = (grid.landing(last_try), grid.trying(last_try, |it| it.landing(last)));
        let is_cornered = grid.safe_columns().is_empty() && grid.wins(loser).is_empty();
        let (kind, cells) = match open[..] {
            _ if won == tried.above() && open.contains(&tried) => (Kind::Stack, vec![tried, won]),
            [] if is_cornered => (Kind::Zugzwang, vec![won]),
            _ if won == tried.above() => (Kind::UnderThreat, vec![won]),
            [only] if grid.is_threat(winner, only.above()) => {
                (Kind::Stack, vec![only, only.above()])
            }
            [_] => (Kind::MissedBlock, open),
            _ => (Kind::Fork, open),
        };
        Some(Self { kind, winner, cells })
    }

    /// Such as "a fork in columns 2 and 6".
    pub(crate) fn phrase(&self, names: Names<'_>) -> String {
        let (place, (_, loser)) = (whereabouts(&self.cells), names.of(self.winner));
        match self.kind {
            Kind::Zugzwang => format!("a threat {place}, which {loser} has to play beneath"),
            Kind::Fork | Kind::Stack => format!("{} {place}", self.kind.noun()),
            _ => format!("a threat {place}"),
        }
    }

    /// How the game was won, as a sentence.
    pub(crate) fn text(&self, names: Names<'_>) -> String {
        let ((winner, loser), place) = (names.of(self.winner), whereabouts(&self.cells));
        match self.kind {
            Kind::Fork => format!("{winner} won with a fork: winning cells {place} at once."),
            Kind::Stack => {
                format!("{winner} won with a stack: one winning cell above another, {place}.")
            }
            Kind::MissedBlock => format!("{winner} won {place}, which {loser} did not block."),
            Kind::UnderThreat => {
                format!("{winner} won {place}, after {loser} played just beneath that cell.")
            }
            _ => format!(
                "{winner} won by zugzwang: {loser} ran out of safe moves, and had to play beneath the winning cell {place}."
            ),
        }
    }
}
