//! `review` and `book`, through the binary.

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::{contains, starts_with};
use tempfile::TempDir;

fn run(folder: &TempDir, arguments: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect4"));
    command.current_dir(folder).args(arguments.split_whitespace()).assert()
}

fn folder() -> TempDir {
    tempfile::tempdir().unwrap()
}

#[test]
fn review_gives_verdicts_better_moves_and_the_turning_point() {
    run(&folder(), "review 4455362")
        .success()
        .stdout(contains("   4       2       5  blunder"))
        .stdout(contains("The game turned at move 4, in position 445:"));
    let first_move =
        r#"{"ply":1,"column":1,"verdict":"blunder","score":-2,"best_score":1,"best_columns":[4],"#;
    run(&folder(), "review 1 --json").success().stdout(starts_with(first_move));
}

#[test]
fn review_reads_saved_games_results_files_and_lists_of_moves() {
    let folder = folder();
    run(
        &folder,
        "play Ada=greedy random --columns 5 --rows 4 --seed 1 --best-of 5 --save games.jsonl",
    )
    .success();
    run(&folder, "review games.jsonl")
        .success()
        .stdout(contains("Game 3: "))
        .stdout(contains("Player 2 (Ada)"));
    run(&folder, "review games.jsonl --game 9").code(1).stderr(contains("has no game 9"));
    run(&folder, "tournament greedy random --columns 5 --rows 4 --games 4 --out results.jsonl")
        .success();
    run(&folder, "review results.jsonl --game 2 --json").success().stdout(contains(r#""game":2}"#));
    fs::write(folder.path().join("moves.txt"), "44\r\n12\r\n").unwrap();
    run(&folder, "review moves.txt").success().stdout(contains("Game 2: 12"));

    run(&folder, "play greedy random --columns 4 --rows 4 --save small.jsonl").success();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let joined = [read("games.jsonl"), read("small.jsonl")].concat();
    let mut piped = Command::new(env!("CARGO_BIN_EXE_connect4"));
    piped.args(["review", "-"]).write_stdin(joined).assert().success().stdout(contains("(greedy)"));
}

#[test]
fn review_picks_a_players_losses_and_does_not_blame_it_for_the_opening() {
    let folder = folder();
    fs::write(folder.path().join("r.jsonl"), include_str!("samples/forfeit-version-1.jsonl"))
        .unwrap();
    let lost = run(&folder, "review r.jsonl --lost-by Zoë").success();
    let text = String::from_utf8_lossy(&lost.get_output().stdout);
    assert!(text.contains("Game 2: 12\n") && !text.contains("Game 3"), "{text}");
    assert!(
        text.contains("opening 12 was given") && !text.contains("   1       1       1"),
        "{text}"
    );
    run(&folder, "review r.jsonl --lost-by greedy")
        .success()
        .stdout("")
        .stderr(contains("lost no"));
    run(&folder, "review r.jsonl --lost-by zoe").code(1).stderr(contains("has no player"));
}

#[test]
fn a_saved_game_is_played_on() {
    let folder = folder();
    fs::write(folder.path().join("g.jsonl"), include_str!("samples/forfeit-version-1.jsonl"))
        .unwrap();
    run(&folder, "play human human --from g.jsonl").success().stdout(contains("4453"));
    run(&folder, "--from g.jsonl --rows 5").code(1).stderr(contains("is played on 7x6"));
}

#[test]
fn review_prints_the_moves_that_were_judged_in_time_and_marks_the_rest() {
    // The win needs no search, and no machine solves the opening of this board.
    let review = "review 1212121 --columns 9 --rows 9 --timeout 100ms";
    run(&folder(), review)
        .code(1)
        .stdout(contains("   1       1       1  not judged"))
        .stdout(contains("   7       1       1  best        win in 1"))
        .stderr(contains("not judged in the time that --timeout gives"));
    let unjudged = r#""verdict":null,"score":null,"best_score":null,"best_columns":null,"reason":null,"proved":false}"#;
    run(&folder(), &format!("{review} --json"))
        .code(1)
        .stdout(contains(format!(r#"{{"ply":1,"column":1,{unjudged}"#)))
        .stdout(contains(r#"{"ply":7,"column":1,"verdict":"best""#));
}

#[test]
fn review_refuses_what_is_not_a_game() {
    let folder = folder();
    run(&folder, "review 1111111").code(1).stderr(contains("move 7: column 1 is full"));
    run(&folder, "review lost.jsonl").code(1).stderr(contains("there is no file lost.jsonl"));
    fs::write(folder.path().join("board.txt"), ".......\n".repeat(5) + "..oxx..\n").unwrap();
    run(&folder, "review board.txt").code(1).stderr(contains("does not tell the order"));
    run(&folder, "review 123 --seats 3").code(2).stderr(contains("two players"));
}

#[test]
fn a_book_is_gathered_from_a_checkpoint_and_verified() {
    let folder = folder();
    run(&folder, "solve start --columns 8 --rows 4 --weak --checkpoint weak.checkpoint").success();
    let build = "book build --plies 2 --checkpoint weak.checkpoint --out weak.book";
    run(&folder, build)
        .code(1)
        .stderr(contains("weak.checkpoint: the checkpoint is for other rules"));
    run(&folder, &format!("{build} --columns 8 --rows 4")).success().stdout(contains("8x4"));
    run(&folder, "book verify weak.book --positions 5").success().stdout(contains("the 5 scores"));
    run(&folder, "solve start --columns 8 --rows 4 --book weak.book --weak --json")
        .success()
        .stdout(contains(r#""score":-1,"nodes":0"#));
}

#[test]
fn a_book_is_built_verified_used_and_guarded() {
    let folder = folder();
    let build = "book build --columns 6 --rows 4 --plies 3 --out small.book";
    run(&folder, build).success().stdout(contains("6x4, connect 4"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    run(&folder, build).code(1).stderr(contains("never overwritten"));
    run(&folder, "book verify small.book --positions 20")
        .success()
        .stdout(contains("the 20 scores"));
    run(&folder, "solve start --columns 6 --rows 4 --book small.book --json")
        .success()
        .stdout(contains(r#""score":-1,"nodes":0"#));
    run(&folder, "solve 44 --book small.book").code(1).stderr(contains("the book is for 6x4"));

    let path = folder.path().join("small.book");
    let mut bytes = fs::read(&path).unwrap();
    bytes[40] ^= 1;
    fs::write(&path, bytes).unwrap();
    run(&folder, "book verify small.book").code(1).stderr(contains("damaged"));
    run(&folder, "book build --out missing/big.book --plies 1")
        .code(1)
        .stderr(contains("missing/big.book"));
}
