use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;

use crate::{BINARY, Server, fields};

#[test]
fn a_killed_server_keeps_every_move_and_charges_nobody_for_its_absence() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), "");
    let room = server.room(json!({ "clock": "1h" }));
    server.play(&room, "445");
    let before = server.say(&room, 1, "offer-draw");
    let stored = ["rooms.sqlite", "rooms.sqlite-wal"]
        .map(|name| fs::read(folder.path().join(name)).unwrap())
        .concat();
    let is_stored = |text: &str| stored.windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(is_stored(&room.id) && !is_stored(&room.tokens[0]));
    let killed = std::time::Instant::now();
    drop(server);

    let absence = Duration::from_millis(700);
    thread::sleep(absence);
    let server = Server::start_in(folder.path(), "");
    let after = server.state(&room);
    let kept = "version turn moves offer clock_running";
    assert_eq!(fields(&after, kept), fields(&before, kept));
    let [before, after] =
        [before, after].map(|state| state["players"][1]["clock_ms"].as_u64().unwrap());
    // The margin is for the time between the last answer and the kill.
    assert!(Duration::from_millis(before.saturating_sub(after)) < killed.elapsed() - absence / 2);
    assert_eq!(
        server.act(&room, 1, json!({ "action": "move", "column": 5, "turn": 2 })).status,
        200
    );
}

#[cfg(unix)]
#[test]
fn a_stopped_server_charges_nobody_and_takes_nobody_for_away() {
    let server = Server::start("--away-time 3s");
    let room = server.room(json!({ "clock": "3s" }));
    server.play(&room, "4");
    let script = "kill -STOP $0; sleep 4; kill -CONT $0";
    Command::new("sh").args(["-c", script, &server.child.id().to_string()]).status().unwrap();
    let state = server.state(&room);
    assert_eq!(
        (&state["status"], &state["players"][1]["away"]),
        (&json!("playing"), &json!(false))
    );
}

#[test]
fn a_folder_that_cannot_be_used_is_left_alone() {
    let failure = |folder: &std::path::Path| {
        let output = Command::new(BINARY)
            .args(["serve", "--listen", "127.0.0.1:0", "--data"])
            .arg(folder)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), "");
    assert!(failure(folder.path()).contains("another server"));
    drop(server);

    let mut newer = include_bytes!("../samples/rooms-version-1.sqlite").to_vec();
    // The last byte of the header's `user_version`.
    newer[63] = 99;
    for (bytes, cause) in
        [(newer, "version 99"), (vec![b'x'; 200], "not a database"), (Vec::new(), "failed restore")]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("rooms.sqlite"), &bytes).unwrap();
        assert!(failure(folder.path()).contains(cause));
        assert_eq!(fs::read(folder.path().join("rooms.sqlite")).unwrap(), bytes);
    }
    // Its log is still there, and may hold the only copy of the last moves.
    fs::remove_file(folder.path().join("rooms.sqlite")).unwrap();
    assert!(failure(folder.path()).contains("failed restore"));
}

#[test]
fn an_old_room_expires_and_its_streams_end() {
    let server = Server::start("--expire-after 2s");
    let room = server.room(json!({}));
    assert!(server.events(&room, "").count() <= 1);
    assert!(server.state(&room)["error"].as_str().unwrap().contains("expired"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_changes_nothing() {
    let (folder, mut limited) = (tempfile::tempdir().unwrap(), Command::new("sh"));
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 300; exec "$0" "$@""#, BINARY]);
    let server = Server::spawn(limited, folder.path(), "");
    let room = server.room(json!({}));
    let (mut last, react) =
        (server.play(&room, "44"), json!({ "action": "react", "reaction": "oops" }));
    let refusal = loop {
        match server.act(&room, 1, react.clone()) {
            answer if answer.status == 200 => last = answer.json(),
            refusal => break refusal,
        }
    };
    refusal.refuses(503, "nothing was changed");
    assert_eq!(server.state(&room), last);
    drop(server);
    let server = Server::start_in(folder.path(), "");
    assert_eq!(server.state(&room), last);
    assert_eq!(server.play(&room, "5")["moves"], json!([4, 4, 5]));
}

#[test]
#[cfg(unix)]
fn other_users_cannot_read_the_rooms() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), "");
    server.room(json!({}));
    for name in ["rooms.sqlite", "rooms.sqlite-wal"] {
        let mode = folder.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}
