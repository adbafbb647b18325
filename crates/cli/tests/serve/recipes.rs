//! The manual's recipe for a backup. The page's tests run that for nginx.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;

use crate::Server;

#[test]
#[ignore = "needs sqlite3"]
fn the_manuals_backup_ends_under_load_and_is_restored() {
    let manual = fs::read_to_string("../../docs/rooms.md").unwrap();
    let recipe = manual.lines().find(|line| line.contains("sqlite3 connect4-rooms/")).unwrap();
    let desk = tempfile::tempdir().unwrap();
    let server = Server::start_in(&desk.path().join("connect4-rooms"), "--rate-limit off");
    let shell = |script: &str| Command::new("sh").args(["-c", script]).current_dir(&desk).spawn();
    let ballast = "CREATE TABLE ballast AS SELECT randomblob(4000) FROM generate_series(1, 25000)";
    let grow = format!("sqlite3 -cmd '.timeout 60000' connect4-rooms/rooms.sqlite '{ballast}'");
    assert!(shell(&grow).unwrap().wait().unwrap().success());
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    let room = server.room_of([&ann, &bo], json!({}));
    server.play(&room, "445");

    let (mut backup, start) = (shell(recipe).unwrap(), std::time::Instant::now());
    while backup.try_wait().unwrap().is_none() {
        assert!(start.elapsed().as_secs() < 120, "the backup does not end");
        assert_eq!(
            server.act(&room, 1, json!({ "action": "react", "reaction": "hello" })).status,
            200
        );
    }
    let (copy, restored) = (desk.path().join("rooms-backup.sqlite"), tempfile::tempdir().unwrap());
    assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    fs::copy(copy, restored.path().join("rooms.sqlite")).unwrap();
    let server = Server::start_in(restored.path(), "");
    assert_eq!(server.play(&room, "5")["moves"], json!([4, 4, 5, 5]));
}
