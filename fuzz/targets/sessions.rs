//! Stored sessions, matches in games files, and time controls. What opens is saved unchanged.

#![no_main]

use std::io::Cursor;
use std::time::Duration;

use connect4_engine::TimeControl;
use connect4_engine::record::Reader;
use connect4_session::{Participant, Session, SessionReader};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    if let Ok(clock) = text.parse::<TimeControl>() {
        assert_eq!(clock.to_string().parse::<TimeControl>().unwrap(), clock);
    }
    Session::from_json(&text).iter().for_each(check_saving);
    for filed in sessions_in(data) {
        check_saving(&filed);
    }
});

fn sessions_in(bytes: &[u8]) -> Vec<Session> {
    let Ok(mut reader) = Reader::new(Cursor::new(bytes.to_vec())) else { return Vec::new() };
    let filed = SessionReader::new(&mut reader, &Participant::guessed);
    filed.map_while(Result::ok).map(|filed| filed.session).collect()
}

fn check_saving(session: &Session) {
    let json = session.to_json();
    assert_eq!(Session::from_json(&json).unwrap().to_json(), json);
    let file = session.to_games_file(1, None, Duration::ZERO);
    let reopened = sessions_in(file.as_bytes());
    assert_eq!(reopened.last().map(Session::game), Some(session.game()), "{file}");
}
