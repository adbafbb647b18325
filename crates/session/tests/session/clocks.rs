use std::time::Duration;

use connect4_engine::record::End;
use connect4_session::{Action, Event, Session, Setup};

use crate::{NOW, board, columns, play_at, score, setup, start};

fn at(seconds: u64) -> Duration {
    NOW + Duration::from_secs(seconds)
}

fn timed() -> Session {
    start(Setup { clock: Some("1m+2s".parse().unwrap()), ..setup(&["human"; 2]) })
}

fn clocks(session: &Session, seconds: u64) -> [u64; 2] {
    [0, 1].map(|player| session.time_left(player, at(seconds)).unwrap().as_secs())
}

#[test]
fn the_clocks_stand_until_the_first_move_and_each_move_adds_the_increment() {
    let mut session = timed();
    assert_eq!(clocks(&session, 500), [60, 60]);
    play_at(&mut session, "4", at(500));
    assert_eq!(clocks(&session, 510), [62, 50]);
    play_at(&mut session, "4", at(510));
    assert_eq!(clocks(&session, 515), [57, 52]);
}

#[test]
fn a_move_that_comes_too_late_loses_on_time() {
    let mut session = timed();
    play_at(&mut session, "4", at(0));
    assert_eq!(session.tick(at(59)), None);
    assert_eq!(session.apply(1, Action::play(columns("4")[0]), at(60)), Ok(vec![Event::Ended]));
    assert_eq!((board(&session).as_str(), score(&session)), ("4", [1, 0]));
    assert_eq!(session.record_of(session.round(), 1).end(), End::Timeout);
}

#[test]
fn a_pause_and_an_absence_are_charged_to_nobody() {
    let mut session = timed();
    play_at(&mut session, "4", at(0));
    session.apply(0, Action::Pause, at(10)).unwrap();
    session.apply(0, Action::Resume, at(1000)).unwrap();
    assert_eq!(clocks(&session, 1005), [62, 45]);
    session.wake(at(1005), at(9000));
    assert_eq!(clocks(&session, 9001), [62, 44]);
}

#[test]
fn looking_back_stops_the_clock_and_gives_no_time() {
    let mut session = timed();
    play_at(&mut session, "4", at(0));
    session.apply(0, Action::Undo, at(20)).unwrap();
    assert_eq!(session.running_clock(), None);
    session.apply(0, Action::Redo, at(500)).unwrap();
    assert_eq!(clocks(&session, 500), [62, 40]);
}
