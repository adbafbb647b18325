use serde_json::json;

use crate::run;

#[test]
fn a_story_marks_the_cells_that_it_is_about() {
    let told = run("review 4455362 --story", "").out;
    assert!(told.contains("| |*|a|1|1|*| |\n") && !told.contains("Verdict"), "{told}");
    assert!(told.contains("connect4 play perfect human --from 44553\n"), "{told}");
    let wide = run("review 9,9,10,10,8,7,11 --story --columns 20 --rows 20", "");
    assert!(wide.status == 0 && wide.out.contains("allows a fork"), "{}{}", wide.out, wide.err);
    assert_eq!(wide.out.lines().filter(|line| line.matches("*|").count() == 2).count(), 1);
}

#[test]
fn a_missed_block_is_called_that_for_people_and_keeps_its_verdict_for_programs() {
    let told = run("review 441415757424", "").out;
    assert!(told.contains("  11       1       2  missed block  loss in 1"), "{told}");
    assert!(told.contains("1 blunder, 1 missed block."), "{told}");
    assert_eq!(run("review 441415757424 --json", "").json()[10]["verdict"], "inaccuracy");
}

#[test]
fn a_forfeit_has_a_story_with_the_files_ending() {
    let stories =
        run("review - --story --json", include_str!("../samples/forfeit-version-1.jsonl")).json();
    let forfeit =
        stories.iter().find(|story| story["text"].as_str().unwrap().contains("won, since"));
    assert!(["crash", "illegal", "timeout"].iter().any(|end| forfeit.unwrap()["ending"] == *end));
}

#[test]
fn puzzles_follow_the_seed_and_the_solver_agrees_with_their_answers() {
    let command = "puzzles --count 4 --theme fork --seed 3 --json";
    let puzzles = run(command, "").json();
    assert_eq!((puzzles.len(), &puzzles), (4, &run(command, "").json()));
    for puzzle in puzzles {
        let scores =
            &run(&format!("solve --each --json {}", puzzle["position"].as_str().unwrap()), "")
                .json()[0];
        let scores = (1..).zip(scores["columns"].as_array().unwrap());
        let winning: Vec<usize> =
            scores.filter(|(_, score)| score.as_i64() > Some(0)).map(|it| it.0).collect();
        assert_eq!(json!(winning), json!([puzzle["column"]]));
    }
}

#[test]
fn puzzles_that_cannot_be_had_say_why() {
    run("puzzles --theme missed-win --defend", "").fails(2, "missed-block");
    run("puzzles --theme fork --columns 4 --rows 1", "").fails(1, "found 0 such puzzles");
    run("puzzles --seats 3", "").fails(2, "two players");
    run("puzzles --from - --player Zoe", "4455").fails(1, "has no player");
    run("puzzles --from -", "44").fails(0, "0 such mistakes");
}

#[test]
fn a_lesson_explains_a_wrong_move_and_goes_on_after_the_right_one() {
    let played = run("lessons stop-fork", "1\n9\nhint\n3\n4\n").out;
    for part in
        ["This allows a fork", "Enter the number", "Try column 3", "Step 2 of 2", "lessons stack"]
    {
        assert!(played.contains(part), "{part}: {played}");
    }
    assert!(run("lessons fork", "3\n").out.contains("left unfinished"));
}

#[test]
fn line_mode_gives_only_the_help_that_is_asked_for() {
    let parts = [
        "threatens column 2, row 2 (even)",
        "Careful!",
        "Ask again for more",
        "just beneath that cell",
    ];
    let shown = |flag: &str| {
        let out = run(&format!("play human human --from 34541375 {flag}"), "hint\n2\n2\n2\n").out;
        parts.map(|part| out.replace('\n', " ").contains(part))
    };
    assert_eq!(shown(""), [false; 4]);
    assert_eq!(shown("--coach"), [true; 4]);
    assert_eq!(shown("--coach=warnings,story"), [false, true, false, true]);
}
