//! No temporary folder outlasts a run, however it is stopped.

use std::fs;
use std::process::{Command, Stdio};

use crate::Desk;
use crate::faults::eventually;

/// The signals differ, since two of a kind that come at once count as one.
fn leaves_nothing_after(signals: &str) {
    let desk = Desk::new();
    let temporary = desk.0.path().join("tmp");
    for name in ["ann", "bob"] {
        let script = "touch started; while :; do echo > $((n = (n + 1) % 500)); sleep 0.001; done";
        desk.write(&format!("class/{name}/bot.sh"), &format!("# {name}\n{script}"));
    }
    desk.write("course.toml", "[everyone]\nrun = 'sh bot.sh'\n");
    let mut tar = Command::new("tar");
    assert!(
        tar.args(["cf", "class.tar", "class"]).current_dir(&desk.0).status().unwrap().success()
    );
    fs::create_dir(&temporary).unwrap();
    let sandbox = if cfg!(target_os = "linux") { "on" } else { "off" };
    let mut run = desk.command(&format!(
        "class class.tar --out out --settings course.toml --sandbox {sandbox} --jobs 2 \
         --positions 2 --move-time 60s --startup-time 60s"
    ));
    let mut run = run.env("TMPDIR", &temporary).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| {
        let found = Command::new("find").arg(&temporary).args(["-name", "started"]).output();
        !found.unwrap().stdout.is_empty()
    });
    let script = format!("for signal in {signals}; do kill -s $signal {}; done", run.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(temporary.read_dir().unwrap().count(), 0);
}

#[test]
fn ctrl_c_leaves_no_folder() {
    leaves_nothing_after("INT");
}

#[test]
fn a_quick_second_ctrl_c_leaves_no_folder() {
    leaves_nothing_after("INT TERM");
}
