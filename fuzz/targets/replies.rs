//! What outside bots answer, in each protocol. No answer may become an illegal move.

#![no_main]

#[path = "../../crates/arena/src/bots/reply.rs"]
mod reply;
#[expect(dead_code, reason = "replies use only some of it")]
#[path = "../../crates/arena/src/text.rs"]
mod text;

use connect4_engine::notation::parse_position;
use connect4_engine::{Decision, PlayerError, Rules};
use reply::{AdapterLine, UgiInfo};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = parse_position("444444", Rules::STANDARD).unwrap();
    let check = |answer: Result<Decision, PlayerError>| match answer {
        Ok(decision) => assert!(decision.ranking().iter().all(|&own| game.landing(own).is_ok())),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    };
    let mut info = UgiInfo::default();
    for line in text.lines() {
        check(reply::decision(&game, line));
        reply::names_square(line);
        match AdapterLine::read(line) {
            AdapterLine::Reply(answer) => check(answer.and_then(|own| reply::decision(&game, own))),
            AdapterLine::Warning(message) => assert!(line.ends_with(message)),
            AdapterLine::Printed => info.read(line),
        }
    }
    check(info.decision(&game, text.lines().last().unwrap_or_default()));
});
