//! The ways out of a room, and what becomes of a game that has ended.

use serde_json::json;

use crate::{Room, Server, eventually, fields};

#[test]
fn a_game_is_aborted_until_each_player_has_moved() {
    let server = Server::start("");
    let (early, late) = (server.room(json!({})), server.room(json!({})));
    server.play(&early, "4");
    let state = server.say(&early, 2, "abort");
    assert_eq!(fields(&state, "status end winner"), json!(["over", "aborted", null]));
    server.play(&late, "44");
    server.act(&late, 2, json!({ "action": "abort" })).has_code(409, "too-late-to-abort");

    let opened = server.call("POST /api/v1/rooms", "", "").json();
    let [id, token] = ["room", "token"].map(|name| opened[name].as_str().unwrap().to_owned());
    let waiting = Room { id, tokens: vec![token] };
    assert_eq!(fields(&server.say(&waiting, 1, "abort"), "status code"), json!(["over", null]));
    let join = format!("POST /api/v1/rooms/{}/join", waiting.id);
    server.call(&join, "", "").has_code(409, "room-closed");
    server.act(&waiting, 1, json!({ "action": "offer-rematch" })).has_code(409, "room-closed");
}

#[test]
fn a_mover_who_is_away_loses_to_a_claim_or_has_the_game_aborted() {
    let server = Server::start("--away-time 500ms");
    for (wish, way_out, other, outcome) in [
        (json!({ "clock": "1h" }), "claim", "abort", json!(["abandoned", 2])),
        (json!({}), "abort", "claim", json!(["aborted", null])),
    ] {
        let (ann, bo) = (server.person("Ann"), server.person("Bo"));
        let room = server.room_of([&ann, &bo], wish);
        let mut present = server.stream("/api/v1/me/events", &ann);
        present.next();
        server.play(&room, "44");
        let mut events = server.events(&room, "");
        events.find(|state| state["players"][1]["away"] == true).unwrap();
        assert_eq!(server.act(&room, 2, json!({ "action": way_out })).status, 409);
        drop(present);
        events.find(|state| state["players"][0]["away"] == true).unwrap();
        assert_eq!(server.act(&room, 2, json!({ "action": other })).status, 409);
        assert_eq!(fields(&server.say(&room, 2, way_out), "end winner"), outcome);
        assert!(server.games(&room, "?ended").text.contains(&format!(r#""end":{}"#, outcome[0])));
    }
}

#[test]
fn any_request_of_a_player_ends_their_absence() {
    let server = Server::start("--away-time 2s");
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    let room = server.room_of([&ann, &bo], json!({ "clock": "1h" }));
    let (own, foreign) = (server.room_of([&ann, &bo], json!({})).id, server.room(json!({})).id);
    let rooms = [&room.id, &own, &foreign, &format!("{own}/games")].map(|it| format!("rooms/{it}"));
    for path in rooms.into_iter().chain(["me".into()]) {
        eventually(|| server.state(&room)["players"][0]["away"] == true);
        server.call(&format!("GET /api/v1/{path}"), &ann, "");
        server.act(&room, 2, json!({ "action": "claim" })).has_code(409, "not-away");
    }
}

#[test]
fn an_offer_outlasts_its_makers_move_until_it_is_withdrawn() {
    let server = Server::start("");
    let room = server.room(json!({}));
    server.say(&room, 1, "offer-draw");
    assert_eq!(server.play(&room, "4")["offer"], json!({ "kind": "draw", "seat": 1 }));
    server.act(&room, 2, json!({ "action": "withdraw" })).has_code(409, "no-own-offer");
    assert_eq!(fields(&server.say(&room, 1, "withdraw"), "offer offer_ended_by"), json!([null, 1]));
}

#[test]
fn a_game_ends_on_time_after_a_restart_although_nobody_looks() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), "");
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    server.play(&server.room_of([&ann, &bo], json!({ "clock": "1s" })), "4");
    drop(server);
    let server = Server::start_in(folder.path(), "");
    eventually(|| server.me(&ann)["games"][0]["games"] == 1);
}

#[test]
fn games_outlive_their_room_for_as_long_as_they_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), "");
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    let room = server.room_of([&ann, &bo], json!({}));
    server.play(&room, "4545454");
    server.say(&room, 1, "offer-rematch");
    server.say(&room, 2, "accept");
    server.play(&room, "12");
    let whole = server.games(&room, "").text;
    assert_eq!((whole.lines().count(), server.games(&room, "?ended").text.lines().count()), (3, 2));
    drop(server);

    let server = Server::start_in(folder.path(), "--expire-after 1ms");
    assert_eq!(server.state(&room)["code"], "no-such-room");
    assert_eq!(server.games(&room, "").text, whole);
    assert_eq!(
        fields(&server.me(&bo), "rooms games"),
        json!([[], [{ "room": room.id, "seat": 2, "games": 2 }]])
    );
    let mut report = assert_cmd::Command::new(crate::BINARY);
    report
        .arg("report")
        .arg(folder.path())
        .assert()
        .success()
        .stdout(predicates::str::contains("Ann"));
    drop(server);

    let server = Server::start_in(folder.path(), "--keep-games 1ms");
    server.games(&room, "").has_code(404, "no-such-room");
    assert_eq!(server.me(&bo)["games"], json!([]));
}

#[test]
fn a_room_expires_although_its_people_come_and_go() {
    let server = Server::start("--expire-after 2s");
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    let room = server.room_of([&ann, &bo], json!({}));
    eventually(|| {
        let _visit = server.stream("/api/v1/me/events", &ann);
        server.state(&room)["code"] == "no-such-room"
    });
}
