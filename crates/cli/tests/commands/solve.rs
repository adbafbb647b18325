use serde_json::json;

use crate::{HARD, run};

const DRAWN: &str = "55466554422442623";

#[test]
fn each_column_has_its_score() {
    assert_eq!(
        run(&format!("solve --each {DRAWN}"), "").out,
        format!("{DRAWN} -4 0 -4 -4 0 -7 -12\n")
    );
    assert_eq!(
        run(&format!("solve --each --weak {DRAWN}"), "").out,
        format!("{DRAWN} -1 0 -1 -1 0 -1 -1\n")
    );
    assert_eq!(run("solve --each --columns 3 --rows 1 --connect 2 1", "").out, "1 - 0 -1\n");
}

#[test]
fn a_finished_game_has_the_score_of_its_ending() {
    assert_eq!(run("solve 1212121 445533", "").out, "1212121 -18\n445533 18\n");
    assert_eq!(run("solve --weak 1212121 445533", "").out, "1212121 -1\n445533 1\n");
    assert_eq!(run("solve --each 1212121", "").out, "1212121 - - - - - - -\n");
}

#[test]
fn impossible_games_name_the_move() {
    run("solve 1111111", "").fails(1, "move 7: column 1 is full");
    run("solve 12121212", "").fails(1, "move 8: the game ended at move 7");
}

#[test]
fn json_has_the_work_done_and_the_errors() {
    let lines = run(&format!("solve --json --each {DRAWN} 1111111"), "").json();
    assert_eq!((&lines[0]["position"], &lines[0]["score"]), (&json!(DRAWN), &json!(0)));
    assert_eq!(lines[0]["columns"], json!([-4, 0, -4, -4, 0, -7, -12]));
    assert!(lines[0]["nodes"].as_u64() > Some(0) && lines[0]["seconds"].is_f64());
    assert_eq!(lines[1], json!({"input": "1111111", "error": "move 7: column 1 is full"}));
}

#[test]
fn zero_based_changes_only_what_is_read() {
    assert_eq!(run("solve --zero-based 334422", "").out, "445533 18\n");
}

#[test]
fn a_timeout_gives_the_bounds_and_goes_on() {
    let run = run(&format!("solve --timeout 200ms {HARD} 121212"), "");
    run.fails(1, "timeout: stopped with the score between");
    assert_eq!(run.out, "start error\n121212 38\n");
}

#[test]
fn analyze_says_whose_view_it_is() {
    let out = run(&format!("analyze {DRAWN}"), "").out;
    for text in
        ["| |2|1|1|1|2| |", "Player 2 to move", "it is a draw.", "6  loss in 6", "Best line: "]
    {
        assert!(out.contains(text), "{out}");
    }
    assert!(run("analyze 1212121", "").out.contains("player 1 won"));
}

#[test]
fn the_best_line_ends_as_the_score_says() {
    let position = format!("{DRAWN}6");
    let analysis = &run(&format!("analyze --json {position}"), "").json()[0];
    assert_eq!((&analysis["score"], &analysis["outlooks"][5]), (&json!(7), &json!("win in 6")));
    let line: String =
        analysis["line"].as_array().unwrap().iter().map(|column| column.to_string()).collect();
    assert_eq!(line.len(), 11);
    assert!(run(&format!("analyze {position}{line}"), "").out.contains("player 1 won"));
}
