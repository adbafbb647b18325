use connect4_coach::{Goal, Kind, Rating, Task};

#[test]
fn a_rating_settles_between_the_levels_that_one_beats_and_loses_to() {
    let mut rating = Rating::default();
    assert!(rating.is_provisional());
    for _ in 0..20 {
        rating = rating.after_game(4, Some(true)).unwrap().after_game(5, Some(false)).unwrap();
    }
    assert!((1203.0..1399.0).contains(&rating.points) && !rating.is_provisional(), "{rating:?}");
    assert!([4, 5].contains(&rating.suggested_level()));
    assert_eq!((rating.after_game(0, None), rating.after_game(9, None)), (None, None));
}

#[test]
fn a_hard_puzzle_gains_more_and_loses_less_than_an_easy_one() {
    let after = |theme, is_solved| {
        Rating::default().after_puzzle(Task { theme, goal: Goal::Win }, 2, is_solved).points
    };
    let start = Rating::default().points;
    assert!(start < after(Kind::Fork, true) && after(Kind::Fork, true) < after(Kind::Trap, true));
    assert!(
        after(Kind::Fork, false) < after(Kind::Trap, false) && after(Kind::Trap, false) < start
    );
}
