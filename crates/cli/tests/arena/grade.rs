use crate::{Desk, number, text};

const BOARD: &str = "--columns 5 --rows 4";

#[test]
fn perfect_play_has_full_marks_and_the_baselines_rank() {
    let grade = Desk::new().json(&format!("grade perfect --positions 150 {BOARD}"));
    assert_eq!(
        [&grade["positions"], &grade["kept_outcome"], &grade["perfect"]].map(number),
        [150.0, 1.0, 1.0]
    );
    assert!(number(&grade["perfect_error"]) > 0.01 && grade["phases"][2]["phase"] == "end");
    let kept = |place: usize| number(&grade["baselines"][place]["kept_outcome"]);
    assert!(kept(0) < 0.6 && kept(0) < kept(1) && kept(1) < kept(3), "{grade}");
}

#[test]
fn every_miss_is_one_by_the_solvers_word_whatever_the_jobs() {
    let desk = Desk::new();
    let run = format!("grade random --positions 60 --misses 60 --beside none {BOARD}");
    let grade = desk.json(&format!("{run} --jobs 1"));
    assert_eq!(grade, desk.json(&format!("{run} --jobs 3")));
    let misses = grade["worst_misses"].as_array().unwrap();
    assert_eq!(misses.len() as f64, (60.0 * (1.0 - number(&grade["kept_outcome"]))).round());
    for miss in misses.iter().take(5) {
        let solved = desk.json(&format!("solve --each {BOARD} {}", text(&miss["position"])));
        let played = &solved["columns"][number(&miss["column"]) as usize - 1];
        assert_eq!((played, &solved["score"]), (&miss["score"], &miss["best_score"]));
        assert!(played.as_i64().unwrap().signum() < solved["score"].as_i64().unwrap().signum());
    }
}

#[cfg(unix)]
#[test]
fn a_forfeit_is_a_miss_with_its_cause() {
    let (out, _) =
        Desk::new().run(&format!("grade exec:false --positions 5 --beside none {BOARD}"), 0);
    assert!(
        out.contains("forfeited in 5 positions") && out.contains("it exited with status 1"),
        "{out}"
    );
}

#[test]
fn boards_without_a_grade_are_refused() {
    let desk = Desk::new();
    desk.refuses("grade random --seats 3", 2, "two players");
    desk.refuses("grade random --columns 1", 1, "where the choice of move matters");
}

#[test]
fn a_file_is_graded_whole_or_refused() {
    let desk = Desk::new();
    // Only the second of these is lost whatever is played.
    desk.write("own.csv", "id,moves\na,12121\nb,44553\nc,121212\n");
    let grade = desk.json("grade greedy --file own.csv --beside none");
    assert_eq!((text(&grade["set"]), number(&grade["positions"])), ("own", 3.0));
    assert_eq!(number(&grade["choice_matters"]["positions"]), 2.0);
    desk.write("bad.txt", "4453\n1212121\n");
    desk.refuses("grade greedy --file bad.txt", 1, "bad.txt, line 2: the game is over");
    desk.refuses("grade greedy --file own.csv --positions 2", 2, "cannot be used with");
}

#[test]
fn early_positions_have_8_to_13_discs_and_each_miss_has_a_kind() {
    let run = format!("grade random --set early --positions 60 --misses 60 --beside none {BOARD}");
    let grade = Desk::new().json(&run);
    let misses = grade["worst_misses"].as_array().unwrap();
    assert!(misses.iter().all(|miss| (8..=13).contains(&text(&miss["position"]).len())));
    let counts = grade["errors"].as_array().unwrap().iter().map(|row| number(&row["count"]));
    assert!(misses.len() > 10 && counts.sum::<f64>() == misses.len() as f64);
}
