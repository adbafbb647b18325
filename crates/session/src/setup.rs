use connect4_engine::{Game, Rules, Seat, TimeControl};

use crate::Participant;

/// All that is settled before a match begins. Nothing changes it afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The position that every game starts from, which brings the rules.
    pub opening: Game,
    pub players: Vec<Participant>,
    /// The player with the first seat in the first game. The next player has it in the next game.
    pub starter: usize,
    /// The most games that are played. Without it the match goes on for as long as people like.
    pub best_of: Option<usize>,
    pub clock: Option<TimeControl>,
    /// The number of discs that one player places before the other chooses a side.
    pub swap: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("{players} players cannot take {seats} seats")]
    Seats { players: usize, seats: usize },
    #[error("there is no player {} to start", .0.saturating_add(1))]
    Starter(usize),
    #[error("a match has at least one game")]
    NoGames,
    #[error("a swap needs two players")]
    SwapSeats,
    #[error("a swap starts from the empty board")]
    SwapOpening,
    #[error("by these rules a swap comes after 1 to {most} discs, not {discs}")]
    SwapDiscs { discs: usize, most: usize },
    #[error("these rules leave no room for a swap")]
    SwapRules,
}

impl Setup {
    /// One game from the empty board, without a clock.
    pub fn new(rules: Rules, players: Vec<Participant>) -> Self {
        let opening = Game::new(rules);
        Self { opening, players, starter: 0, best_of: Some(1), clock: None, swap: None }
    }

    pub fn rules(&self) -> Rules {
        self.opening.rules()
    }

    pub fn has_person(&self) -> bool {
        self.players.iter().any(Participant::is_person)
    }

    /// One game from `position`, in which a person has the move.
    ///
    /// `first` is the player with the first seat, unless that would leave the move to a computer.
    pub fn practice(&self, position: Game, first: usize) -> Self {
        let seats = position.rules().seats();
        let mut players = self.players.clone();
        players.resize(seats, Participant::person());
        let mover = (first % seats + position.to_move().index()) % seats;
        let person = (mover..seats).chain(0..mover).find(|&player| players[player].is_person());
        let person = person.unwrap_or_else(|| {
            players[mover] = Participant::person();
            mover
        });
        let starter = (person + seats - position.to_move().index()) % seats;
        Self { starter, opening: position.clone(), ..Self::new(position.rules(), players) }
    }

    /// The player who has `seat` in the game with `index`, before any swap.
    pub(crate) fn player_in(&self, seat: Seat, index: usize) -> usize {
        (self.starter + index + seat.index()) % self.players.len()
    }

    pub fn check(&self) -> Result<(), SetupError> {
        let rules = self.rules();
        let (players, seats) = (self.players.len(), rules.seats());
        // With more discs, the player who places them could make a line or fill the board.
        let most = (2 * (rules.connect() - 1)).min(rules.cells() - 1);
        match self.swap {
            _ if players != seats => Err(SetupError::Seats { players, seats }),
            _ if self.starter >= seats => Err(SetupError::Starter(self.starter)),
            _ if self.best_of == Some(0) => Err(SetupError::NoGames),
            Some(_) if seats != 2 => Err(SetupError::SwapSeats),
            Some(_) if self.opening.ply() > 0 => Err(SetupError::SwapOpening),
            Some(_) if most == 0 => Err(SetupError::SwapRules),
            Some(discs) if !(1..=most).contains(&discs) => {
                Err(SetupError::SwapDiscs { discs, most })
            }
            _ => Ok(()),
        }
    }
}
