use serde_json::{Value, json};

use super::{ask, digits, engine, position, rules};

#[test]
fn an_analysis_grows_by_a_column_with_each_request() {
    let (engine, position) = (engine(), position("55466554422442623"));
    let findings = (1..=7).fold(json!({ "worths": [] }), |findings, column| {
        let known = &findings["worths"];
        let fields =
            json!({ "position": position, "known": known, "column": column, "milliseconds": 600_000 });
        ask(&engine, "analyse", fields).unwrap()
    });
    let scores = findings["worths"].as_array().unwrap().iter().map(|worth| &worth["score"]);
    assert_eq!(scores.collect::<Vec<_>>(), [-4, 0, -4, -4, 0, -7, -12]);
    assert_eq!(findings["best"], json!([5, 2]));
}

#[test]
fn an_analysis_without_a_column_estimates_them_all() {
    let position = json!({ "rules": rules(9, 9), "moves": [5, 5] });
    let fields = json!({ "position": position, "known": [], "column": null, "milliseconds": 20 });
    let findings = ask(&engine(), "analyse", fields).unwrap();
    let worths = findings["worths"].as_array().unwrap();
    let is_chance = |worth: &Value| (1..100).contains(&worth["percent"].as_u64().unwrap());
    assert!(worths.len() == 9 && worths.iter().all(is_chance), "{findings}");
    assert!((3..=7).contains(&findings["best"][0].as_u64().unwrap()));
}

#[test]
fn a_review_goes_on_from_what_the_page_sends_back() {
    let (engine, position) = (engine(), position("4455667"));
    let mut review = ask(&engine, "review", json!({ "position": position, "given": 2 })).unwrap();
    while review["pending"] != 0 {
        let game = json!({ "position": position, "given": 2, "known": review["judgements"] });
        review = ask(&engine, "judge", json!({ "game": game })).unwrap();
    }
    assert_eq!(review["judgements"][1], "given");
    assert_eq!(review["judgements"][3]["played"]["text"], "loss in 2");
    assert_eq!(review["judgements"][6]["verdict"], "best");
}

#[test]
fn the_editor_finds_a_game_or_says_why_there_is_none() {
    let arrange = |stacks: [&str; 7]| {
        let fields = json!({ "rules": rules(7, 6), "stacks": stacks.map(digits) });
        ask(&engine(), "arrange", fields).unwrap()
    };
    assert_eq!(arrange(["", "", "", "121", "", "", ""])["position"], position("444"));
    for stacks in [["11", "", "", "", "", "", ""], ["21", "", "", "", "", "", ""]] {
        let arranged = arrange(stacks);
        assert_eq!(arranged["position"], Value::Null);
        assert!(arranged["problem"].is_string());
        assert_eq!(arranged["view"]["discs"].as_array().unwrap().len(), 2);
    }
}
