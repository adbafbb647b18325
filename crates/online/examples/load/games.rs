//! Games that are played against the clock of the benchmark.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::http::Connection;

/// A drawn game, so that no move ends it early.
pub const MOVES: &[u8] = b"467542311242375735765675733135661624214421";
const CONNECTIONS: usize = 200;

#[derive(Clone)]
pub struct Table {
    pub path: String,
    tokens: [String; 2],
    /// The moves that the server has acknowledged.
    pub turn: usize,
}

impl Table {
    pub async fn open(connection: &mut Connection) -> Result<Self> {
        let text = |value: &Value| value.as_str().map(String::from).context("a field is missing");
        let opened = connection.call("POST /api/v1/rooms", "", r#"{"clock":"10m+3s"}"#).await?;
        let path = format!("/api/v1/rooms/{}", text(&opened["room"])?);
        let joined = connection.call(&format!("POST {path}/join"), "", "").await?;
        Ok(Self { path, tokens: [text(&opened["token"])?, text(&joined["token"])?], turn: 0 })
    }

    /// For the server that only commits a row.
    pub fn pretended(number: usize) -> Self {
        Self { path: format!("/api/v1/rooms/{number}"), tokens: Default::default(), turn: 0 }
    }

    pub async fn play(&mut self, connection: &mut Connection) -> Result<()> {
        let act = json!({ "action": "move", "column": MOVES[self.turn] - b'0', "turn": self.turn });
        let target = format!("POST {}/actions", self.path);
        connection.call(&target, &self.tokens[self.turn % 2], &act.to_string()).await?;
        self.turn += 1;
        Ok(())
    }

    /// Opens a seat's stream, and gives the last turn that it has told of.
    pub async fn follow(&self, host: &str, seat: usize) -> Result<Arc<AtomicUsize>> {
        let path = format!("{}/events", self.path);
        let mut stream = Connection::stream(host, &path, &self.tokens[seat]).await?;
        let told = Arc::<AtomicUsize>::default();
        let turn_in = |line: &str| line.split_once(r#""turn":"#)?.1.split(',').next()?.parse().ok();
        let last = Arc::clone(&told);
        tokio::spawn(async move {
            while let Ok(line) = stream.line().await {
                last.fetch_max(turn_in(&line).unwrap_or(0), Ordering::Relaxed);
            }
        });
        Ok(told)
    }

    /// Whether the server has every move that it has acknowledged.
    pub async fn is_whole(&self, connection: &mut Connection) -> Result<bool> {
        let state = connection.call(&format!("GET {}", self.path), "", "").await?;
        Ok((0..self.turn).all(|ply| state["moves"][ply] == MOVES[ply] - b'0'))
    }
}

/// Plays `rounds` moves at each table, `rate` a second in all. Gives each move's latency from the
/// time when it was due, so that a server which falls behind is not excused.
pub async fn play_all(
    host: &str,
    tables: &mut Vec<Table>,
    rounds: usize,
    rate: u32,
) -> Result<Vec<Duration>> {
    let (start, step) =
        (Instant::now() + Duration::from_millis(500), Duration::from_secs(1) / rate);
    let mut tasks = JoinSet::new();
    for (place, own) in tables.chunks(tables.len().div_ceil(CONNECTIONS)).enumerate() {
        let (mut own, mut connection) = (own.to_vec(), Connection::open(host).await?);
        tasks.spawn(async move {
            let mut latencies = Vec::new();
            for (number, index) in (0..own.len()).cycle().take(rounds * own.len()).enumerate() {
                let due = start + step * (number * CONNECTIONS + place) as u32;
                sleep_until(due).await;
                own[index].play(&mut connection).await?;
                latencies.push(due.elapsed());
            }
            anyhow::Ok((place, own, latencies))
        });
    }
    let mut results = tasks.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    results.sort_by_key(|(place, ..)| *place);
    *tables = results.iter().flat_map(|(_, own, _)| own.clone()).collect();
    Ok(results.into_iter().flat_map(|(.., latencies)| latencies).collect())
}
