//! The links that `join` takes. A server's address that was read once reads as itself again.

#![no_main]

#[path = "../../crates/online/src/link.rs"]
mod link;

use link::Link;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(link) = text.parse::<Link>() {
        assert!(link.tournament().is_none_or(|(server, _)| server.parse::<Link>().is_ok()));
        let Link { server, room, seat } = link;
        assert!(server.ends_with('/') && (room.is_some() || seat.is_none()));
        assert!(server.parse::<Link>().is_ok());
    }
});
