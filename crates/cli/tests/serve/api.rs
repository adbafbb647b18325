use serde_json::json;

use crate::{Server, fields};

#[test]
fn a_room_waits_until_it_is_full_and_its_page_takes_no_seat() {
    let server = Server::start("");
    let opened = server.call("POST /api/v1/rooms", "", r#"{"name":" Ann ","seat":2}"#);
    let (status, opened) = (opened.status, opened.json());
    let (id, path) = (opened["room"].as_str().unwrap(), "/api/v1/rooms");
    assert_eq!((status, &opened["url"]), (201, &json!(format!("http://{}/r/{id}", server.host))));
    let page = server.call(&format!("GET /r/{id}"), "", "");
    assert!(
        page.text.contains(r#"<base href="../">"#) && page.head.contains("content-security-policy")
    );

    let state = server.call(&format!("GET {path}/{id}"), "", "").json();
    assert_eq!(fields(&state, "status to_move turn"), json!(["waiting", null, 0]));
    assert_eq!(
        [&state["players"][0]["name"], &state["players"][1]["name"]],
        [&json!(null), &json!("Ann")]
    );
    let by_code = format!("POST {path}/{}/join", state["code"].as_str().unwrap().to_lowercase());
    assert_eq!(server.call(&by_code, "", "").json()["seat"], 1);
    server.call(&by_code, "", "").has_code(409, "room-full");
    server.call(&format!("POST {path}/{id}/join"), "", "").refuses(409, "full");
}

#[test]
fn a_repeated_move_is_no_second_move() {
    let server = Server::start("");
    let room = server.room(json!({}));
    let play = |seat, column, turn| {
        server.act(&room, seat, json!({ "action": "move", "column": column, "turn": turn }))
    };
    let first = play(1, 4, 0).json();
    assert_eq!(play(1, 4, 0).json(), first);
    play(1, 5, 0).refuses(409, "it is turn 1");
    play(2, 4, 0).refuses(409, "it is turn 1");
    play(1, 4, 1).refuses(409, "another player's turn");
    play(2, 8, 1).refuses(422, "no column 8");
    assert_eq!(server.state(&room), first);
    server.say(&room, 1, "offer-undo");
    assert_eq!(fields(&server.say(&room, 2, "accept"), "moves turn to_move"), json!([[], 2, 1]));
    play(1, 4, 1).refuses(409, "it is turn 2");
}

#[test]
fn a_rematch_changes_the_discs_and_keeps_the_seats_and_the_score() {
    let server = Server::start("");
    let room = server.room(json!({ "name": "Ann" }));
    assert_eq!(
        fields(&server.play(&room, "4455362"), "status winner end"),
        json!(["over", 1, "connect"])
    );
    assert_eq!(
        server.say(&room, 2, "offer-rematch")["offer"],
        json!({ "kind": "rematch", "seat": 2 })
    );
    let state = server.say(&room, 1, "offer-rematch");
    assert_eq!(fields(&state, "game turn to_move moves"), json!([2, 8, 2, []]));
    assert_eq!(fields(&state["players"][0], "name disc wins"), json!(["Ann", 2, 1]));
    server.play(&room, "4");
    assert_eq!(fields(&server.say(&room, 1, "resign"), "winner end"), json!([2, "resign"]));

    let games = server.call(&format!("GET /api/v1/rooms/{}/games", room.id), "", "").text;
    let mut review = assert_cmd::Command::new(crate::BINARY);
    let stories = review.args(["review", "-", "--story"]).write_stdin(games).unwrap().stdout;
    let stories = String::from_utf8(stories).unwrap();
    assert!(
        stories.contains("won with a fork") && stories.contains("Player 2 resigned"),
        "{stories}"
    );
}

#[test]
fn a_swap_and_three_seats_follow_the_session() {
    let server = Server::start("");
    let room = server.room(json!({ "swap": 2 }));
    assert_eq!(fields(&server.play(&room, "44"), "to_move choosing_side"), json!([2, true]));
    let state = server.say(&room, 2, "swap");
    assert_eq!(
        (fields(&state, "to_move turn"), &state["players"][1]["disc"]),
        (json!([2, 2]), &json!(1))
    );

    let room = server.room(json!({ "seats": 3 }));
    server.play(&room, "12");
    server.say(&room, 1, "offer-draw");
    assert_eq!(server.say(&room, 2, "accept")["status"], "playing");
    assert_eq!(fields(&server.say(&room, 3, "accept"), "end winner"), json!(["agreed", null]));
}

#[test]
fn a_stream_tells_who_is_connected_and_of_a_clock_that_runs_out() {
    let server = Server::start("");
    let room = server.room(json!({ "clock": "300ms" }));
    let mut spectator = server.events(&room, "");
    let first = spectator.next().unwrap();
    let player = server.events(&room, &room.bearer(2));
    let second = spectator.next().unwrap();
    assert_eq!(
        [&first, &second].map(|state| state["players"][1]["connected"] == true),
        [false, true]
    );
    assert!(second["version"].as_u64() > first["version"].as_u64());
    drop(player);
    assert_eq!(spectator.next().unwrap()["players"][1]["connected"], false);
    server.play(&room, "4");
    let last = spectator.find(|state| state["status"] == "over").unwrap();
    assert_eq!(
        (fields(&last, "winner end"), &last["players"][1]["clock_ms"]),
        (json!([1, "timeout"]), &json!(0))
    );
}

#[test]
fn a_bad_request_gets_its_cause() {
    let server = Server::start("");
    for (body, status, cause) in [
        ("{", 400, "no JSON"),
        ("[]", 400, "object"),
        (r#"{"colums":9}"#, 422, "colums"),
        (r#"{"columns":27}"#, 422, "26"),
        (r#"{"rows":4.5}"#, 422, "rows"),
        (r#"{"seats":5.0}"#, 422, "2 to 4"),
        (r#"{"seat":3}"#, 422, "1 to 2"),
        (r#"{"clock":"5+3"}"#, 422, "no unit"),
        (r#"{"swap":1,"seats":3}"#, 422, "two players"),
        (r#"{"name":"\u001b[2J"}"#, 422, "control"),
        (&json!({ "name": "é".repeat(41) }).to_string(), 422, "40 characters"),
        (&" ".repeat(16_001), 413, "limit"),
    ] {
        server.call("POST /api/v1/rooms", "", body).refuses(status, cause);
    }
    let (room, other) = (server.room(json!({})), server.room(json!({})));
    let (actions, resign) =
        (format!("POST /api/v1/rooms/{}/actions", room.id), r#"{"action":"resign"}"#);
    server.call(&actions, "", resign).refuses(401, "Bearer");
    server.call(&actions, &other.bearer(1), resign).refuses(403, "no seat");
    server.act(&room, 1, json!({ "action": "move", "column": 1 })).refuses(422, "its turn");
    server.act(&room, 1, json!({ "action": "accept" })).refuses(409, "no offer");
    server.act(&room, 1, json!({ "action": "resign", "colum": 1 })).refuses(422, "colum");
    server.act(&room, 1, json!({ "action": "react" })).refuses(422, "reaction");
    for action in ["undo", "pause", "next-game", "forfeit"] {
        assert_eq!(server.act(&room, 1, json!({ "action": action })).status, 422, "{action}");
    }
    server.call("GET /api/v1/rooms/nothing", "", "").refuses(404, "no such room");
    server.call("DELETE /api/v1/rooms", "", "").refuses(405, "method");
}

#[test]
fn a_refusal_has_a_code_and_its_values() {
    let server = Server::start("");
    let room = server.room(json!({}));
    server.play(&room, "111111");
    let refused = server.act(&room, 1, json!({ "action": "move", "column": 1, "turn": 6 })).json();
    assert_eq!(refused, json!({ "error": "column 1 is full", "code": "column-full", "column": 1 }));
    server.call("GET /api/v1/rooms/nothing", "", "").has_code(404, "no-such-room");
    server.call("POST /api/v1/rooms", "", "{").has_code(400, "malformed");
}

#[test]
fn the_openapi_document_has_every_route() {
    let document = Server::start("").call("GET /api/v1/openapi.json", "", "").json();
    let routes =
        ["", "/{room}", "/{room}/join", "/{room}/actions", "/{room}/events", "/{room}/games"];
    assert!(
        routes.iter().all(|route| document["paths"][format!("/api/v1/rooms{route}")].is_object())
    );
    for route in ["people", "me", "me/events", "picture.png"] {
        assert!(document["paths"][format!("/api/v1/{route}")].is_object(), "{route}");
    }
    let text = document.to_string();
    for rest in text.split("#/components/schemas/").skip(1) {
        let name = rest.split('"').next().unwrap();
        assert!(document["components"]["schemas"][name].is_object(), "{name}");
    }
}

#[test]
fn the_page_starts_no_outside_bot() {
    let server = Server::start("");
    let rules = json!({ "columns": 7, "rows": 6, "connect": 4, "seats": 2 });
    let setup = json!({ "rules": rules, "players": [{ "id": "exec:true" }, { "id": "human" }], "starter": 0 });
    let request = json!({ "op": "start", "from": { "setup": setup }, "now": 1 }).to_string();
    server
        .call("POST /api", "Content-Type: application/json\r\n", &request)
        .refuses(200, "outside bot");
    server.call("POST /api", "", &request).refuses(415, "application/json");
}
