//! The story of a game: how it ended, the few moves that mattered, and what went well.

mod key_moves;
mod key_text;
mod praise;
mod text;

use connect4_engine::record::End;
use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Outcome, Seat};

pub use self::key_moves::KeyMove;
pub use self::praise::Praise;
use crate::tactics::Finish;
use crate::trial_grid::TrialGrid;
use crate::{Review, Square};

/// Moves are named by their index, as in the review.
#[derive(Clone, Debug)]
pub struct Story {
    review: Review,
    end: End,
    pub winner: Option<Seat>,
    /// For a game that was won by a line.
    pub finish: Option<Finish>,
    /// The most instructive first. The move at which the game turned is among them.
    pub key_moves: Vec<KeyMove>,
    /// At most one for each player.
    pub praise: Vec<Praise>,
}

impl Story {
    /// `end` and `winner` say how a game of two ended, if the board does not.
    pub fn of(review: &Review, end: End, winner: Option<Seat>) -> Self {
        let game = review.game();
        let (end, winner) = match game.outcome() {
            Some(Outcome::Win(seat)) => (End::Connect, Some(seat)),
            Some(Outcome::Draw) => (End::Draw, None),
            None => (end, winner),
        };
        let reason = |index| Some(review.reason(index)?.along(&game.moves()[index + 1..]));
        let reasons: Vec<_> = (0..game.ply()).map(reason).collect();
        let finish = Finish::of_game(game);
        Self {
            review: review.clone(),
            end,
            winner,
            key_moves: key_moves::choose(review, &reasons, winner, finish.as_ref()),
            finish,
            praise: praise::find(review, &reasons, winner),
        }
    }

    /// Looks further into the deep key moves. Each gets `budget`.
    pub fn deepen(&mut self, solver: &mut Solver, budget: &Budget<'_>) -> Result<(), SolverError> {
        self.key_moves.iter_mut().try_for_each(|key| key.reason.deepen(solver, budget))
    }

    pub fn key_move(&self, index: usize) -> Option<&KeyMove> {
        self.key_moves.iter().find(|key| key.index == index)
    }

    /// As they were played.
    pub fn key_moves_in_order(&self) -> Vec<&KeyMove> {
        let mut keys: Vec<_> = self.key_moves.iter().collect();
        keys.sort_by_key(|key| key.index);
        keys
    }

    /// The kind of a win by a line, and else the word that a games file has for the end.
    pub fn ending(&self) -> String {
        self.finish.as_ref().map_or_else(|| self.end.to_string(), |finish| finish.kind.to_string())
    }

    /// The last move that changed the outcome.
    pub fn decided_at(&self) -> Option<usize> {
        self.review.turning_point()
    }

    /// The move to show first to the people in `seats`: their own first key move, else their best
    /// moment, else anybody's.
    pub fn first_move_for(&self, seats: &[Seat]) -> Option<usize> {
        let keys = self.key_moves.iter().map(|key| (key.reason.seat, key.index));
        let mut moves = keys.chain(self.praise.iter().map(|praise| (praise.seat, praise.index)));
        let own = moves.clone().find(|(seat, _)| seats.contains(seat));
        own.or_else(|| moves.next()).map(|(_, index)| index)
    }

    /// The winning cells of the finish, each with the move that made it a threat.
    pub fn winning_threats(&self) -> Vec<(Square, usize)> {
        let Some(finish) = &self.finish else { return Vec::new() };
        let game = self.review.game();
        let (mut grid, mut made) = (TrialGrid::new(game.rules()), Vec::new());
        for (index, &column) in game.moves().iter().enumerate() {
            grid.play(column);
            for &cell in finish.cells.iter().filter(|&&cell| grid.is_threat(finish.winner, cell)) {
                if made.iter().all(|&(known, _)| known != cell) {
                    made.push((cell, index));
                }
            }
        }
        made
    }
}
