//! The arguments of `go`.

use std::time::Duration;

use connect4_engine::{Budget, ClockReading, Game};

/// A clock is spread over at most this many moves, since the early ones decide the game.
const MOVES_PLANNED: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
    clock: Option<ClockReading>,
    /// Whether the answer waits for `stop`.
    pub is_infinite: bool,
}

impl Limits {
    /// A clock is handed on to a player who `shares_clock`, and else becomes a time for the move.
    pub fn parse(words: &[&str], game: &Game, shares_clock: bool) -> Result<Self, String> {
        let (own_clock, own_increment) =
            (format!("p{}time", game.to_move()), format!("p{}inc", game.to_move()));
        let (mut limits, mut clock, mut increment) = (Self::default(), None, 0);
        let mut moves = (game.rules().cells() - game.ply()).div_ceil(game.rules().seats());
        let shares_clock = shares_clock && !words.contains(&"movestogo");
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            if word == "infinite" {
                (limits.is_infinite, limits.nodes) = (true, Some(u64::MAX));
                continue;
            }
            // A clock that has run over is sent as a negative number.
            let value = words.next().and_then(|value| value.parse::<i64>().ok());
            let value = value.ok_or(format!("go {word} needs a whole number"))?.max(0) as u64;
            match word {
                "movetime" => limits.time = Some(Duration::from_millis(value)),
                "nodes" => limits.nodes = Some(value),
                "depth" => limits.depth = Some(value.clamp(1, u32::MAX.into()) as u32),
                "movestogo" => moves = moves.min(value as usize),
                _ if word == own_clock => clock = Some(value),
                _ if word == own_increment => increment = value,
                _ if word.starts_with('p') && (word.ends_with("time") || word.ends_with("inc")) => {
                }
                _ => return Err(format!("go has no limit {word}")),
            }
        }
        let increment = Duration::from_millis(increment);
        let clock =
            clock.map(Duration::from_millis).map(|own| ClockReading::new(own, own, increment));
        if shares_clock {
            return Ok(Self { clock, ..limits });
        }
        let share = clock.map(|clock| clock.share_among(moves.min(MOVES_PLANNED) as u32));
        limits.time = limits.time.into_iter().chain(share).min();
        Ok(limits)
    }

    pub fn budget(self) -> Budget<'static> {
        let budget = self.time.into_iter().fold(Budget::new(), Budget::with_time);
        let budget = self.nodes.into_iter().fold(budget, Budget::with_nodes);
        let budget = self.clock.into_iter().fold(budget, Budget::with_clock);
        self.depth.into_iter().fold(budget, Budget::with_depth)
    }
}

#[test]
fn the_movers_clock_is_shared_out() {
    let time = |text: &str| {
        let words: Vec<_> = text.split(' ').collect();
        Limits::parse(&words, &Game::default(), false)
            .map(|limits| limits.time.unwrap().as_millis())
    };
    assert_eq!(time("p1time 12000 p2time 5 p1inc 400 p2inc 0"), Ok(1300));
    assert_eq!(time("p1time 100 p1inc 1000"), Ok(50));
    assert_eq!(time("p1time -3"), Ok(0));
    assert_eq!(time("movetime"), Err("go movetime needs a whole number".to_owned()));
}
