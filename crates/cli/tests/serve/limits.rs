use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::{Server, eventually};

fn statuses(flags: &str, headers: [&str; 3]) -> [u16; 3] {
    let server = Server::start(flags);
    headers.map(|headers| server.call("POST /api/v1/rooms", headers, "").status)
}

#[test]
fn a_forwarded_address_counts_only_behind_a_trusted_proxy() {
    let from = [
        "X-Forwarded-For: 10.0.0.1\r\n",
        "X-Forwarded-For: 10.0.0.2\r\n",
        "X-Forwarded-For: 10.0.0.9, 10.0.0.2\r\n",
    ];
    assert_eq!(statuses("--rooms-per-address 1", from), [201, 429, 429]);
    assert_eq!(statuses("--rooms-per-address 1 --trust-proxy", from), [201, 201, 429]);
    assert_eq!(statuses("--rooms-per-address 1 --rate-limit off", from), [201; 3]);
    assert_eq!(statuses("--max-rooms 2 --rate-limit off", from), [201, 201, 429]);
}

#[test]
fn a_link_starts_with_the_public_address_or_the_one_that_was_used() {
    let headers = "Host: club.test\r\nX-Forwarded-Proto: https\r\nX-Forwarded-Prefix: /c4\r\n";
    for (flags, start) in [
        ("", "http://club.test/r/"),
        ("--trust-proxy", "https://club.test/c4/r/"),
        ("--public-url https://games.test/four", "https://games.test/four/r/"),
    ] {
        let opened = Server::start(flags).call("POST /api/v1/rooms", headers, "").json();
        assert!(opened["url"].as_str().unwrap().starts_with(start), "{opened}");
    }
}

#[test]
fn a_limit_says_when_to_try_again() {
    let server = Server::start("--codes-per-address 1 --max-spectators 1 --max-room-size 1");
    server.call("GET /api/v1/rooms/AAAA-AAAA", "", "").refuses(404, "code");
    let refused = server.call("GET /api/v1/rooms/AAAA-AAAB", "", "");
    refused.refuses(429, "too many codes");
    assert!(refused.head.contains("retry-after: "));

    let room = server.room(json!({}));
    let mut spectator = server.events(&room, "");
    spectator.next();
    server
        .call(&format!("GET /api/v1/rooms/{}/events", room.id), "", "")
        .refuses(429, "spectators");
    assert!(server.events(&room, &room.bearer(1)).next().is_some());
    server.say(&room, 1, "resign");
    server.act(&room, 1, json!({ "action": "offer-rematch" })).refuses(409, "open another");
}

#[test]
fn the_defaults_admit_a_class_behind_one_router() {
    let server = Server::start("");
    let rooms: Vec<_> = (0..60).map(|_| server.room(json!({}))).collect();
    let mut streams: Vec<_> = rooms
        .iter()
        .flat_map(|room| [1, 2].map(|seat| server.events(room, &room.bearer(seat))))
        .collect();
    assert!(streams.iter_mut().all(|stream| stream.next().is_some()));
    assert!(rooms.iter().all(|room| server.play(room, "44")["turn"] == 2));
}

#[test]
fn an_endless_search_makes_way_for_another_client() {
    let server = Server::start("--search-threads 1 --timeout 1h");
    let request = |size: usize| {
        let position = json!({ "rules": { "columns": size, "rows": size, "connect": 4, "seats": 2 }, "moves": [] });
        json!({ "op": "line", "position": position, "milliseconds": 3_600_000 }).to_string()
    };
    let headers = |tab: u8| format!("Content-Type: application/json\r\nX-Tab: {tab}\r\n");
    let _greedy: Vec<_> =
        (0..3).map(|_| server.send("POST /api", &headers(1), &request(9))).collect();
    for _ in 0..2 {
        assert!(server.call("POST /api", &headers(2), &request(4)).json()["answer"].is_array());
    }
}

#[test]
fn people_and_their_rooms_have_limits() {
    for flags in ["--people-per-address 1", "--max-people 1"] {
        let server = Server::start(&format!("{flags} --rooms-per-person 1"));
        let ann = server.person("Ann");
        server.call("POST /api/v1/people", "", "").refuses(429, "people");
        let room = server.room_of([&ann, &ann], json!({}));
        server.call("POST /api/v1/rooms", &ann, "").refuses(429, "the limit");
        assert_eq!(
            server.call(&format!("POST /api/v1/rooms/{}/join", room.id), &ann, "").status,
            200
        );
        server.say(&room, 1, "abort");
        assert_eq!(server.call("POST /api/v1/rooms", &ann, "").status, 201);
    }
}

fn is_open(mut connection: &TcpStream) -> bool {
    connection.set_nonblocking(true).unwrap();
    connection.read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

#[test]
fn uploads_that_stall_hold_up_no_other() {
    let (server, json) = (Server::start(""), "Content-Type: application/json\r\n");
    let stall = |_| {
        let mut upload = TcpStream::connect(&server.host).unwrap();
        let head = format!("POST /api HTTP/1.0\r\n{json}Content-Length: 9000000\r\n\r\n");
        upload.write_all((head + &" ".repeat(200_000)).as_bytes()).unwrap();
        upload
    };
    let stalled = Vec::from_iter((0..20).map(stall));
    let large = format!(r#"{{"op":"settings"{}}}"#, " ".repeat(200_000));
    assert!(server.call("POST /api", json, &large).json()["answer"].is_object());
    assert!(stalled.iter().all(is_open), "the answer waited for them to be given up");
}

#[test]
fn idle_connections_beyond_the_limit_close_the_oldest_and_no_stream() {
    let server = Server::start("--connections-per-address 5");
    let room = server.room(json!({}));
    let mut events = server.events(&room, "");
    events.next();
    let idle = Vec::from_iter((0..30).map(|_| TcpStream::connect(&server.host).unwrap()));
    eventually(|| !idle[..25].iter().any(is_open));
    assert!(idle[25..].iter().all(is_open));
    server.play(&room, "4");
    assert_eq!(events.next().unwrap()["moves"], json!([4]));
}
