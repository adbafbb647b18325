//! `--think`, and the net as a player.

use serde_json::{Value, json};

use super::run;

const LARGE: &str = "--columns 9 --rows 9";

#[test]
fn analyze_marks_what_it_only_estimates() {
    let answer = &run(&format!("analyze 555555555 {LARGE} --think 30ms --json"), "").json()[0];
    assert_eq!((&answer["proved"], &answer["score"]), (&json!(false), &Value::Null));
    let estimates = answer["estimates"].as_array().unwrap();
    let open = estimates.iter().filter_map(Value::as_f64);
    assert!(estimates[4].is_null() && open.clone().filter(|each| each.abs() < 1.0).count() == 8);
    assert_eq!(open.reduce(f64::max), answer["estimate"].as_f64());

    let words = run(&format!("analyze 55 {LARGE} --think 30ms"), "").out;
    assert!(words.contains("an estimated") && words.contains("Likely line"), "{words}");
    assert!(!words.contains("perfect play"), "{words}");
}

#[test]
fn what_is_proved_in_time_is_as_without_think() {
    let answer =
        |flags| run(&format!("analyze 55466554422442623 --json {flags}"), "").json().remove(0);
    let (exact, thought) = (answer(""), answer("--think 10m"));
    assert!(exact.get("estimate").is_none());
    assert!(exact.as_object().unwrap().iter().all(|(key, value)| thought[key] == *value));
    assert_eq!(thought["proved"], true);
    assert_eq!(thought["estimates"], json!([-1.0, 0.0, -1.0, -1.0, 0.0, -1.0, -1.0]));
}

#[test]
fn review_judges_every_move_of_a_large_board() {
    let review = run(&format!("review 5566473 {LARGE} --think 200ms --json"), "");
    let moves = review.json();
    assert!(review.status == 0 && moves.iter().all(|each| each["verdict"].is_string()));
    assert_eq!((&moves[0]["proved"], &moves[0]["score"]), (&json!(false), &Value::Null));
    assert_eq!(moves[3]["estimate"], -1.0);
    assert_ne!(moves[3]["verdict"], "best");
}

#[test]
fn rules_that_the_net_has_not_learned_are_refused() {
    for command in ["analyze start --think 1s", "review 44 --think 1s", "move net start"] {
        run(&format!("{command} --connect 5"), "").fails(2, "lines of four");
    }
    run("move net start --columns 13 --rows 9", "").fails(2, "columns x (rows + 1) up to 128");
    run("analyze --think 1s --timeout 1s", "").fails(2, "cannot be used with");
}
