use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::{Conversation, HARD, Run, command, run_command};

fn solve(folder: &Path, arguments: &str) -> Run {
    let mut solve = command(&format!("solve --checkpoint saved {arguments}"));
    solve.current_dir(folder);
    run_command(solve, "")
}

#[test]
fn a_killed_solve_goes_on_and_a_running_one_is_not_joined() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = command(&format!("solve --checkpoint saved {HARD}"));
    first.current_dir(&folder);
    let mut talk = Conversation::start(first);
    while fs::read(folder.path().join("saved")).map_or(0, |bytes| bytes.len()) < 200 {
        assert!(talk.child.try_wait().unwrap().is_none(), "{}", talk.finish().err);
        sleep(Duration::from_millis(10));
    }
    let second = solve(folder.path(), &format!("{HARD} --timeout 1ms"));
    talk.child.kill().unwrap();
    talk.finish();
    second.fails(1, "another solve is using");
    solve(folder.path(), &format!("{HARD} --timeout 1ms")).fails(1, "going on from the");
}

#[test]
fn a_finished_solve_is_not_done_again_and_other_work_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |arguments| solve(folder.path(), arguments);
    let [first, second] = [(); 2].map(|()| solve("--no-book --json 4453626").json().remove(0));
    assert!(first["nodes"].as_u64() > Some(0) && second["nodes"] == 0, "{first}, {second}");
    assert_eq!(first["score"], second["score"]);

    let saved = fs::read(folder.path().join("saved")).unwrap();
    solve("44").fails(1, "saved: the checkpoint is for another position: 4453626");
    solve("4453626 --rows 7").fails(1, "the checkpoint is for other rules");
    solve("4453626 44").fails(2, "--checkpoint takes one position");
    solve("").fails(2, "--checkpoint takes one position");
    solve("48").fails(1, "column");
    assert_eq!(fs::read(folder.path().join("saved")).unwrap(), saved);
}
