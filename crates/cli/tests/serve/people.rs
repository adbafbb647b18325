use serde_json::{Value, json};

use crate::{Server, bearer, fields};

#[test]
fn a_person_gets_the_same_seat_again_and_acts_for_it() {
    let server = Server::start("");
    let (ann, bo, cy) = (server.person("Ann"), server.person("Bo"), server.person("Cy"));
    let opened = server.call("POST /api/v1/rooms", &ann, "").json();
    let path = format!("/api/v1/rooms/{}", opened["room"].as_str().unwrap());
    let code = server.call(&format!("GET {path}"), "", "").json()["code"].take();
    let join = |person: &str| server.call(&format!("POST {path}/join"), person, "");
    assert_eq!(fields(&join(&ann).json(), "seat token"), fields(&opened, "seat token"));
    let seated = join(&bo).json();
    let by_code = format!("POST /api/v1/rooms/{}/join", code.as_str().unwrap());
    assert_eq!([&join(&bo).json(), &server.call(&by_code, &bo, "").json()], [&seated; 2]);
    join(&cy).has_code(409, "room-full");

    let play = |who: &str, turn: u8| {
        let act = json!({ "action": "move", "column": 4, "turn": turn }).to_string();
        server.call(&format!("POST {path}/actions"), who, &act)
    };
    play(&cy, 0).has_code(403, "no-seat");
    assert_eq!(play(&ann, 0).status, 200);
    let state = play(&bearer(seated["token"].as_str().unwrap()), 1).json();
    assert_eq!([&state["players"][0]["name"], &state["players"][1]["name"]], ["Ann", "Bo"]);
}

#[test]
fn a_token_that_is_no_persons_is_refused_unless_it_is_a_seats() {
    let server = Server::start("");
    let room = server.room(json!({}));
    server.call("GET /api/v1/me", "", "").has_code(401, "no-token");
    for route in ["GET /api/v1/me", "GET /api/v1/me/events", "POST /api/v1/rooms"] {
        server.call(route, &bearer("nonsense"), "").has_code(401, "no-such-person");
    }
    server.call("GET /api/v1/me", &room.bearer(1), "").has_code(401, "no-such-person");
    assert_eq!(server.call("POST /api/v1/rooms", &room.bearer(1), "").status, 201);
    server.call("POST /api/v1/people", "", r#"{"name":"\u0007"}"#).refuses(422, "control");
}

#[test]
fn a_seats_token_shares_the_seat_and_takes_none_away() {
    let server = Server::start("");
    let (ann, bo, twin) = (server.person("Ann"), server.person("Bo"), server.person("Twin"));
    let room = server.room(json!({}));
    let adopt = |person: &str, token: &str| {
        let body = json!({ "token": token }).to_string();
        server.call(&format!("POST /api/v1/rooms/{}/join", room.id), person, &body)
    };
    for (person, seat) in [(&ann, 1), (&bo, 2), (&twin, 1)] {
        assert_eq!(adopt(person, &room.tokens[seat - 1]).json()["seat"], seat);
    }
    adopt(&ann, &room.tokens[1]).has_code(409, "already-seated");
    adopt(&ann, "wrong").has_code(403, "no-seat");
    assert_eq!([&ann, &bo, &twin].map(|it| server.me(it)["rooms"][0]["seat"].take()), [1, 2, 1]);

    let again = server.call(&format!("POST /api/v1/rooms/{}/join", room.id), &twin, "").json();
    let for_the_seat = bearer(again["token"].as_str().unwrap());
    server.call("GET /api/v1/me", &for_the_seat, "").has_code(401, "no-such-person");
    assert_eq!(server.call("POST /api/v1/rooms", &for_the_seat, "").status, 201);
    let actions = format!("POST /api/v1/rooms/{}/actions", room.id);
    assert_eq!(server.call(&actions, &for_the_seat, r#"{"action":"resign"}"#).json()["winner"], 2);
}

#[test]
fn a_person_sees_every_room_with_their_turn_first_also_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start_in(folder.path(), "");
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    let rooms = Vec::from_iter((0..12).map(|_| server.room_of([&ann, &bo], json!({}))));
    for room in &rooms[2..] {
        server.play(room, "4");
    }
    server.say(&rooms[11], 2, "resign");
    assert_eq!(server.call("POST /api/v1/me", &ann, r#"{"name":"Anna"}"#).status, 200);
    drop(server);
    let me = Server::start_in(folder.path(), "").me(&ann);
    let listed = me["rooms"].as_array().unwrap().iter().map(|it| fields(it, "status my_turn"));
    let expected = [
        (2, json!(["playing", true])),
        (9, json!(["playing", false])),
        (1, json!(["over", false])),
    ];
    let expected = expected.into_iter().flat_map(|(count, row)| vec![row; count]);
    assert_eq!(Value::from_iter(listed), Value::from_iter(expected));
    assert_eq!(
        fields(&me, "name games"),
        json!(["Anna", [{ "room": rooms[11].id, "seat": 1, "games": 1 }]])
    );
}

#[test]
fn one_stream_tells_of_old_new_and_watched_rooms() {
    let server = Server::start("");
    let (ann, bo) = (server.person("Ann"), server.person("Bo"));
    let (old, watched) = (server.room_of([&ann, &bo], json!({})), server.room(json!({})));
    let mut events = server.stream(&format!("/api/v1/me/events?watch=gone,{}", watched.id), &bo);
    assert_eq!(events.next().unwrap()["rooms"][0]["room"], old.id);
    assert_eq!(server.state(&old)["players"][1]["connected"], true);
    let new = server.room_of([&bo, &ann], json!({}));
    for (room, own) in
        [(&old, json!([2, true])), (&new, json!([1, false])), (&watched, json!([null, false]))]
    {
        server.play(room, "4");
        let event = events.find(|it| it["room"] == room.id && it["turn"] == 1).unwrap();
        assert_eq!(fields(&event, "seat my_turn"), own);
    }
}
