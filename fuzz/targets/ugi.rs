//! What a host says to `connect4 ugi`. Every `go` must get one `bestmove`.

#![no_main]

#[path = "../../crates/cli/src/commands/ugi/limits.rs"]
mod limits;
#[path = "../../crates/cli/src/commands/ugi/moves.rs"]
mod moves;
#[path = "../../crates/cli/src/commands/ugi/search.rs"]
mod search;
#[path = "../../crates/cli/src/commands/ugi/session.rs"]
mod session;

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use connect4_engine::Rules;

static ANSWERS: AtomicUsize = AtomicUsize::new(0);

fn say(text: &str) -> io::Result<()> {
    ANSWERS.fetch_add(usize::from(text.starts_with("bestmove ")), Relaxed);
    Ok(())
}

fn complain(_: &str) -> io::Result<()> {
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = session::Session::new("greedy".parse().unwrap(), Rules::STANDARD, 1).unwrap();
    for line in text.lines() {
        let is_go = line.trim_start_matches('\u{feff}').split_whitespace().next() == Some("go");
        let _ = session.hear(line).unwrap();
        let _ = session.hear("stop").unwrap();
        assert_eq!(ANSWERS.swap(0, Relaxed), usize::from(is_go));
    }
});
