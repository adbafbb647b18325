//! A large Swiss, played as the page plays it: each player has one stream, and moves when it says so.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4_engine::derive_seed;
use connect4_online::api::{PersonEvent, Status};
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::http::Connection;

pub const PLAYERS: usize = 500;
pub const ROUNDS: usize = 9;
pub const PAUSE: Duration = Duration::from_secs(1);
/// On average. The whole field so makes up to 500 moves a second.
const THINKING_MS: u64 = 500;
/// A win of the first player, and one of the second.
const GAMES: [&[u8]; 2] = [b"1212121", b"12121232"];

pub struct Swiss {
    host: String,
    path: String,
    organiser: String,
    players: JoinSet<Result<Diary>>,
}

/// What one player has met with.
#[derive(Default)]
struct Diary {
    latencies: Vec<Duration>,
    /// By round: when the player heard of its room, and when they sent their last move in it.
    rounds: BTreeMap<usize, (Instant, Option<Instant>)>,
}

pub struct Measures {
    pub latencies: Vec<Duration>,
    /// For each round, from when it was due until the last player had heard of their room.
    pub pairing_times: Vec<Duration>,
}

impl Swiss {
    /// Everybody has joined and listens, and so does a projector.
    pub async fn gather(host: &str) -> Result<Self> {
        let mut connection = Connection::open(host).await?;
        let organiser = new_person(&mut connection, 0).await?;
        let wish = json!({ "name": "Load", "format": "swiss", "rounds": ROUNDS, "clock": "3m+2s" });
        let made =
            connection.call("POST /api/v1/tournaments", &organiser, &wish.to_string()).await?;
        let path = format!("/api/v1/tournaments/{}", text(&made["tournament"])?);
        let mut wall = Connection::stream(host, &format!("{path}/events?boards"), "").await?;
        tokio::spawn(async move { while wall.line().await.is_ok() {} });
        let mut players = JoinSet::new();
        for number in 1..=PLAYERS as u64 {
            let token = new_person(&mut connection, number).await?;
            let stream = Connection::stream(host, "/api/v1/me/events?session", &token).await?;
            connection.call(&format!("POST {path}/join"), &token, "").await?;
            players.spawn(play(host.into(), token, stream, number));
        }
        Ok(Self { host: host.into(), path, organiser, players })
    }

    pub async fn run(self) -> Result<Measures> {
        let (mut connection, mut due) = (Connection::open(&self.host).await?, Instant::now());
        let target = format!("POST {}/actions", self.path);
        connection.call(&target, &self.organiser, r#"{"action":"start"}"#).await?;
        let diaries = self.players.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
        ensure!(diaries.iter().all(|it| it.rounds.len() == ROUNDS), "somebody missed a round");
        let mut pairing_times = Vec::new();
        for round in 1..=ROUNDS {
            let times = || diaries.iter().map(|diary| diary.rounds[&round]);
            pairing_times.extend(times().map(|(heard, _)| heard - due).max());
            due = times().filter_map(|(_, moved)| moved).max().context("nobody moved")? + PAUSE;
        }
        let latencies = diaries.into_iter().flat_map(|diary| diary.latencies).collect();
        Ok(Measures { latencies, pairing_times })
    }
}

fn text(value: &Value) -> Result<String> {
    value.as_str().map(String::from).context("a field is missing")
}

async fn new_person(connection: &mut Connection, number: u64) -> Result<String> {
    let name = json!({ "name": format!("Player {number}") }).to_string();
    text(&connection.call("POST /api/v1/people", "", &name).await?["token"])
}

async fn play(host: String, token: String, mut stream: Connection, seed: u64) -> Result<Diary> {
    let (mut diary, mut answered, mut connection) = (Diary::default(), None, None);
    loop {
        let line = stream.line().await?;
        let own = match line.strip_prefix("data: ").map(serde_json::from_str).transpose()? {
            Some(PersonEvent::Room(own)) => own,
            Some(PersonEvent::Tournament(own)) if own.heading.status == Status::Over => break,
            _ => continue,
        };
        let (state, now) = (&own.state, Instant::now());
        let round = state.pairing.as_ref().context("a room has no pairing")?.round;
        let (_, moved) = diary.rounds.entry(round).or_insert((now, None));
        if !own.my_turn || answered.replace((round, state.turn)) == Some((round, state.turn)) {
            continue;
        }
        let thinking =
            THINKING_MS / 2 + derive_seed(seed, diary.latencies.len() as u64) % THINKING_MS;
        let due = now + Duration::from_millis(thinking);
        // The server closes a connection that stays idle, so the first is opened only now.
        let connection = match &mut connection {
            Some(open) => open,
            none => none.insert(Connection::open(&host).await?),
        };
        sleep_until(due).await;
        let moves = GAMES[usize::from(state.room.as_bytes()[state.game]) % GAMES.len()];
        let act = json!({ "action": "move", "column": moves[state.moves.len()] - b'0', "turn": state.turn });
        let target = format!("POST /api/v1/rooms/{}/actions?session", state.room);
        *moved = Some(Instant::now());
        connection.call(&target, &token, &act.to_string()).await?;
        diary.latencies.push(due.elapsed());
    }
    Ok(diary)
}
