use std::time::Duration;

use connect4_coach::{Analysis, Appraisal, Judgement, Pace, Review, Ruling, Worth};
use connect4_engine::solver::Verdict;
use connect4_engine::{Budget, ColumnSet, Game, Host, Rules, Score, Seat};
use connect4_net::Estimate;

use crate::{WorkClock, board, game, solver};

const THINK: Duration = Duration::from_millis(200);

fn clock() -> WorkClock {
    WorkClock::stepping(Duration::from_millis(1))
}

fn appraised(game: &Game, host: &dyn Host) -> Appraisal {
    Appraisal::within(game, &mut solver(game.rules()), THINK, host).unwrap()
}

#[test]
fn what_a_book_has_proved_is_given_as_proved() {
    let start = |columns, rows| appraised(&Game::new(board(columns, rows)), &clock()).analysis;
    let outcomes = |analysis: &Analysis| -> Vec<_> {
        let sure = analysis.worths().iter().map(|worth| worth.filter(|worth| worth.is_sure()));
        sure.map(|worth| worth.map(|worth| worth.estimate().percent())).collect()
    };
    let draw = Some(Worth::Proved(Score::DRAW));
    assert_eq!(start(7, 7).worth(), draw);
    assert_eq!(outcomes(&start(7, 7)), [50, 0, 50, 50, 50, 0, 50].map(Some));
    // Here the book knows who wins, but not how soon.
    assert_eq!(start(12, 4).worth(), Some(Worth::Estimated(Estimate::LOSS)));
    assert_eq!(outcomes(&start(12, 4)), [Some(0); 12]);
    // Here it knows one move that draws, and that no other is better.
    let tall = start(5, 14);
    assert_eq!(
        (tall.worth(), tall.favourite().map(|(column, _)| column.number())),
        (draw, Some(3))
    );
    assert!(tall.worths().iter().all(|worth| worth.unwrap().estimate() <= Estimate::EVEN));
}

#[test]
fn what_the_solver_can_finish_is_given_as_proved() {
    for game in [game(Rules::STANDARD, "444444"), game(Rules::STANDARD, "1212121")] {
        let (appraisal, solver) =
            (appraised(&game, &WorkClock::standing()), &mut solver(game.rules()));
        assert_eq!(appraisal.analysis, Analysis::exact(&game, solver, Budget::new).unwrap());
        assert_eq!(appraisal.line, solver.best_line(&game, &Budget::new()).unwrap());
        assert!(appraisal.is_line_proved);
    }
}

#[test]
fn a_large_board_gets_an_estimate_for_each_open_column_within_the_time() {
    let (game, host) = (game(board(9, 9), "111111111"), clock());
    let Appraisal { analysis, line, is_line_proved, .. } = appraised(&game, &host);
    assert!(host.now() < THINK * 5 / 4, "{:?}", host.now());
    assert_eq!(analysis.worths()[0], None);
    assert!(analysis.worths()[1..].iter().all(|worth| !worth.unwrap().is_sure()));
    let (column, worth) = analysis.favourite().unwrap();
    assert_eq!((analysis.worth(), analysis.proof()), (Some(worth), None));
    assert!(line[0] == column && line.len() == 9 && !is_line_proved);
}

#[test]
fn a_near_win_on_a_large_board_is_proved_beside_the_estimates() {
    let game = game(board(9, 9), "5566");
    let analysis = appraised(&game, &clock()).analysis;
    assert_eq!(analysis.worth().unwrap().label(&game), "win in 2");
    assert!(analysis.best_columns().iter().map(|column| column.number()).eq([4, 7]));
    assert!(analysis.worths().iter().all(Option::is_some) && !analysis.unsolved().is_empty());
}

#[test]
fn a_review_of_a_large_board_judges_every_move() {
    // The second player overlooks an open pair, the first misses the win, and so once more.
    let mut review = Review::new(&game(board(9, 9), "556616437"), 0);
    review.finish(&mut solver(board(9, 9)), Pace::Think(THINK), &clock(), |_| ()).unwrap();
    assert!(review.is_judged() && !review.is_proved());
    let ruling = |index: usize| review.judgements()[index].ruling().unwrap();
    assert_eq!(ruling(3).played.estimate(), Estimate::LOSS);
    assert!(ruling(3).verdict > Verdict::Best && ruling(4).verdict > Verdict::Best);
    assert_eq!((ruling(4).best.estimate(), ruling(8).verdict), (Estimate::WIN, Verdict::Best));
    assert!(!ruling(0).is_proved() && ruling(8).is_proved());
    let tally = review.tally(Seat::FIRST);
    assert_eq!(tally.best + tally.inaccuracies + tally.mistakes + tally.blunders, 5);
}

/// Each move's verdict, its estimate, and that of the best move.
fn turning_point(moves: [(Verdict, f64, f64); 5]) -> Option<usize> {
    let mut review = Review::new(&game(board(9, 9), "12345"), 0);
    review.restore(moves.map(|(verdict, played, best)| {
        let [played, best] = [played, best].map(|each| Worth::Estimated(Estimate::new(each)));
        Judgement::Ruled(Ruling { verdict, played, best, best_columns: ColumnSet::EMPTY })
    }));
    review.turning_point()
}

#[test]
fn the_turning_point_is_the_losers_last_real_slip() {
    use Verdict::{Best, Inaccuracy, Mistake};
    let (even, won) = ((Best, 0.0, 0.0), (Best, 0.9, 0.9));
    let wobble = [even, (Mistake, -0.6, 0.0), (Mistake, 0.1, 0.6), (Best, -0.4, -0.4), won];
    assert_eq!(turning_point(wobble), Some(1));
    let from_behind =
        [(Best, 0.4, 0.4), (Best, -0.4, -0.4), (Best, 0.4, 0.4), (Mistake, -0.9, -0.4), won];
    assert_eq!(turning_point(from_behind), Some(3));
    let drift = |first| [even, first, (Best, 0.2, 0.2), (Inaccuracy, -0.4, -0.2), won];
    assert_eq!(turning_point(drift((Mistake, -0.2, 0.3))), Some(1));
    assert_eq!(turning_point(drift(even)), Some(3));
    let collapse = |first| [even, first, (Best, 0.8, 0.8), (Inaccuracy, -1.0, -0.8), won];
    assert_eq!(turning_point(collapse(even)), Some(3));
    assert_eq!(turning_point(collapse((Inaccuracy, -0.5, -0.2))), Some(1));
}
