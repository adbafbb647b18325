//! The players that every bot meets. They and their ratings never change, so that ratings can be
//! compared from year to year.

use std::sync::Arc;

use crate::bot::Bot;
use crate::venue::Venue;

/// Each player's spec and its Elo, from the weakest up.
pub const LADDER: [(&str, f64); 6] = [
    ("random", 0.0),
    ("not-so-greedy", 620.0),
    ("greedy", 980.0),
    ("minimax:2", 1300.0),
    ("minimax:4", 1380.0),
    ("minimax:8", 1520.0),
];

pub fn bots(venue: &Arc<Venue>) -> [(&'static str, Bot); LADDER.len()] {
    LADDER.map(|(spec, _)| (spec, Bot::of_spec(spec.parse().expect("it is valid"), venue)))
}

/// A better player needs a name of its own, and the ladder keeps the old one.
#[test]
fn the_ladder_plays_as_it_always_has() {
    use std::sync::atomic::AtomicBool;

    use crate::matches::{Match, Terms};

    let rules = connect4_engine::Rules::STANDARD;
    let terms = Terms { rules, games: 20, seed: 0, has_openings: true };
    let venue = Arc::new(Venue::new(connect4_arena::Factory::new(), rules, Vec::new()));
    let (ladder, mut games) = (bots(&venue), Vec::new());
    for pair in ladder.windows(2) {
        let played = Match::play([&pair[0].1, &pair[1].1], terms, &AtomicBool::new(false));
        games.extend(played.games.iter().map(|game| format!("{:?}", game.moves)));
    }
    assert_eq!(crate::files::digest(&games), "69913379a6925292a0f5ecc996d968f9");
}
