//! The session, driven as a front end drives it.

mod clocks;
mod files;
mod play;
mod random_actions;
mod study;
mod swap;
mod venues;

use std::io::Cursor;
use std::time::Duration;

use connect4_engine::record::Reader;
use connect4_engine::{Column, Rules};
use connect4_session::{Action, FiledSession, Participant, Session, SessionReader, Setup};

const NOW: Duration = Duration::from_secs(1_800_000_000);

fn setup(specs: &[&str]) -> Setup {
    let players = specs.iter().map(|spec| Participant::new(&spec.parse().unwrap())).collect();
    Setup::new(Rules::STANDARD.with_seats(specs.len()).unwrap(), players)
}

fn start(setup: Setup) -> Session {
    Session::new(setup, NOW).unwrap()
}

fn columns(digits: &str) -> Vec<Column> {
    digits.bytes().map(|digit| Column::from_number(usize::from(digit - b'0')).unwrap()).collect()
}

fn digits(columns: &[Column]) -> String {
    columns.iter().map(|column| column.number().to_string()).collect()
}

/// Each move is played by whoever has the turn.
fn play_at(session: &mut Session, moves: &str, now: Duration) {
    for column in columns(moves) {
        let player = session.situation().actor().unwrap();
        session.apply(player, Action::play(column), now).unwrap();
    }
}

fn play(session: &mut Session, moves: &str) {
    play_at(session, moves, NOW);
}

#[track_caller]
fn act(session: &mut Session, player: usize, action: Action) {
    session.apply(player, action, NOW).unwrap();
}

fn board(session: &Session) -> String {
    digits(session.game().moves())
}

fn score(session: &Session) -> [usize; 2] {
    [0, 1].map(|player| session.standings().wins(player))
}

fn read(text: &str) -> Vec<FiledSession> {
    let mut reader = Reader::new(Cursor::new(text.to_owned())).unwrap();
    SessionReader::new(&mut reader, &Participant::guessed).map(Result::unwrap).collect()
}
