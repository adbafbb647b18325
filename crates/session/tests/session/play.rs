use connect4_engine::{Game, Rules, Seat};
use connect4_session::{Action, Ending, Event, Refusal, Session, Setup, SetupError, Stage};

use crate::{NOW, act, board, columns, digits, play, score, setup, start};

fn two_wins_over_level_1() -> Session {
    let mut session = start(Setup { best_of: Some(3), ..setup(&["human", "level:1"]) });
    play(&mut session, "1212121");
    act(&mut session, 0, Action::NextGame);
    play(&mut session, "71212131");
    session
}

#[test]
fn undoing_all_of_a_game_that_the_computer_started_keeps_it_and_the_score() {
    let mut session = two_wins_over_level_1();
    while session.apply(0, Action::Undo, NOW).is_ok() {}
    assert_eq!((board(&session).as_str(), score(&session)), ("7", [2, 0]));
    assert_eq!(session.program_to_act(), None);
    while session.apply(0, Action::Redo, NOW).is_ok() {}
    assert_eq!(session, two_wins_over_level_1());
}

#[test]
fn another_move_after_an_undo_starts_the_line_that_counts() {
    let mut session = two_wins_over_level_1();
    act(&mut session, 0, Action::Undo);
    play(&mut session, "5");
    assert_eq!(score(&session), [1, 0]);
    let [left] = &session.round().variations()[..] else { panic!("one variation") };
    assert_eq!((left.shared, digits(left.situation.game().moves()).as_str()), (7, "71212131"));
    assert_eq!(left.situation.winner(), Some(0));
}

#[test]
fn the_same_move_after_an_undo_brings_back_the_reply() {
    let mut session = start(setup(&["human", "level:1"]));
    play(&mut session, "4536");
    act(&mut session, 0, Action::Undo);
    play(&mut session, "3");
    assert_eq!((board(&session).as_str(), session.round().variation_count()), ("4536", 0));
}

#[test]
fn people_keep_their_names_whoever_starts() {
    let mut session = start(Setup { starter: 1, ..setup(&["Ann=human", "Bo=human"]) });
    play(&mut session, "1212121");
    assert_eq!(session.players()[session.situation().winner().unwrap()].name(), "Bo");
    let mut rematch = start(session.rematch());
    play(&mut rematch, "1212121");
    assert_eq!(rematch.players()[rematch.situation().winner().unwrap()].name(), "Ann");
}

#[test]
fn a_swap_gives_the_placed_discs_to_the_player_who_chose() {
    let mut session = start(Setup { swap: Some(3), ..setup(&["Ann=human", "Bo=human"]) });
    for column in columns("121") {
        assert_eq!(session.apply(1, Action::play(column), NOW), Err(Refusal::NotYourTurn));
        act(&mut session, 0, Action::play(column));
    }
    assert_eq!(*session.situation().stage(), Stage::ChoosingSide);
    assert_eq!(session.apply(1, Action::play(columns("4")[0]), NOW), Err(Refusal::SideToChoose));
    act(&mut session, 1, Action::Swap);
    assert_eq!(session.situation().actor(), Some(0));
    play(&mut session, "2121");
    let record = session.record_of(session.round(), 1);
    assert_eq!(record.players(), ["Bo", "Ann"]);
    assert_eq!((digits(record.opening()).as_str(), score(&session)), ("121", [0, 1]));
}

#[test]
fn a_swap_that_could_decide_the_game_is_refused() {
    let refusal = |setup| Session::new(setup, NOW).unwrap_err();
    let seven = Setup { swap: Some(7), ..setup(&["human"; 2]) };
    assert_eq!(refusal(seven), SetupError::SwapDiscs { discs: 7, most: 6 });
    assert_eq!(refusal(Setup { swap: Some(1), ..setup(&["human"; 3]) }), SetupError::SwapSeats);
}

#[test]
fn a_draw_needs_every_other_player() {
    let mut session = start(setup(&["human"; 3]));
    play(&mut session, "4");
    act(&mut session, 1, Action::OfferDraw);
    assert_eq!(session.apply(1, Action::Accept, NOW), Err(Refusal::NoOffer));
    assert_eq!(session.apply(0, Action::Accept, NOW), Ok(vec![]));
    assert_eq!(session.apply(2, Action::Accept, NOW), Ok(vec![Event::Ended]));
    assert_eq!(session.situation().ending(), Some(&Ending::Agreement));
}

#[test]
fn a_draw_offer_outlasts_ones_own_move_but_not_the_answering_one() {
    let mut session = start(setup(&["human"; 2]));
    act(&mut session, 0, Action::OfferDraw);
    play(&mut session, "4");
    assert!(session.is_asked(1));
    play(&mut session, "4");
    assert_eq!(session.offer(), None);
    act(&mut session, 0, Action::OfferUndo);
    play(&mut session, "4");
    assert_eq!(session.apply(1, Action::Accept, NOW), Err(Refusal::NoOffer));
}

#[test]
fn an_offer_is_not_put_to_a_computer() {
    let mut alone = start(setup(&["human", "level:1"]));
    assert_eq!(alone.apply(0, Action::OfferDraw, NOW), Err(Refusal::ComputerAsked));
}

#[test]
fn an_accepted_undo_goes_back_to_the_turn_of_the_player_who_asked() {
    let mut session = start(setup(&["human"; 2]));
    play(&mut session, "4455");
    act(&mut session, 0, Action::OfferUndo);
    act(&mut session, 1, Action::Accept);
    assert_eq!((board(&session).as_str(), session.is_live()), ("44", true));
    assert_eq!(session.round().variation_count(), 1);
}

#[test]
fn a_resignation_counts_for_the_opponent() {
    let mut session = start(setup(&["human", "level:1"]));
    play(&mut session, "4");
    act(&mut session, 0, Action::Resign);
    assert_eq!(score(&session), [0, 1]);
    assert_eq!(session.apply(0, Action::NextGame, NOW), Err(Refusal::MatchOver));
}

#[test]
fn trying_again_always_gives_the_person_one_of_their_own_moves() {
    let mut lost = start(setup(&["human", "level:1"]));
    play(&mut lost, "71212131");
    for (ply, expected) in [(8, "712121"), (7, "712121"), (6, "712121"), (5, "7121"), (0, "")] {
        let retry = start(lost.retry(lost.round(), ply));
        assert_eq!((board(&retry).as_str(), retry.person_to_act()), (expected, Some(0)));
        assert_eq!(retry.situation().seat_of(0), Seat::FIRST);
    }
}

#[test]
fn an_opening_cannot_be_undone() {
    let opening = Game::from_moves(Rules::STANDARD, columns("445")).unwrap();
    let mut session = start(Setup { opening, ..setup(&["human"; 2]) });
    assert_eq!(session.apply(0, Action::Undo, NOW), Err(Refusal::NothingToUndo));
}

#[test]
fn an_assisted_player_cannot_miss_a_block() {
    let mut session = start(setup(&["human", "assisted"]));
    play(&mut session, "12121");
    assert_eq!(session.apply(1, Action::play(columns("4")[0]), NOW), Err(Refusal::MissesBlock));
    play(&mut session, "1");
}
