//! Submissions that cannot be unpacked or copied.

use std::process::Command;

use crate::{BINARY, Desk};

const MOVE: &str = "move bot:ann 44";

fn pack(desk: &Desk, folder: &str) {
    let mut tar = Command::new("tar");
    assert!(
        tar.args(["czf", "ann/work.tgz", folder]).current_dir(&desk.0).status().unwrap().success()
    );
}

#[test]
fn deep_folders_are_refused_with_the_limit() {
    let desk = Desk::new();
    desk.write(&format!("ann/{}bot.py", "d/".repeat(300)), "");
    desk.refuses(MOVE, 1, "limit of 32 folders");
}

#[test]
fn the_folders_around_an_archive_count_towards_its_depth() {
    let desk = Desk::new();
    desk.write("ann/agent.py", "");
    desk.write(&format!("{}bot.py", "d/".repeat(32)), "");
    pack(&desk, "d");
    desk.refuses(MOVE, 1, "limit of 32 folders");
}

#[test]
fn an_archive_that_does_not_fit_on_the_disk_is_not_left_out() {
    let desk = Desk::new();
    desk.write("ann/agent.py", "");
    desk.write("weights", &"0".repeat(100_000));
    pack(&desk, "weights");
    let script = format!("trap '' XFSZ; ulimit -f 20; exec '{BINARY}' {MOVE}");
    let output = Command::new("sh").args(["-c", &script]).current_dir(&desk.0).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.contains("File too large") && !errors.contains("left out"), "{errors}");
    assert_eq!(output.status.code(), Some(1));
}
