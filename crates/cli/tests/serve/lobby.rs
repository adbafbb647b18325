//! Quick matches, challenges, the ladder, and what the lobby lists.

use serde_json::{Value, json};

use crate::club::{Member, WINS, each, list};
use crate::{Room, Server, eventually, fields};

fn members<const N: usize>(server: &Server, names: [&str; N]) -> [Member; N] {
    names.map(|name| server.member(json!({ "name": name })))
}

/// The room of a quick match, with its tokens by seat.
fn quick_match(server: &Server, people: [&Member; 2], wish: Value) -> Room {
    assert!(server.post("seeks", people[0], wish.clone()).json()["room"].is_null());
    let id = server.post("seeks", people[1], wish).json()["room"].as_str().unwrap().to_owned();
    let me = server.me(&people[0].header());
    let mut tokens = people.map(|member| member.token.clone());
    if list(&me, "rooms").iter().any(|room| room["room"] == id && room["seat"] == 2) {
        tokens.reverse();
    }
    Room { id, tokens: tokens.into() }
}

#[test]
fn a_seek_meets_only_somebody_else_who_wants_the_same_game() {
    let server = Server::start("");
    let [ann, bo, cy] = members(&server, ["Ann", "Bo", "Cy"]);
    let mut events = server.stream("/api/v1/me/events", &ann.header());
    events.next();
    let waiting = server.post("seeks", &ann, json!({ "clock": "1m" })).json();
    assert_eq!(server.post("seeks", &ann, json!({ "clock": "60s" })).json(), waiting);
    for (member, wish) in [(&ann, json!({})), (&cy, json!({ "clock": "1m", "rated": true }))] {
        assert!(server.post("seeks", member, wish).json()["room"].is_null());
    }
    assert_eq!(each(&server.get("lobby").json(), "seeks", "name"), json!(["Ann", "Ann", "Cy"]));

    let met = server.post("seeks", &bo, json!({ "clock": "1m", "columns": 7 })).json();
    assert_eq!(server.post("seeks", &bo, json!({ "clock": "1m" })).json(), met);
    assert_eq!(
        fields(&events.next().unwrap(), "kind room status"),
        json!(["room", met["room"], "playing"])
    );
    let own = format!("/api/v1/seeks/{}", waiting["seek"].as_str().unwrap());
    assert_eq!(server.call(&format!("GET {own}"), &ann.header(), "").json()["room"], met["room"]);
    server.call(&format!("GET {own}"), &cy.header(), "").has_code(404, "no-such-seek");
    let lobby = server.get("lobby").json();
    assert_eq!((each(&lobby, "seeks", "name"), &lobby["games"]), (json!(["Cy"]), &json!([])));
    let left = format!("DELETE /api/v1/seeks/{}", lobby["seeks"][0]["seek"].as_str().unwrap());
    server.call(&left, &bo.header(), "").has_code(404, "no-such-seek");
    assert_eq!(server.call(&left, &cy.header(), "").status, 200);
    assert_eq!(server.get("lobby").json()["seeks"], json!([]));
}

#[test]
fn a_seek_gathers_three_and_lapses_when_its_person_has_gone() {
    let server = Server::start("--away-time 2s");
    let people = members(&server, ["Ann", "Bo", "Cy"]);
    let rooms = people.each_ref().map(|it| server.post("seeks", it, json!({ "seats": 3 })).json());
    assert_eq!(rooms.map(|answer| answer["room"].is_string()), [false, false, true]);
    let _stream = server.stream("/api/v1/me/events", &people[0].header());
    server.post("seeks", &people[0], json!({ "rows": 5 }));
    server.post("seeks", &people[1], json!({}));
    eventually(|| each(&server.get("lobby").json(), "seeks", "name") == json!(["Ann"]));
    assert!(server.post("seeks", &people[2], json!({})).json()["room"].is_null());
}

#[test]
fn a_challenge_keeps_its_seat_and_can_be_declined() {
    let server = Server::start("");
    let [ann, bo, cy] = members(&server, ["Ann", "Bo", "Cy"]);
    let mut events = server.stream("/api/v1/me/events", &bo.header());
    events.next();
    let challenge = || {
        let opened = server.post("rooms", &ann, json!({ "opponent": bo.id })).json();
        format!("rooms/{}", opened["room"].as_str().unwrap())
    };
    let (declined, decline) = (challenge(), json!({ "action": "decline" }));
    assert_eq!(fields(&events.next().unwrap(), "kind status"), json!(["challenge", "waiting"]));
    assert_eq!(server.me(&bo.header())["challenges"][0]["players"][0]["name"], "Ann");
    server.post(&format!("{declined}/join"), &cy, json!({})).has_code(409, "seat-kept");
    server.call(&format!("POST /api/v1/{declined}/join"), "", "").has_code(409, "seat-kept");
    server.post(&format!("{declined}/actions"), &cy, decline.clone()).has_code(403, "no-seat");
    let state = server.post(&format!("{declined}/actions"), &bo, decline).json();
    assert_eq!((&state["end"], &state["challenge"]["declined"]), (&json!("aborted"), &json!(true)));
    server.post(&format!("{declined}/join"), &bo, json!({})).has_code(409, "room-closed");

    let accepted = challenge();
    assert_eq!(server.post(&format!("{accepted}/join"), &bo, json!({})).json()["seat"], 2);
    assert_eq!(fields(&server.get(&accepted).json(), "status challenge"), json!(["playing", null]));
    assert_eq!(server.me(&bo.header())["challenges"], json!([]));
    server.post("rooms", &ann, json!({ "opponent": ann.id })).refuses(422, "yourself");
    server.post("rooms", &ann, json!({ "opponent": "nobody" })).has_code(404, "no-such-opponent");
    server
        .call("POST /api/v1/rooms", "", &json!({ "opponent": bo.id }).to_string())
        .has_code(401, "no-token");
}

#[test]
fn the_ladder_counts_rated_games_by_glicko_2() {
    let server = Server::start("");
    let [ann, bo] = members(&server, ["Ann", "Bo"]);
    server.play(&quick_match(&server, [&ann, &bo], json!({})), WINS[0]);
    server.say(&quick_match(&server, [&ann, &bo], json!({ "rated": true })), 1, "abort");
    assert_eq!(server.get("ladder").json()["ratings"], json!([]));
    let room = quick_match(&server, [&ann, &bo], json!({ "rated": true }));
    let winner = server.play(&room, WINS[1])["players"][1]["name"].clone();
    let ladder = server.get("ladder").json();
    // Glickman's formulas give these for one game between two newcomers.
    let rounded = |name| {
        Vec::from_iter(list(&ladder, "ratings").iter().map(|it| it[name].as_f64().unwrap().round()))
    };
    assert_eq!([rounded("rating"), rounded("deviation")], [[1662.0, 1338.0], [290.0, 290.0]]);
    assert_eq!(fields(&ladder["ratings"][0], "rank name games"), json!([1, winner, 1]));
    assert_eq!(server.me(&room.bearer(1))["rating"], ladder["ratings"][1]);

    let opened = server.post("rooms", &ann, json!({ "rated": true })).json();
    let join = format!("POST /api/v1/rooms/{}/join", opened["room"].as_str().unwrap());
    server.call(&join, "", "").refuses(401, "a rated game needs a person");
    server.post("rooms", &ann, json!({ "rated": true, "seats": 3 })).refuses(422, "two seats");
}

#[test]
fn the_lobby_lists_only_what_is_public_and_under_way() {
    let server = Server::start("");
    let (hidden, shown) = (server.room(json!({})), server.room(json!({ "public": true })));
    let nights =
        [false, true].map(|public| server.night(json!({ "format": "swiss", "public": public }), 2));
    let rooms = nights.each_ref().map(|night| night.start(&server)["pairings"][0]["room"].clone());
    let [bot, shy] = ["Bot", "Shy"].map(|name| server.member(json!({ "name": name, "bot": true })));
    let mut streams = [(&bot, "?stay"), (&shy, "")]
        .map(|(it, query)| server.stream(&format!("/api/v1/me/events{query}"), &it.header()));
    streams.iter_mut().for_each(|stream| assert_eq!(stream.next().unwrap()["bot"], true));

    let lobby = server.get("lobby");
    assert_eq!(each(&lobby.json(), "games", "room"), json!([shown.id]));
    assert_eq!(each(&lobby.json(), "tournaments", "public"), json!([true]));
    assert_eq!(lobby.json()["bots"], json!([{ "person": bot.id, "name": "Bot", "bot": true }]));
    assert!(!lobby.text.contains(&hidden.id) && !lobby.text.contains(rooms[0].as_str().unwrap()));
    server.play(&shown, WINS[0]);
    nights[1].direct(&server, json!({ "action": "finish" }));
    drop(streams);
    let empty = json!({ "seeks": [], "bots": [], "tournaments": [], "games": [] });
    eventually(|| server.get("lobby").json() == empty);
}

#[test]
fn without_a_lobby_tournaments_and_challenges_still_work() {
    let server = Server::start("--no-lobby");
    let [ann, bo] = members(&server, ["Ann", "Bo"]);
    for refused in [
        server.get("lobby"),
        server.get("ladder"),
        server.post("seeks", &ann, json!({})),
        server.post("rooms", &ann, json!({ "public": true })),
        server.post("tournaments", &ann, json!({ "name": "x", "format": "swiss", "rated": true })),
    ] {
        refused.has_code(404, "no-lobby");
    }
    assert_eq!(server.post("rooms", &ann, json!({ "opponent": bo.id })).status, 201);
    assert_eq!(server.night(json!({ "format": "swiss" }), 2).start(&server)["round"], 1);
}

#[test]
fn seeks_and_challenges_have_limits() {
    let server = Server::start("--seeks-per-person 2 --max-seeks 3 --challenges-per-person 1");
    let [ann, bo] = members(&server, ["Ann", "Bo"]);
    let seek = |member, rows: usize| server.post("seeks", member, json!({ "rows": rows }));
    assert_eq!([seek(&ann, 4), seek(&ann, 5), seek(&bo, 6)].map(|it| it.status), [200; 3]);
    seek(&ann, 7).refuses(429, "you have 2 seeks");
    seek(&bo, 7).refuses(429, "this server holds 3 seeks");
    assert!(seek(&bo, 4).json()["room"].is_string());

    let challenge = |member: &Member| server.post("rooms", member, json!({ "opponent": bo.id }));
    assert_eq!(challenge(&ann).status, 201);
    challenge(&ann).refuses(429, "of your challenges");
    assert_eq!(members(&server, [""; 4]).map(|it| challenge(&it).status), [201; 4]);
    challenge(&server.member(json!({}))).refuses(429, "5 challenges wait for that person");
}
