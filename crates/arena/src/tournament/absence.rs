//! The games of players that cannot start. Such a player forfeits whoever moves first, so it never
//! wins by another's fault.

use std::cell::RefCell;

use connect4_engine::{Budget, Game, PlayerError, PlayerErrorKind, Seat};

use crate::contestant::Contestant;

/// The seats whose players cannot start, each with its cause, in a game that stopped at `game`.
///
/// A program of the line protocol shows that it has started only by an answer, so one that has
/// given none yet is asked for a move. The seat that has just `failed` need not be asked again.
pub(super) fn absentees<'c>(
    seated: impl Iterator<Item = &'c RefCell<Contestant>>,
    game: &Game,
    failed: Option<(Seat, &PlayerError)>,
    budget: &Budget<'_>,
) -> Vec<(Seat, PlayerError)> {
    let absence = |(seat, contestant): (Seat, &RefCell<Contestant>)| {
        let mut contestant = contestant.borrow_mut();
        let cause = match failed {
            _ if !contestant.is_on_trial() => return None,
            Some((culprit, cause)) if culprit == seat => cause.clone(),
            _ if contestant.is_broken() => contestant.choose(game, budget).err()?,
            _ => contestant.choose(&played_on_to(seat, game)?, budget).err()?,
        };
        (cause.kind() == PlayerErrorKind::Crash).then_some((seat, cause))
    };
    game.rules().all_seats().zip(seated).filter_map(absence).collect()
}

/// A position that follows from `game`, with `seat` to move.
fn played_on_to(seat: Seat, game: &Game) -> Option<Game> {
    let mut game = game.clone();
    while game.to_move() != seat {
        game.play(game.legal_columns().iter().next()?).ok()?;
    }
    (!game.is_over()).then_some(game)
}
