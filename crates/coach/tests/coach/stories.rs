use connect4_coach::{Kind, Names, Review, Story};
use connect4_engine::record::End;
use connect4_engine::{Rules, Seat};

use crate::{board, careless_game, game, reviewed, solver};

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
        assert!(story.key_moves.len() <= 3 && (last_slip.is_none() || !story.key_moves.is_empty()));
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
