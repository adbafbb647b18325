use arrayvec::ArrayVec;
use connect4_rules::{
    Budget, Chance, Column, Decision, Game, MoveValue, Player, PlayerError, Rng, Rules,
};

/// Looks one move ahead: makes the longest chain that it can, or else blocks one as long.
///
/// Columns are ranked by their [`MoveValue`]: wins made, wins blocked, chains one shorter made,
/// then blocked, and so on. Ties go to the lower column.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Greedy;

impl Greedy {
    /// A greedy player.
    pub fn new() -> Self {
        Self
    }
}

impl Player for Greedy {
    fn choose(&mut self, game: &Game, _: &Budget<'_>) -> Result<Decision, PlayerError> {
        Decision::ranked(ranking(game))
    }
}

/// Plays [`Greedy`]'s first choice or its second, by chance.
#[derive(Clone, Debug)]
pub struct NotSoGreedy {
    plays_best: Chance,
    rng: Rng,
}

impl NotSoGreedy {
    /// A player that takes the first choice half of the time.
    pub fn new() -> Self {
        Self { plays_best: const { Chance::new(0.5) }, rng: Rng::new(0) }
    }

    /// Takes the first choice with probability `0.5 + difficulty / 2`; `difficulty` is clamped to
    /// the range from 0 to 1.
    #[must_use]
    pub fn with_difficulty(self, difficulty: f64) -> Self {
        Self { plays_best: Chance::new(0.5 + difficulty.max(0.0) / 2.0), ..self }
    }
}

impl Default for NotSoGreedy {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for NotSoGreedy {
    fn choose(&mut self, game: &Game, _: &Budget<'_>) -> Result<Decision, PlayerError> {
        let mut columns = ranking(game);
        if columns.len() > 1 && !self.rng.happens(self.plays_best) {
            columns.swap(0, 1);
        }
        Decision::ranked(columns)
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}

fn ranking(game: &Game) -> ArrayVec<Column, { Rules::MAX_SIDE }> {
    let longest_first = |value: MoveValue| {
        (1..=game.rules().connect())
            .rev()
            .map(move |length| (value.made(length), value.blocked(length)))
    };
    let mut moves: ArrayVec<(Column, MoveValue), { Rules::MAX_SIDE }> = game
        .legal_columns()
        .iter()
        .filter_map(|column| Some((column, game.move_value(column).ok()?)))
        .collect();
    moves.sort_unstable_by(|a, b| longest_first(b.1).cmp(longest_first(a.1)).then(a.0.cmp(&b.0)));
    moves.into_iter().map(|(column, _)| column).collect()
}
