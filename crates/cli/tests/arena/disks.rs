//! Disks that are full, and places that cannot be written to.

use std::process::Command;

use crate::{BINARY, Desk};

/// Standard error of a command that must fail, since no file may grow past `blocks` of 512 bytes.
fn on_a_full_disk(desk: &Desk, blocks: u32, arguments: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec '{BINARY}' {arguments}");
    let output = Command::new("sh").args(["-c", &script]).current_dir(&desk.0).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{arguments}: {errors}");
    errors
}

#[test]
fn a_run_that_fills_the_disk_keeps_whole_games_and_resumes() {
    let desk = Desk::new();
    let run = "tournament random greedy --games 100 --seed 1 --out r.jsonl";
    assert!(on_a_full_disk(&desk, 0, run).contains("r.jsonl"));
    assert!(on_a_full_disk(&desk, 4, run).contains("--resume"));
    assert!((5..50).contains(&desk.games("r.jsonl").len()));
    desk.json(&format!("{run} --resume"));
    desk.json(&run.replace("r.jsonl", "whole.jsonl"));
    assert_eq!(desk.games("r.jsonl"), desk.games("whole.jsonl"));
}

#[test]
fn a_report_that_does_not_fit_leaves_the_old_one() {
    let desk = Desk::new();
    desk.json("tournament random greedy --games 2 --out r.jsonl");
    desk.write("t.html", "last week");
    assert!(
        on_a_full_disk(&desk, 1, "report r.jsonl --html t.html").contains("cannot write t.html")
    );
    assert_eq!(
        (&*desk.read("t.html"), desk.0.path().read_dir().unwrap().count()),
        ("last week", 2)
    );
}

#[test]
fn the_next_run_clears_the_drafts_of_killed_runs_and_no_others() {
    let desk = Desk::new();
    desk.json("tournament random greedy --games 2 --out r.jsonl");
    // Passing the limit on a file's size kills the command in the middle of its draft.
    let script = format!("ulimit -c 0; ulimit -f 1; exec '{BINARY}' report r.jsonl --html t.html");
    Command::new("sh").args(["-c", &script]).current_dir(&desk.0).output().unwrap();
    let count = || desk.0.path().read_dir().unwrap().count();
    assert_eq!(count(), 2, "a draft lies beside the results");

    // No process has so high a number, so only the lock speaks for the first.
    let kept = ["t.html.999999999.writing", "t.html.my.writing", "notes.999999998.writing"];
    kept.iter().for_each(|name| desk.write(name, "mine"));
    let in_use = std::fs::File::open(desk.0.path().join(kept[0])).unwrap();
    in_use.lock().unwrap();
    desk.run("report r.jsonl --html t.html", 0);
    assert_eq!(kept.map(|name| desk.read(name)), ["mine"; 3]);
    assert_eq!(count(), 2 + kept.len(), "the page has taken the place of the draft");
}

#[test]
fn a_book_that_does_not_fit_is_built_once_it_does() {
    let desk = Desk::new();
    let build = "book build --columns 5 --rows 4 --plies 4 --out b.book";
    assert!(on_a_full_disk(&desk, 1, build).contains("b.book.partial"));
    desk.run(build, 0);
    desk.run("book verify b.book --positions 1000", 0);
}

#[test]
fn a_place_that_cannot_be_written_to_is_named_before_any_game() {
    let desk = Desk::new();
    desk.write("file", "");
    for command in [
        "tournament random greedy --out",
        "tournament random greedy --resume --out",
        "tournament random greedy --csv",
        "play random greedy --save",
        "book build --plies 1 --out",
    ] {
        for path in ["file/x", "missing/x", "/proc/x"] {
            desk.refuses(&format!("{command} {path}"), 1, path);
        }
    }
}
