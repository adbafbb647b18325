use connect4_coach::{Kind, Names, Review, Story};
use connect4_engine::record::End;
use connect4_engine::{Budget, Rules, Seat};

use crate::checker::{Finding, Scene};
use crate::{board, careless_game, game, numbers, reviewed, solver};

const COLOURS: Names<'static> = Names(["Red", "Yellow"]);

fn story(moves: &str, given: usize, end: End, winner: Option<Seat>) -> Story {
    let review = reviewed(&game(Rules::STANDARD, moves), given, &mut solver(Rules::STANDARD));
    Story::of(&review, end, winner)
}

fn plies(story: &Story) -> Vec<usize> {
    story.key_moves.iter().map(|key| key.index + 1).collect()
}

#[test]
fn a_fork_is_told_from_the_move_that_allowed_it() {
    let story = story("4455362", 0, End::Unfinished, None);
    assert_eq!((story.ending(), story.decided_at(), plies(&story)[0]), ("fork".into(), Some(3), 4));
    assert_eq!(
        story.summary(COLOURS),
        "Red won with a fork: winning cells in columns 2 and 6 at once. Red made those threats at move 5."
    );
    assert!(story.text(COLOURS).contains("At move 5, Red found a fork with column 3."));
    assert_eq!(story.first_move_for(&[Seat::SECOND]), Some(3));
}

#[test]
fn each_way_of_winning_is_named() {
    for (moves, ending) in [
        ("4141414", "missed-block"),
        ("3454137522", "under-threat"),
        ("43246243233633755", "stack"),
        ("76234464434263332322667647277755", "zugzwang"),
    ] {
        assert_eq!(story(moves, 0, End::Unfinished, None).ending(), ending, "{moves}");
    }
}

#[test]
fn a_game_that_the_board_did_not_decide_says_how_it_stood() {
    let told = |moves, end, winner| {
        let story = story(moves, 0, end, winner);
        assert_eq!((story.ending(), story.winner), (end.to_string(), winner));
        story.summary(COLOURS)
    };
    assert_eq!(
        told("44553", End::Resign, Some(Seat::FIRST)),
        "Yellow resigned after 5 moves. Yellow could no longer stop Red from winning."
    );
    assert_eq!(
        told("4455", End::Timeout, Some(Seat::SECOND)),
        "Yellow won, since Red ran out of time after 4 moves. Red could force a win: column 3 leads to a fork in columns 2 and 6."
    );
    assert_eq!(
        told("3", End::Agreed, None),
        "The players agreed to a draw after 1 move. With perfect play, the last position is a draw."
    );
    assert!(told("4", End::Unfinished, None).contains("a win for Red in 20 moves. Neither player"));
    assert_eq!(told("start", End::Unfinished, None), "The game is not over after 0 moves.");
}

#[test]
fn a_given_move_is_no_key_move() {
    let story = story("4455362", 4, End::Unfinished, None);
    assert_eq!((plies(&story), story.decided_at()), (vec![], None));
    assert!(
        story
            .summary(COLOURS)
            .ends_with("The given opening had decided the game, and no move changed that.")
    );
}

#[test]
fn every_story_keeps_to_its_form() {
    let (rules, mut solver) = (board(6, 5), solver(board(6, 5)));
    let mut draws = 0;
    for seed in 0..300 {
        let (game, given) = (careless_game(rules, seed), seed as usize % 3);
        let review = reviewed(&game, given, &mut solver);
        let (story, last_slip) = (Story::of(&review, End::Unfinished, None), review.slips().last());
        assert_eq!(story.decided_at(), last_slip);
        assert!(story.key_moves.len() <= 3);
        assert!(last_slip.is_none_or(|turn| plies(&story).contains(&(turn + 1))));
        assert!(
            story
                .key_moves
                .iter()
                .all(|key| key.index >= given && review.reason(key.index).is_some())
        );
        assert_eq!(story.finish.is_some(), story.winner.is_some());
        assert_eq!(
            story.winning_threats().len(),
            story.finish.as_ref().map_or(0, |it| it.cells.len())
        );
        draws += usize::from(story.ending() == "draw");
    }
    assert!(draws > 0);
}

#[test]
fn a_board_beyond_the_solver_has_a_story() {
    let mut review = Review::new(&game(board(20, 20), "9,9,10,10,8,7,11"), 0);
    review.give_up_all();
    let story = Story::of(&review, End::Unfinished, None);
    assert_eq!(
        (story.ending(), plies(&story), story.key_moves[0].reason.kind),
        ("fork".into(), vec![4], Kind::Fork)
    );
}

#[test]
fn every_sentence_of_a_story_is_true() {
    let ends = [
        (End::Unfinished, None),
        (End::Resign, Some(Seat::FIRST)),
        (End::Timeout, Some(Seat::SECOND)),
        (End::Agreed, None),
    ];
    for (rules, games) in [
        (Rules::STANDARD, 60),
        (board(5, 5), 400),
        (board(6, 5), 150),
        (Rules::new(5, 4, 3).unwrap(), 100),
    ] {
        let mut solver = solver(rules);
        for seed in 0..games {
            let (mut game, (end, winner)) =
                (careless_game(rules, seed), ends[seed as usize / 3 % 4]);
            // Every third game stops short of its end.
            for _ in 0..u64::from(seed % 3 == 0) * (1 + seed % 5) {
                game.undo();
            }
            let review = reviewed(&game, seed as usize % 7 / 5 * 6, &mut solver);
            let mut story = Story::of(&review, end, winner);
            story.deepen(&mut solver, &Budget::new()).unwrap();
            let (text, moves) = (story.text(Names::NUMBERED), numbers(game.moves()));
            let mut scene = Scene::of_game(rules, &moves, Some(&mut solver), u64::MAX).unwrap();
            (scene.given, scene.ending) =
                (review.given(), (end.to_string(), winner.map(Seat::index)));
            scene.lines =
                story.key_moves.iter().map(|key| (key.index, numbers(&key.reason.line))).collect();
            assert_eq!(scene.read(&text), Ok(Finding::Confirmed), "{rules} {moves:?}: {text}");
        }
    }
}

#[test]
fn the_checker_refutes_a_story_in_which_any_number_is_changed() {
    let (moves, mut solver) = ("322444345527323", solver(Rules::STANDARD));
    let text = story(moves, 0, End::Unfinished, None).text(Names::NUMBERED);
    let moves = numbers(game(Rules::STANDARD, moves).moves());
    let mut read = |text: &str| {
        Scene::of_game(Rules::STANDARD, &moves, Some(&mut solver), u64::MAX).unwrap().read(text)
    };
    assert_eq!(read(&text), Ok(Finding::Confirmed));
    let mut still_true = Vec::new();
    for (place, digit) in text.char_indices().filter(|(_, sign)| sign.is_ascii_digit()) {
        let other = if digit == '1' { '2' } else { char::from(digit as u8 - 1) };
        let changed = format!("{}{other}{}", &text[..place], &text[place + 1..]);
        still_true.extend(read(&changed).map(|_| changed[place - 7..place + 7].to_owned()));
    }
    // Another move wins too, and a lower bound can be lowered.
    assert_eq!(still_true, ["Column 2 would", " least 4 of th"]);
}

#[test]
fn a_run_is_told_as_it_was_played() {
    let text = story("3545455721434", 0, End::Unfinished, None).text(COLOURS);
    assert!(text.contains("Red can play columns 2 and then 4,"), "{text}");
    assert!(text.contains("The run would end in a fork in columns 3 and 4."), "{text}");
}

#[test]
fn where_a_game_was_lost_is_told_apart_from_where_it_could_have_been_made_hard() {
    let story = story("441415757424", 0, End::Unfinished, None);
    let roles: Vec<_> =
        story.key_moves_in_order().iter().map(|key| (key.index + 1, story.role(key))).collect();
    assert_eq!(roles, [(3, "Lost here"), (11, "Already lost")]);
    assert!(
        story.text(COLOURS).contains(
            "Red was already lost against perfect play, but could still have made it hard"
        )
    );
}
