use connect4_session::Presence::{Away, Free, Offline, Online};
use connect4_session::{Action, Event, Phase, Presence, Refusal, Session, Setup, Venue};

use crate::{NOW, act, columns, play, read, score, setup, start};

fn room(seats: usize, clock: Option<&str>) -> Session {
    let clock = clock.map(|clock| clock.parse().unwrap());
    start(Setup { best_of: None, clock, ..setup(&vec!["human"; seats]) })
}

fn seat(own: usize, presence: &[Presence]) -> Venue {
    Venue::Room { own: Some(own), presence: presence.into(), refereed: false }
}

#[test]
fn the_ways_out_depend_on_the_moves_the_clock_and_the_mover() {
    use Refusal::*;
    for (clock, moves, mover, abort, claim) in [
        (None, "", Free, Ok(1), Err(Waiting)),
        (None, "", Online, Ok(1), Err(NoClock)),
        (None, "44", Offline, Err(TooLateToAbort), Err(NoClock)),
        (None, "44", Away, Ok(1), Err(NoClock)),
        (Some("1m"), "", Away, Ok(1), Ok(1)),
        (Some("1m"), "44", Offline, Err(TooLateToAbort), Err(NotAway)),
        (Some("1m"), "44", Away, Err(TooLateToAbort), Ok(1)),
        // Whoever is to move cannot be rid of a player who waits.
        (Some("1m"), "444", Away, Err(TooLateToAbort), Err(NotAway)),
        (None, "444", Away, Err(TooLateToAbort), Err(NoClock)),
        (Some("1m"), "1212121", Away, Err(GameOver), Err(GameOver)),
    ] {
        let (mut session, venue) = (room(2, clock), seat(1, &[mover, Online]));
        play(&mut session, moves);
        let found = [Action::Abort, Action::Claim].map(|it| session.player_for(&venue, &it));
        assert_eq!(found, [abort, claim], "{clock:?} {moves} {mover:?}");
    }
}

#[test]
fn an_abort_counts_for_nobody_and_a_claim_for_the_claimant() {
    let (mut session, presence) = (room(3, Some("1m")), [Online, Away, Online]);
    play(&mut session, "12");
    session.act(&seat(0, &presence), Action::Abort, NOW).unwrap();
    assert_eq!((score(&session), session.standings().draws()), ([0, 0], 0));
    act(&mut session, 0, Action::NextGame);
    session.act(&seat(2, &presence), Action::Claim, NOW).unwrap();
    let result = session.situation().result().unwrap();
    assert_eq!((&*result.end, result.winner, result.quitter), ("abandoned", Some(2), Some(1)));

    let text = session.to_games_file(1, None, NOW);
    assert!(text.contains(r#""winner":null,"end":"aborted""#), "{text}");
    assert!(text.contains(r#""winner":2,"end":"abandoned""#), "{text}");
    assert_eq!(read(&text)[0].session.rounds(), session.rounds());
}

#[test]
fn a_view_allows_exactly_what_its_venue_can_do() {
    use Action::*;
    let mut session = room(2, None);
    let waiting = session.view(&seat(0, &[Online, Free]), NOW);
    assert_eq!(
        (waiting.phase, waiting.has_turn, waiting.allowed),
        (Phase::Waiting, false, vec![Abort])
    );
    play(&mut session, "44");
    act(&mut session, 0, OfferDraw);
    for (venue, allowed) in [
        (seat(0, &[Online; 2]), vec![Resign, Withdraw]),
        (seat(1, &[Online; 2]), vec![Resign, OfferDraw, Accept, Decline]),
        (Venue::Room { own: None, presence: vec![Online; 2], refereed: false }, vec![]),
        (Venue::Screen, vec![Resign, Accept, Decline, Undo, Pause, Resume]),
    ] {
        assert_eq!(session.view(&venue, NOW).allowed, allowed);
    }
}

#[test]
fn a_later_copy_tells_what_has_happened() {
    let mut session = room(2, None);
    play(&mut session, "4");
    let earlier = session.clone();
    play(&mut session, "5");
    act(&mut session, 0, Action::Resign);
    let moved = Event::Moved { player: 1, column: columns("5")[0] };
    assert_eq!(session.events_since(&earlier), [moved, Event::Ended]);
    assert_eq!(session.events_since(&session), []);
    assert!(session.includes(&earlier) && !earlier.includes(&session));
    assert!(!session.clone().copied_at(NOW * 2).includes(&earlier));
}
