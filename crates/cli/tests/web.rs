//! The server behind `connect4 web`. The page itself is tested in crates/web/browser-tests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use predicates::str::contains;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["web", "--no-open"]).args(args).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut server = Self { child: command.spawn().unwrap(), host: String::new() };
        let line = BufReader::new(server.child.stdout.take().unwrap()).lines().next();
        let line = line.unwrap().unwrap();
        server.host = line.split_once("http://").unwrap().1.trim_end_matches('/').into();
        assert!(server.host.starts_with("127.0.0.1:"), "{line}");
        server
    }

    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let length = body.len();
        let head = format!("{target} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n");
        stream.write_all(format!("{head}Connection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    fn send_own(&self, target: &str, body: &str) -> TcpStream {
        self.send(target, &format!("Host: {0}\r\nOrigin: http://{0}", self.host), body)
    }

    /// Sets up a game that `player` starts.
    fn ask_start(&self, player: &str) -> TcpStream {
        let rules = json!({ "columns": 7, "rows": 6, "connect": 4, "seats": 2 });
        let players = json!([{ "id": player }, { "id": "human" }]);
        let from = json!({ "setup": { "rules": rules, "players": players, "starter": 0 } });
        self.send_own("POST /api", &json!({ "op": "start", "from": from, "now": 1 }).to_string())
    }

    fn ask_move(&self, player: &str) -> TcpStream {
        let reply = std::io::read_to_string(self.ask_start(player)).unwrap();
        let reply: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
        self.ask_think(reply["answer"]["table"]["session"].as_str().unwrap())
    }

    fn ask_think(&self, session: &str) -> TcpStream {
        let request = json!({ "op": "think", "session": session, "seed": 0, "now": 1 });
        self.send_own("POST /api", &request.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[track_caller]
fn assert_reply(mut stream: TcpStream, status: u16, text: &str) {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains(text), "{reply}");
}

#[test]
fn serves_the_page_and_nothing_else() {
    let server = Server::start(&["--port", "0", "greedy"]);
    assert_reply(server.send_own("GET /?pos=44", ""), 200, r#"role="status""#);
    assert_reply(server.send_own("GET /js/main.js", ""), 200, "text/javascript");
    assert_reply(server.send_own("GET /../site/worker.js", ""), 404, "no such file");
    let settings = server.send_own("POST /api", r#"{"op":"settings"}"#);
    assert_reply(settings, 200, r#""players":[{"id":"human","name":null},{"id":"greedy","#);
}

#[test]
fn the_first_game_has_the_clock_and_the_swap_that_were_asked_for() {
    let server = Server::start(&["--port", "0", "--clock", "5m+3s", "--swap", "3"]);
    let settings = server.send_own("POST /api", r#"{"op":"settings"}"#);
    assert_reply(settings, 200, r#""clock":"5m+3s","swap":3"#);
    refused(&["--swap", "7"]).code(2).stderr(contains("1 to 6 discs"));
    refused(&["--clock", "5+3"]).code(2).stderr(contains("5m+3s"));
}

#[test]
fn closes_connections_whose_clients_fall_silent() {
    let server = Server::start(&["--port", "0"]);
    let host = format!("HTTP/1.1\r\nHost: {}\r\n", server.host);
    let beginnings = [
        (String::new(), ""),
        ("GET / HT".into(), ""),
        (format!("GET /js/main.js {host}\r\n"), "HTTP/1.1 200"),
        (format!("POST /api {host}Content-Length: 9\r\n\r\n{{"), "HTTP/1.1 408"),
    ];
    let streams = beginnings.map(|(beginning, status)| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(beginning.as_bytes()).unwrap();
        (stream, status)
    });
    for (stream, status) in streams {
        let reply = std::io::read_to_string(stream).expect("the server closes the connection");
        assert!(reply.starts_with(status), "{reply}");
    }
}

#[test]
fn refuses_a_foreign_host_or_origin_and_a_large_body() {
    let server = Server::start(&["--port", "0"]);
    for host in ["example.org", "localhost.example.org:80", "127.0.0.1:80@example.org"] {
        assert_reply(server.send("GET /", &format!("Host: {host}"), ""), 403, "Host");
    }
    for origin in ["https://example.org", "null", "http://127.0.0.1:1"] {
        let headers = format!("Host: {}\r\nOrigin: {origin}", server.host);
        assert_reply(server.send("POST /api", &headers, "{}"), 403, "Origin");
    }
    assert_reply(server.send("GET /", "Host: localhost:8080", ""), 200, "connect4");
    assert_reply(server.send_own("POST /api", &" ".repeat((12 << 20) + 1)), 413, "12 MiB");
}

#[test]
fn never_starts_a_program_that_a_request_names() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("started");
    let server = Server::start(&["--port", "0"]);
    let command = format!("exec:touch {}", marker.display());
    assert_reply(server.ask_start(&command), 200, "command line");
    let session = include_str!("../../session/tests/samples/session-1.json");
    let mut session: Value = serde_json::from_str(session).unwrap();
    session["players"] =
        json!([{ "name": command, "spec": command }, { "name": "a", "spec": command }]);
    assert_reply(server.ask_think(&session.to_string()), 200, "command line");
    assert!(!marker.exists());
}

#[test]
fn caps_the_time_of_a_search() {
    let server = Server::start(&["--port", "0", "--timeout", "50ms"]);
    assert_reply(server.ask_move("mcts:500s"), 200, r#""hurried":true"#);
}

#[cfg(unix)]
#[test]
fn drops_the_searches_of_clients_that_have_gone() {
    // Each bot leaves a file when it is asked and then never answers, so its search is known to run.
    let folder = tempfile::tempdir().unwrap();
    let markers = [1, 2, 3].map(|number| folder.path().join(format!("asked-{number}")));
    let bots = markers.each_ref().map(|marker| {
        format!("exec:sh -c 'read request && touch \"$0\" && sleep 1000' '{}'", marker.display())
    });
    let patient = ["--port", "0", "--timeout", "10m", "--move-time", "10m"];
    let server = Server::start(&[&patient[..], &bots.each_ref().map(String::as_str)].concat());
    let endless = ["bot:1", "bot:2", "bot:3"].map(|bot| server.ask_move(bot));
    let start = std::time::Instant::now();
    while !markers.iter().all(|marker| marker.exists()) {
        assert!(start.elapsed() < Duration::from_secs(60), "a bot was never asked");
        std::thread::sleep(Duration::from_millis(10));
    }

    // They hold every place for a search, and other requests are still answered.
    assert_reply(server.send_own("POST /api", r#"{"op":"settings"}"#), 200, "bot:3");
    drop(endless);
    assert_reply(server.ask_move("greedy"), 200, r#""column":4"#);
}

#[test]
fn a_busy_port_gets_another_unless_it_was_asked_for() {
    let (first, mut second) = (Server::start(&[]), Server::start(&[]));
    assert_ne!(first.host, second.host);
    let said = BufReader::new(second.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.contains("port 4444 is busy") && said.contains("games by port"), "{said}");
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    refused(&["--port", &port]).code(1).stderr(contains(format!("port {port} is in use")));
}

#[test]
fn players_that_cannot_play_are_refused_at_once() {
    refused(&["human"; 5]).code(2).stderr(contains("2 to 4 players"));
    refused(&["human", "perfect", "--rows", "26"]).code(2).stderr(contains("solver"));
    refused(&["human", "exec:./no-such-bot"]).failure().stderr(contains("no-such-bot"));
}

fn refused(args: &[&str]) -> assert_cmd::assert::Assert {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(["web", "--no-open"]).args(args).timeout(Duration::from_secs(60)).assert()
}
