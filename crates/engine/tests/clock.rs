//! The searching players on a game's clock.

use std::cell::Cell;
use std::time::Duration;

use connect4_engine::spec::PlayerSpec;
use connect4_engine::{Budget, ClockReading, Decision, Game, Host, Rules};

/// A host whose time moves on by a millisecond whenever it is read.
#[derive(Default)]
struct Ticking(Cell<Duration>);

impl Host for Ticking {
    fn now(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(1))
    }
}

/// The first move on 9x7, which no solver finds in time, and how long it took.
fn think(spec: &str, connect: usize, clock: Option<ClockReading>) -> (Decision, Duration) {
    let (game, host) = (Game::new(Rules::new(9, 7, connect).unwrap()), Ticking::default());
    let mut player = spec.parse::<PlayerSpec>().unwrap().build(game.rules()).unwrap();
    let budget = clock.into_iter().fold(Budget::new().with_host(&host), Budget::with_clock);
    (player.choose(&game, &budget).unwrap(), host.0.get())
}

#[test]
fn no_player_thinks_past_its_share() {
    let own = Duration::from_millis(680);
    let clock = ClockReading::new(own, own, Duration::ZERO);
    let share = clock.share(&Game::new(Rules::new(9, 7, 4).unwrap()));
    let searchers = ["minimax:30", "minimax:time=1m", "mcts", "mcts:sims=1000000", "perfect"];
    // With lines of four, the net would play these levels.
    let levels = [("level:7", 5), ("level:8", 5)];
    for (spec, connect) in searchers.map(|spec| (spec, 4)).into_iter().chain(levels) {
        let (_, spent) = think(spec, connect, Some(clock));
        let slack = Duration::from_millis(5);
        assert!((share / 2..=share + slack).contains(&spent), "{spec} took {spent:?} of {share:?}");
    }
}

#[test]
fn the_net_takes_longer_in_the_opening_but_leaves_most_of_its_clock() {
    let own = Duration::from_millis(680);
    let clock = ClockReading::new(own, own, Duration::ZERO);
    for spec in ["net", "level:8"] {
        let (_, spent) = think(spec, 4, Some(clock));
        assert!((own / 60..own / 6).contains(&spent), "{spec} took {spent:?}");
    }
}

#[test]
fn a_long_clock_raises_no_limit() {
    let day = Duration::from_secs(86_400);
    for spec in
        ["minimax:4", "minimax:time=20ms", "mcts:sims=100", "mcts:20ms", "net:20ms", "level:3"]
    {
        let clock = ClockReading::new(day, day, day);
        assert_eq!(think(spec, 4, Some(clock)).0, think(spec, 4, None).0, "{spec}");
    }
}
