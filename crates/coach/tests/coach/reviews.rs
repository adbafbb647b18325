use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use connect4_coach::{Judgement, Pace, Review, Tally};
use connect4_engine::players::Random;
use connect4_engine::solver::Verdict;
use connect4_engine::{Budget, ColumnSet, Game, Host, Player, Progress, Rules, Seat};

use crate::oracle::Oracle;
use crate::{WorkClock, board, game, reviewed, solver};

fn random_game(rules: Rules, seed: u64) -> Game {
    let (mut game, mut player) = (Game::new(rules), Random::new());
    player.new_game(seed);
    while !game.is_over() {
        game.play(player.choose(&game, &Budget::new()).unwrap().column()).unwrap();
    }
    game
}

fn finished(mut review: Review) -> Review {
    let mut solver = solver(review.game().rules());
    review.finish(&mut solver, Pace::Exact(None), &WorkClock::standing(), |_| ()).unwrap();
    review
}

#[test]
fn a_review_agrees_with_the_solver_and_with_a_plain_search() {
    let mut verdicts = Vec::new();
    for rules in [Rules::new(4, 4, 3).unwrap(), Rules::new(5, 3, 3).unwrap(), board(4, 4)] {
        let (mut oracle, mut solver) = (Oracle::default(), solver(rules));
        for seed in 0..25 {
            let review = finished(Review::new(&random_game(rules, seed), 0));
            let mut last_slip = None;
            for (index, judgement) in review.judgements().iter().enumerate() {
                let (mut before, column) = (review.before(index), review.column(index));
                let proof = judgement.ruling().unwrap();
                let [played, top] = [proof.played, proof.best].map(|worth| worth.score().unwrap());
                let found = (played, top, proof.best_columns, proof.verdict);
                let own = solver.review_move(&before, column, &Budget::new()).unwrap();
                assert_eq!(
                    found,
                    (own.score(), own.best_score(), own.best_columns(), own.verdict())
                );

                let (score, best) =
                    (oracle.score_of(&mut before, column), oracle.best_score(&mut before));
                let open = before.legal_columns();
                let best_columns: ColumnSet = open
                    .iter()
                    .filter(|&each| oracle.score_of(&mut before, each) == best)
                    .collect();
                assert_eq!(
                    (played.value(), top.value(), proof.best_columns),
                    (score, best, best_columns),
                    "{rules}, seed {seed}, move {index}"
                );
                last_slip = (score.signum() != best.signum()).then_some(index).or(last_slip);
                verdicts.push(proof.verdict);
            }
            assert_eq!(review.turning_point(), last_slip, "{rules}, seed {seed}");
        }
    }
    for verdict in [Verdict::Best, Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder] {
        assert!(verdicts.contains(&verdict), "no move was a {verdict}");
    }
}

#[test]
fn given_moves_count_against_nobody_even_when_they_are_scored() {
    let game = game(Rules::STANDARD, "4455362");
    assert_eq!(finished(Review::new(&game, 0)).turning_point(), Some(3));
    let unscored = finished(Review::new(&game, 4));
    let scored = finished(Review::new(&game, 4).with_given_moves_scored());
    assert_eq!(unscored.judgements()[..4], [Judgement::Given; 4]);
    assert!(scored.judgements()[3].verdict() >= Some(Verdict::Mistake));
    for review in [unscored, scored] {
        assert!(review.is_proved() && review.turning_point().is_none());
        assert_eq!(review.tally(Seat::SECOND), Tally { best: 1, ..Tally::default() });
    }
}

#[test]
fn a_cancelled_review_leaves_the_rest_unknown_and_can_go_on() {
    let game = random_game(board(5, 4), 1);
    let (whole, mut review) = (finished(Review::new(&game, 0)), Review::new(&game, 0));
    let (stop, rest) = (AtomicBool::new(false), game.ply() - 3);
    let stop_after_three =
        |review: &Review| stop.store(review.count(Judgement::Pending) == rest, Ordering::Relaxed);
    review.finish(&mut solver(game.rules()), Pace::Exact(None), &stop, stop_after_three).unwrap();
    assert_eq!(review.judgements()[..rest], vec![Judgement::Pending; rest]);
    assert_eq!(review.judgements()[rest..], whole.judgements()[rest..]);
    assert!(!review.is_proved());
    assert_eq!(finished(review), whole);
}

#[test]
fn a_search_that_is_cancelled_does_not_call_its_move_too_hard() {
    struct StopsOnceSearching(AtomicBool);
    impl Host for StopsOnceSearching {
        fn should_stop(&self) -> bool {
            self.0.load(Ordering::Relaxed)
        }
        fn report(&self, _: &Progress) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let mut review = Review::new(&game(board(9, 9), "55"), 0);
    let host = StopsOnceSearching(AtomicBool::new(false));
    review.finish(&mut solver(board(9, 9)), Pace::Exact(None), &host, |_| ()).unwrap();
    assert_eq!(review.judgements(), [Judgement::Pending; 2]);
}

#[test]
fn a_review_that_runs_out_of_time_keeps_what_it_proved_and_marks_the_rest() {
    let mut review = Review::new(&game(board(9, 9), "5566473"), 0);
    let host = WorkClock::stepping(Duration::from_secs(1));
    let pace = Pace::Exact(Some(Duration::from_secs(10)));
    review.finish(&mut solver(board(9, 9)), pace, &host, |_| ()).unwrap();
    assert_eq!(review.judgements()[..4], [Judgement::Unsolved; 4]);
    assert!(review.judgements()[4..].iter().all(|each| each.verdict() == Some(Verdict::Best)));
    assert!(!review.is_proved() && review.turning_point().is_none());
    assert_eq!(review.tally(Seat::FIRST), Tally { best: 2, ..Tally::default() });
}

#[test]
fn no_move_is_the_turning_point_while_a_later_one_is_unknown() {
    let mut review = finished(Review::new(&game(Rules::STANDARD, "4455362"), 0));
    let mut judgements = review.judgements().to_vec();
    judgements[5] = Judgement::Unsolved;
    review.restore(judgements);
    assert_eq!((review.slips().last(), review.turning_point()), (Some(3), None));
}

#[test]
fn a_missed_block_in_a_lost_game_is_called_and_counted_as_that() {
    let game = game(Rules::STANDARD, "441415757424");
    let review = reviewed(&game, 0, &mut solver(game.rules()));
    assert_eq!(review.judgements()[10].verdict(), Some(Verdict::Inaccuracy));
    let named: Vec<_> =
        (0..12).filter_map(|index| Some((index + 1, review.oversight(index)?))).collect();
    assert_eq!(named, [(11, "missed block")]);
    let tally = review.tally(Seat::FIRST);
    assert_eq!(tally.oversights, [0, 1, 0]);
    assert_eq!(tally.best + tally.inaccuracies + tally.mistakes + tally.blunders, 5);
}
