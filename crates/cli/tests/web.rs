//! The server behind `connect4 web`. The page itself is tested in crates/web/browser-tests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use predicates::str::contains;
use serde_json::json;

const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["web", "--no-open"]).args(args).stdout(Stdio::piped()).stderr(Stdio::null());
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

    fn ask_move(&self, player: &str) -> TcpStream {
        let rules = json!({ "columns": 7, "rows": 6, "connect": 4, "seats": 2 });
        let request =
            json!({ "op": "move", "rules": rules, "moves": [], "player": player, "seed": 0 });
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
    assert_reply(settings, 200, r#""players":["human","greedy"]"#);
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
    assert_reply(server.send_own("POST /api", &" ".repeat((2 << 20) + 1)), 413, "2 MiB");
}

#[test]
fn never_starts_a_program_that_a_request_names() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("started");
    let server = Server::start(&["--port", "0"]);
    assert_reply(server.ask_move(&format!("exec:touch {}", marker.display())), 200, "command line");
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
    let (first, second) = (Server::start(&[]), Server::start(&[]));
    assert_ne!(first.host, second.host);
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
