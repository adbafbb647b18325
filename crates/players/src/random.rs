use arrayvec::ArrayVec;
use connect4_rules::{Budget, Column, Decision, Game, Player, PlayerError, Rng, Rules};

/// Plays each open column with the same probability.
#[derive(Clone, Debug)]
pub struct Random {
    rng: Rng,
}

impl Random {
    /// A random player.
    pub fn new() -> Self {
        Self { rng: Rng::new(0) }
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for Random {
    fn choose(&mut self, game: &Game, _: &Budget<'_>) -> Result<Decision, PlayerError> {
        let mut columns: ArrayVec<Column, { Rules::MAX_SIDE }> =
            game.legal_columns().iter().collect();
        self.rng.shuffle(&mut columns);
        Decision::ranked(columns)
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}
