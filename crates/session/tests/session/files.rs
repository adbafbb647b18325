use std::time::Duration;

use connect4_engine::record::{End, Reader};
use connect4_session::{Action, Origin, Session, Setup};

use crate::{NOW, act, board, play, play_at, read, score, setup, start};

const STORED: &str = include_str!("../samples/session-1.json");
const FILED: &str = include_str!("../samples/match-1.jsonl");

/// The match that both samples hold.
fn sample_match() -> Session {
    let clock = Some("5m+3s".parse().unwrap());
    let terms =
        Setup { best_of: Some(5), clock, swap: Some(1), ..setup(&["Ann=human", "Bo=human"]) };
    let mut session = start(terms);
    play(&mut session, "1");
    act(&mut session, 1, Action::Swap);
    play(&mut session, "23");
    act(&mut session, 0, Action::Undo);
    play(&mut session, "12121");
    act(&mut session, 0, Action::NextGame);
    play(&mut session, "4");
    act(&mut session, 0, Action::Stay);
    act(&mut session, 1, Action::Resign);
    act(&mut session, 0, Action::NextGame);
    play(&mut session, "3");
    act(&mut session, 1, Action::Stay);
    act(&mut session, 1, Action::OfferDraw);
    act(&mut session, 0, Action::Accept);
    act(&mut session, 0, Action::NextGame);
    play(&mut session, "5");
    act(&mut session, 0, Action::Stay);
    play_at(&mut session, "5", NOW + Duration::from_secs(7));
    session
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let expected = sample_match();
    assert_eq!(Session::from_json(STORED).unwrap(), expected);
    let [filed] = &read(FILED)[..] else { panic!("one match") };
    assert_eq!(
        (filed.session.setup(), filed.session.rounds()),
        (expected.setup(), expected.rounds())
    );
    assert_eq!((filed.session.started(), filed.seed), (NOW, Some(9)));
    assert_eq!((score(&filed.session), board(&filed.session).as_str()), ([1, 1], "55"));
    assert_eq!(filed.session.rounds()[0].variation_count(), 1);
}

#[test]
fn a_match_is_an_ordinary_games_file() {
    let games: Vec<_> = Reader::new(FILED.as_bytes()).unwrap().map(Result::unwrap).collect();
    let ends: Vec<_> = games.iter().map(|game| game.end()).collect();
    assert_eq!(ends[..3], [End::Connect, End::Resign, End::Agreed]);
    let winners = games.iter().map(|game| Some(&*game.players()[game.winner()?.index()]));
    assert_eq!(winners.collect::<Vec<_>>(), [Some("Bo"), Some("Ann"), None, None]);
    assert!(games.iter().all(|game| game.fault().is_none()));
}

#[test]
fn joined_files_stay_matches_of_their_own() {
    let mut session = start(setup(&["human", "level:1"]));
    play(&mut session, "44");
    let text = session.to_games_file(1, None, NOW);
    assert_eq!(read(&[&text, FILED, &text, &text].concat()).len(), 4);
}

#[test]
fn games_that_were_picked_out_of_a_match_open_one_by_one() {
    let lines: Vec<_> = FILED.lines().collect();
    let found = read(&[lines[0], lines[2], lines[4], ""].join("\n"));
    let found: Vec<_> = found.iter().map(|filed| (filed.origin, board(&filed.session))).collect();
    assert_eq!(found, [(Origin::LooseGame, "4".into()), (Origin::LooseGame, "55".into())]);
}

#[test]
fn an_outside_bots_command_is_never_stored() {
    let mut session = start(setup(&["human", "Mine=exec:./secret --key"]));
    play(&mut session, "44");
    assert!(!(session.to_json() + &session.to_games_file(1, None, NOW)).contains("secret"));
}

#[test]
fn a_damaged_or_newer_session_is_refused_with_the_cause() {
    for (old, new, cause) in [
        (r#""version":1"#, r#""version":2"#, "stored in version 2"),
        ("[[0,1,", "[[0,8,", "no column 8"),
        ("[[0,1,", "[[99,1,", "no such move"),
        (r#""resign":1"#, r#""resign":2"#, "no such player"),
        (r#""starter":0"#, r#""starter":5"#, "no player 6"),
    ] {
        let error = Session::from_json(&STORED.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
