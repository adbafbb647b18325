use crate::{Budget, Game, Outcome, Player, PlayerError, Seat, derive_seed};

/// How [`play_game`] came to an end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The game was played out.
    Finished(Outcome),
    /// A player failed to give a legal move. The game stands where it failed.
    #[non_exhaustive]
    Forfeit {
        /// The seat at fault.
        seat: Seat,
        /// What went wrong.
        cause: PlayerError,
    },
    /// The host asked to stop.
    Interrupted,
}

/// The players given do not fill the game's seats exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has {seats} seats, but {players} players were given")]
pub struct SeatingError {
    seats: usize,
    players: usize,
}

/// Plays `game` to its end between `players`, who are in seat order.
///
/// Each player gets a seed of its own, derived from `seed`, and `budget` for every move.
/// No player is trusted: an error or an illegal move ends the game as a forfeit.
pub fn play_game<P: Player>(
    game: &mut Game,
    players: &mut [P],
    seed: u64,
    budget: &Budget<'_>,
) -> Result<Ending, SeatingError> {
    let seats = game.rules().seats();
    if players.len() != seats {
        return Err(SeatingError { seats, players: players.len() });
    }
    for (seat, player) in players.iter_mut().enumerate() {
        player.new_game(derive_seed(seed, seat as u64));
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(Ending::Finished(outcome));
        }
        let seat = game.to_move();
        let decision = players[seat.index()].choose(game, budget);
        // A search that was cut short is not the player's real move, nor its failure a forfeit.
        if budget.host().should_stop() {
            return Ok(Ending::Interrupted);
        }
        if let Err(cause) = decision.and_then(|decision| Ok(game.play(decision.column())?)) {
            return Ok(Ending::Forfeit { seat, cause });
        }
    }
}
