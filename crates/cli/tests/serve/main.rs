//! `connect4 serve` and `connect4 join`, as their users meet them.

mod api;
mod club;
mod endings;
mod entrants;
mod joining;
mod kills;
mod limits;
mod lobby;
mod people;
mod previews;
mod recipes;
mod reports;
mod runs;
mod staying;
mod storage;
mod tournaments;
mod versions;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

/// Dropping it is `kill -9`.
struct Server {
    child: Child,
    host: String,
    _folder: Option<TempDir>,
}

struct Answer {
    status: u16,
    head: String,
    text: String,
}

impl Answer {
    fn json(&self) -> Value {
        self.text.parse().unwrap_or_else(|_| panic!("{}: {}", self.status, self.text))
    }

    #[track_caller]
    fn refuses(&self, status: u16, cause: &str) {
        let error = self.json()["error"].as_str().unwrap_or_default().to_owned();
        assert!(self.status == status && error.contains(cause), "{}: {}", self.status, self.text);
    }

    #[track_caller]
    fn has_code(&self, status: u16, code: &str) {
        assert_eq!((self.status, &self.json()["code"]), (status, &json!(code)), "{}", self.text);
    }
}

impl Server {
    fn start(flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Self::start_in(folder.path(), flags);
        server._folder = Some(folder);
        server
    }

    fn start_in(folder: &Path, flags: &str) -> Self {
        Self::spawn(Command::new(BINARY), folder, flags)
    }

    fn spawn(mut command: Command, folder: &Path, flags: &str) -> Self {
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--data"])
            .arg(folder)
            .args(flags.split_whitespace());
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut server = Self { child, host: String::new(), _folder: None };
        let line =
            BufReader::new(server.child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        server.host = line.split_once("http://").unwrap().1.trim_end_matches('/').into();
        server
    }

    /// HTTP/1.0 keeps the answer free of chunks. Each of `headers` ends its line.
    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let request =
            format!("{target} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn call(&self, target: &str, headers: &str, body: &str) -> Answer {
        let reply = std::io::read_to_string(self.send(target, headers, body)).unwrap();
        let (head, text) = reply.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), text: text.into() }
    }

    /// A room with every seat taken.
    fn room(&self, wish: Value) -> Room {
        let opened = self.call("POST /api/v1/rooms", "", &wish.to_string()).json();
        let id = opened["room"].as_str().unwrap().to_owned();
        let join = |_| self.call(&format!("POST /api/v1/rooms/{id}/join"), "", "").json();
        let seated =
            [opened.clone()].into_iter().chain((1..wish["seats"].as_u64().unwrap_or(2)).map(join));
        Room { tokens: seated.map(|seat| seat["token"].as_str().unwrap().into()).collect(), id }
    }

    fn state(&self, room: &Room) -> Value {
        self.call(&format!("GET /api/v1/rooms/{}", room.id), "", "").json()
    }

    fn act(&self, room: &Room, seat: usize, act: Value) -> Answer {
        self.call(
            &format!("POST /api/v1/rooms/{}/actions", room.id),
            &room.bearer(seat),
            &act.to_string(),
        )
    }

    fn say(&self, room: &Room, seat: usize, action: &str) -> Value {
        let answer = self.act(room, seat, json!({ "action": action }));
        assert_eq!(answer.status, 200, "{}", answer.text);
        answer.json()
    }

    /// Each move is made by whoever has the turn.
    fn play(&self, room: &Room, moves: &str) -> Value {
        moves.bytes().fold(self.state(room), |state, digit| {
            let act = json!({ "action": "move", "column": digit - b'0', "turn": state["turn"] });
            let answer = self.act(room, state["to_move"].as_u64().unwrap() as usize, act);
            assert_eq!(answer.status, 200, "{}", answer.text);
            answer.json()
        })
    }

    fn events(&self, room: &Room, headers: &str) -> impl Iterator<Item = Value> + use<> {
        self.stream(&format!("/api/v1/rooms/{}/events", room.id), headers)
    }

    /// The header that bears a new person's token.
    fn person(&self, name: &str) -> String {
        let made = self.call("POST /api/v1/people", "", &json!({ "name": name }).to_string());
        assert_eq!(made.status, 201, "{}", made.text);
        bearer(made.json()["token"].as_str().unwrap())
    }

    /// A room that these people have opened and joined.
    fn room_of(&self, people: [&str; 2], wish: Value) -> Room {
        let opened = self.call("POST /api/v1/rooms", people[0], &wish.to_string()).json();
        let id = opened["room"].as_str().unwrap().to_owned();
        self.call(&format!("POST /api/v1/rooms/{id}/join"), people[1], "");
        let token = |header: &str| header.split_whitespace().last().unwrap().into();
        Room { id, tokens: people.map(token).into() }
    }

    fn me(&self, person: &str) -> Value {
        self.call("GET /api/v1/me", person, "").json()
    }

    fn games(&self, room: &Room, query: &str) -> Answer {
        self.call(&format!("GET /api/v1/rooms/{}/games{query}", room.id), "", "")
    }

    fn stream(&self, path: &str, headers: &str) -> impl Iterator<Item = Value> + use<> {
        let stream = self.send(&format!("GET {path}"), headers, "");
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines.filter_map(|line| line.strip_prefix("data: ")?.parse().ok())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

struct Room {
    id: String,
    tokens: Vec<String>,
}

impl Room {
    fn bearer(&self, seat: usize) -> String {
        bearer(&self.tokens[seat - 1])
    }
}

fn bearer(token: &str) -> String {
    format!("Authorization: Bearer {token}\r\n")
}

/// Waits until `holds` does.
#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came about");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// These fields of `state`, in order.
fn fields(state: &Value, names: &str) -> Value {
    names.split(' ').map(|name| state[name].clone()).collect()
}
