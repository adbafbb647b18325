//! A person's strength, by Glicko-2.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use crate::{Goal, Kind, Task};

/// Level 1 is set at 600, and the rest follow from the measured steps on the standard board.
/// Level 8 won every game, so its step is a guess.
const LEVELS: [f64; 8] = [600.0, 776.0, 1032.0, 1203.0, 1399.0, 1602.0, 1825.0, 2300.0];
const LEVEL_DEVIATION: f64 = 50.0;
/// A puzzle's rating is a guess from its theme and length.
const PUZZLE_DEVIATION: f64 = 150.0;
/// With a larger deviation, a rating is still a first impression.
const SETTLED_DEVIATION: f64 = 130.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub points: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Default for Rating {
    fn default() -> Self {
        Self { points: 900.0, deviation: 350.0, volatility: 0.06 }
    }
}

impl Rating {
    /// A stored rating, kept within the range in which Glicko-2's iteration ends.
    pub fn new(points: f64, deviation: f64, volatility: f64) -> Self {
        Self {
            points: points.clamp(-1000.0, 4000.0),
            deviation: deviation.clamp(20.0, 350.0),
            volatility: volatility.clamp(0.01, 0.2),
        }
    }

    /// `has_won` is none for a draw. There is no rating against a level that does not exist.
    pub fn after_game(self, level: usize, has_won: Option<bool>) -> Option<Self> {
        let points = *LEVELS.get(level.checked_sub(1)?)?;
        Some(self.after_game_against(Self { points, deviation: LEVEL_DEVIATION, ..self }, has_won))
    }

    pub fn after_game_against(self, opponent: Self, has_won: Option<bool>) -> Self {
        self.after(opponent.points, opponent.deviation, has_won.map_or(Outcomes::DRAW, win_or_loss))
    }

    /// A rating grows less certain with each period in which its player has no game.
    pub fn after_rest(self, periods: u64) -> Self {
        let rested = (0..periods).fold(self.as_glicko(), |own, _| decay_deviation(&own));
        Self { deviation: rested.deviation, ..self }
    }

    /// `moves` counts the solver's own, and a puzzle is solved only without a slip or a hint.
    pub fn after_puzzle(self, Task { theme, goal }: Task, moves: usize, is_solved: bool) -> Self {
        let idea = match theme {
            Kind::MissedWin | Kind::MissedBlock => 400.0,
            Kind::UnderThreat => 550.0,
            Kind::Fork => 700.0,
            Kind::Stack | Kind::ForcingRun | Kind::MissedAttack => 800.0,
            Kind::Zugzwang => 1100.0,
            _ => 950.0,
        };
        let is_quiet_defence = goal == Goal::Defend && theme != Kind::MissedBlock;
        let length = if is_quiet_defence { 4 } else { moves.min(7) };
        self.after(idea + 80.0 * length as f64, PUZZLE_DEVIATION, win_or_loss(is_solved))
    }

    /// The level against which a game is most nearly even.
    pub fn suggested_level(self) -> usize {
        1 + LEVELS.windows(2).filter(|pair| pair[0] + pair[1] < 2.0 * self.points).count()
    }

    pub fn is_provisional(self) -> bool {
        self.deviation > SETTLED_DEVIATION
    }

    fn after(self, points: f64, deviation: f64, outcome: Outcomes) -> Self {
        let other = Glicko2Rating { rating: points, deviation, ..Glicko2Rating::new() };
        let (own, _) = glicko2(&self.as_glicko(), &other, &outcome, &Glicko2Config::new());
        Self { points: own.rating, deviation: own.deviation, volatility: own.volatility }
    }

    fn as_glicko(self) -> Glicko2Rating {
        let Self { points, deviation, volatility } = self;
        Glicko2Rating { rating: points, deviation, volatility }
    }
}

fn win_or_loss(has_won: bool) -> Outcomes {
    if has_won { Outcomes::WIN } else { Outcomes::LOSS }
}
