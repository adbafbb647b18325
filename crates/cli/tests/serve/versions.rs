//! Databases that released servers wrote.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::club::{Member, Night, QUICK, list};
use crate::{BINARY, Room, Server, eventually, fields};

const FOREVER: &str = "--expire-after 100years --expire-waiting 100years";

/// A copy of a killed server's folder, and what that server had answered about each room.
fn copy_of(sample: &str) -> (TempDir, Value) {
    let (from, folder) = (Path::new("tests/samples").join(sample), tempfile::tempdir().unwrap());
    for name in ["rooms.sqlite", "rooms.sqlite-wal"] {
        fs::copy(from.join(name), folder.path().join(name)).unwrap();
    }
    (folder, fs::read_to_string(from.join("answers.json")).unwrap().parse().unwrap())
}

fn room_in(answers: &Value) -> Room {
    let tokens = answers["tokens"].as_array().unwrap().iter();
    let tokens = tokens.map(|token| token.as_str().unwrap().into()).collect();
    Room { id: answers["id"].as_str().unwrap().into(), tokens }
}

/// Later versions may add fields.
fn has_fields_of(found: &Value, old: &Value) -> bool {
    match (found, old) {
        (_, Value::Object(old)) => old.iter().all(|(name, old)| has_fields_of(&found[name], old)),
        (Value::Array(found), Value::Array(old)) => {
            found.len() == old.len()
                && found.iter().zip(old).all(|(it, old)| has_fields_of(it, old))
        }
        _ => found == old,
    }
}

#[track_caller]
fn assert_unchanged(server: &Server, answers: &Value) {
    let room = room_in(answers);
    assert!(has_fields_of(&server.state(&room), &answers["state"]), "{}", server.state(&room));
    let games = |text: &str| Vec::from_iter(text.lines().skip(1).map(String::from));
    assert_eq!(games(&server.games(&room, "").text), games(answers["games"].as_str().unwrap()));
}

#[test]
fn a_folder_of_version_1_keeps_every_room_and_gives_its_games_to_people() {
    let (folder, answers) = copy_of("rooms-version-1");
    for _ in 0..2 {
        let server = Server::start_in(folder.path(), FOREVER);
        for name in ["waiting", "match", "three", "swap"] {
            assert_unchanged(&server, &answers[name]);
        }
    }
    let server = Server::start_in(folder.path(), FOREVER);
    let person = server.person("Bo");
    for name in ["match", "unnoticed"] {
        let room = room_in(&answers[name]);
        let body = json!({ "token": room.tokens[1] }).to_string();
        let joined = server.call(&format!("POST /api/v1/rooms/{}/join", room.id), &person, &body);
        assert_eq!(joined.json()["seat"], 2);
    }
    let counts = || {
        let me = server.me(&person);
        Value::from_iter(me["games"].as_array().unwrap().iter().map(|it| it["games"].clone()))
    };
    eventually(|| counts() == json!([2, 1]));
    assert_eq!(server.say(&room_in(&answers["three"]), 2, "accept")["end"], "agreed");
    let by_code = answers["waiting"]["state"]["code"].as_str().unwrap();
    assert_eq!(
        server.call(&format!("POST /api/v1/rooms/{by_code}/join"), "", "").json()["seat"],
        2
    );
    assert_eq!(server.play(&room_in(&answers["waiting"]), "444")["choosing_side"], true);
}

#[test]
fn a_damaged_room_of_version_1_is_set_aside_and_the_others_open() {
    let (folder, answers) = copy_of("rooms-version-1");
    fs::remove_file(folder.path().join("rooms.sqlite-wal")).unwrap();
    let path = folder.path().join("rooms.sqlite");
    let (mut bytes, name) = (fs::read(&path).unwrap(), br#"{"name":"Cy""#);
    let places = (0..bytes.len()).filter(|&place| bytes[place..].starts_with(name));
    Vec::from_iter(places).into_iter().for_each(|place| bytes[place] = b'?');
    fs::write(&path, bytes).unwrap();
    let server = Server::start_in(folder.path(), FOREVER);
    assert_eq!(server.state(&room_in(&answers["three"]))["code"], "no-such-room");
    assert_unchanged(&server, &answers["match"]);
}

#[test]
fn a_folder_of_version_2_opens_whole() {
    let (folder, answers) = copy_of("rooms-version-2");
    let report = Command::new(BINARY).arg("report").arg(folder.path()).output().unwrap();
    assert!(report.status.success(), "{}", String::from_utf8_lossy(&report.stderr));
    let server = Server::start_in(folder.path(), &format!("{FOREVER} --keep-games 100years"));
    assert_unchanged(&server, &answers["match"]);
    assert_eq!(server.games(&room_in(&answers["expired"]), "").text, answers["expired"]["games"]);
    let me = server.me(&room_in(&answers["match"]).bearer(1));
    assert!(has_fields_of(&me, &answers["me"]), "{me}");
}

#[test]
fn a_folder_of_version_3_opens_whole_and_its_tournament_goes_on() {
    let (folder, answers) = copy_of("rooms-version-3");
    let flags = format!("{FOREVER} --keep-games 100years --away-time 100years {QUICK}");
    let server = Server::start_in(folder.path(), &flags);
    for (path, old) in answers["routes"].as_object().unwrap() {
        assert!(has_fields_of(&server.get(path).json(), old), "{path}: {}", server.get(path).text);
    }
    let member = |it: &Value| {
        let [id, token] = ["person", "token"].map(|name| it[name].as_str().unwrap().into());
        Member { id, token }
    };
    let players = Vec::from_iter(list(&answers, "people").iter().map(member));
    assert_eq!(list(&server.me(&players[1].header()), "challenges").len(), 1);
    let path = answers["under_way"].as_str().unwrap().into();
    let night = Night { path, organiser: players[0].clone(), players };
    assert_eq!(fields(&night.play_out(&server)["standings"][0], "name points"), json!(["Zoë", 6]));
}

#[test]
fn a_timed_match_of_version_1_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("rooms.sqlite"),
        include_bytes!("../samples/rooms-version-1.sqlite"),
    )
    .unwrap();
    let server = Server::start_in(folder.path(), "--expire-after 100years");
    let room = Room {
        id: "m7t0rke1547pbk2j9aca".into(),
        tokens: vec![
            "3jjgpkm6y5bj6afyr30bpx3v7bht88zw".into(),
            "pczdva2r3z8rvkvjbfm0qj02ekcjqep3".into(),
        ],
    };
    let state = server.state(&room);
    assert_eq!(fields(&state, "game turn moves clock"), json!([2, 10, [4, 3], "10days+3s"]));
    assert_eq!(fields(&state["players"][0], "name disc wins"), json!(["Zoë", 2, 1]));
    assert_eq!(server.say(&room, 2, "accept")["end"], "agreed");
}
