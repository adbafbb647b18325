//! What a host says to `connect4 ugi`. Every `go` must get one `bestmove`.

#![no_main]

#[path = "../../crates/cli/src/commands/ugi/conversation.rs"]
mod conversation;
#[path = "../../crates/cli/src/commands/ugi/limits.rs"]
mod limits;
#[path = "../../crates/cli/src/commands/ugi/moves.rs"]
mod moves;
#[path = "../../crates/cli/src/commands/ugi/search.rs"]
mod search;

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
    let mut conversation =
        conversation::Conversation::new("greedy".parse().unwrap(), Rules::STANDARD, 1).unwrap();
    for line in text.lines() {
        let is_go = line.trim_start_matches('\u{feff}').split_whitespace().next() == Some("go");
        let _ = conversation.hear(line).unwrap();
        let _ = conversation.hear("stop").unwrap();
        assert_eq!(ANSWERS.swap(0, Relaxed), usize::from(is_go));
    }
});
