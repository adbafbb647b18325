use alloc::vec::Vec;

use crate::{Game, Outcome, Rules, Seat};

/// A best-of-N match: the record of its games, and who sits where in the next.
///
/// Players are numbered from 0 by their seats in the first game. The match ends after N games,
/// or as soon as the leader cannot be caught.
///
/// ```
/// use connect4_engine::{Match, Rules, Seat};
///
/// let mut series = Match::best_of(Rules::STANDARD, 3);
/// series.record(connect4_engine::Game::default(), Some(Seat::FIRST));
/// assert_eq!(series.wins(0), 1);
/// assert_eq!(series.player_in(Seat::FIRST), 1);
/// assert!(!series.is_over());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    rules: Rules,
    length: usize,
    rotates: bool,
    replays_draws: bool,
    games: Vec<Game>,
    played: usize,
    wins: [usize; Rules::MAX_SEATS],
}

impl Match {
    /// A match of at most `games` games, in which the players take turns to move first.
    pub fn best_of(rules: Rules, games: usize) -> Self {
        Self {
            rules,
            length: games,
            rotates: true,
            replays_draws: false,
            games: Vec::new(),
            played: 0,
            wins: [0; _],
        }
    }

    /// Keeps every player in the same seat throughout.
    #[must_use]
    pub fn with_fixed_seats(self) -> Self {
        Self { rotates: false, ..self }
    }

    /// Leaves drawn games out of the match's length, so that another game follows each.
    #[must_use]
    pub fn with_draws_replayed(self) -> Self {
        Self { replays_draws: true, ..self }
    }

    /// The rules of every game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The player who has `seat` in the next game.
    pub fn player_in(&self, seat: Seat) -> usize {
        let shift = if self.rotates { self.played } else { 0 };
        (seat.index() + shift) % self.rules.seats()
    }

    /// Adds a game that ended on the board. One that has not ended counts for nobody.
    pub fn record_finished(&mut self, game: Game) {
        let winner = game.outcome().and_then(Outcome::winner);
        self.record(game, winner);
    }

    /// Adds a game with the seat that it was awarded to, as after a forfeit.
    pub fn record(&mut self, game: Game, winner: Option<Seat>) {
        self.count(winner);
        self.games.push(game);
    }

    /// Counts a game's result without keeping the game.
    pub fn count(&mut self, winner: Option<Seat>) {
        if let Some(seat) = winner {
            self.wins[self.player_in(seat)] += 1;
        }
        self.played += 1;
    }

    /// The games that were recorded.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The number of games that `player` has won.
    pub fn wins(&self, player: usize) -> usize {
        self.wins.get(player).copied().unwrap_or(0)
    }

    /// The number of games that nobody won.
    pub fn draws(&self) -> usize {
        self.played - self.wins.iter().sum::<usize>()
    }

    /// Whether no further game is to be played.
    pub fn is_over(&self) -> bool {
        let uncounted = if self.replays_draws { self.draws() } else { 0 };
        let left = self.length.saturating_sub(self.played - uncounted);
        left == 0 || self.leader().1 > left
    }

    /// The player who won the match; none while it lasts, or if it ended level.
    pub fn winner(&self) -> Option<usize> {
        let (player, lead) = self.leader();
        (self.is_over() && lead > 0).then_some(player)
    }

    /// The player with the most wins, and the margin over the next.
    fn leader(&self) -> (usize, usize) {
        let players = 0..self.rules.seats();
        let leader = players.clone().max_by_key(|&player| self.wins[player]).unwrap_or(0);
        let next = players.filter(|&player| player != leader).map(|player| self.wins[player]).max();
        (leader, self.wins[leader] - next.unwrap_or(0))
    }
}
