use connect4_engine::{Column, Game, Seat};

use crate::trial_grid::{TrialGrid, rival};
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
        let (earlier, &[last_try, _]) = line.split_last_chunk()?;
        let mut grid = start.clone();
        earlier.iter().for_each(|&column| grid.play(column));
        let winner = rival(grid.mover());
        let open: Vec<Square> = grid.wins(winner).iter().map(|each| grid.landing(each)).collect();
        let beneath = || vec![grid.landing(last_try).above()];
        let (kind, cells) = match open[..] {
            [] if grid.safe_columns().is_empty() => (Kind::Zugzwang, beneath()),
            [] => (Kind::UnderThreat, beneath()),
            [only] if grid.is_threat(winner, only.above()) => {
                (Kind::Stack, vec![only, only.above()])
            }
            [_] => (Kind::MissedBlock, open),
            _ => (Kind::Fork, open),
        };
        Some(Self { kind, winner, cells })
    }
}
