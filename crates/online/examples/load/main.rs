//! Loads `connect4 serve`, whose path is the first argument. A second one picks `games`, `club` or
//! `faults`. `cargo xtask bench serve` runs it all.

mod games;
mod http;
mod swiss;

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::extract::Path as Segment;
use connect4_engine::derive_seed;
use connect4_online::{Row, Store, serve_router};
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::sleep;

use self::games::{MOVES, Table, play_all};
use self::http::{Connection, Process};
use self::swiss::Swiss;

const GAMES: usize = 4000;
const RATE: u32 = 2000;
/// The moves of each game in one measurement, which so takes 20 seconds.
const ROUNDS: usize = 10;
const KILLS: u64 = 100;
/// About the size of a room in the middle of a game.
const ROW_BYTES: usize = 1000;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [mode, folder] = &arguments[..]
        && mode == "baseline"
    {
        return serve_one_row(Path::new(folder));
    }
    let binary = arguments.first().context("name the program to load")?;
    println!("| Measure | Result |\n|---|---|");
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let is_wanted = |part: &str| arguments.get(1).is_none_or(|only| only == part);
        if is_wanted("games") {
            live_games(binary).await?;
        }
        if is_wanted("club") {
            club_night(binary).await?;
        }
        if is_wanted("faults") {
            crashes(binary).await?;
            deaf_clients(binary).await?;
        }
        Ok(())
    })
}

/// The peer: the same HTTP server and the same grouped commits, with no game behind them.
fn serve_one_row(folder: &Path) -> Result<()> {
    let (store, listener) =
        (Arc::new(Store::open(folder, |_| ())?), TcpListener::bind("127.0.0.1:0")?);
    println!("http://{}/", listener.local_addr()?);
    let commit = async move |Segment(id): Segment<String>, _: String| {
        let session = format!("{:ROW_BYTES$?}", std::time::Instant::now());
        store
            .save(Row { id, session, ..Row::default() }.into())
            .await
            .map(|()| "{}")
            .map_err(|_| axum::http::StatusCode::INSUFFICIENT_STORAGE)
    };
    let router =
        axum::Router::new().route("/api/v1/rooms/{id}/actions", axum::routing::post(commit));
    Ok(serve_router(listener, router, None, &AtomicBool::new(false), async {})?)
}

fn serve(binary: &str, folder: &Path) -> Result<Process> {
    let flags = ["serve", "--listen", "127.0.0.1:0", "--rate-limit", "off", "--data"];
    let pause = format!("--pause={}ms", swiss::PAUSE.as_millis());
    Process::start(Command::new(binary).args(flags).arg(folder).arg(pause))
}

async fn one_row_latencies(games: usize, rounds: usize, rate: u32) -> Result<Vec<Duration>> {
    let folder = tempfile::tempdir()?;
    let peer =
        Process::start(Command::new(std::env::current_exe()?).arg("baseline").arg(folder.path()))?;
    play_all(&peer.host, &mut (0..games).map(Table::pretended).collect(), rounds, rate).await
}

/// Opens games with two streams each, and gives the last turn that each stream has told of.
async fn followed_tables(host: &str, count: usize) -> Result<(Vec<Table>, Vec<Arc<AtomicUsize>>)> {
    let (mut connection, mut tables, mut streams) =
        (Connection::open(host).await?, Vec::new(), Vec::new());
    for _ in 0..count {
        let table = Table::open(&mut connection).await?;
        streams.extend([table.follow(host, 0).await?, table.follow(host, 1).await?]);
        tables.push(table);
    }
    Ok((tables, streams))
}

/// In milliseconds.
fn percentile_99(mut latencies: Vec<Duration>) -> f64 {
    latencies.sort_unstable();
    latencies[latencies.len() * 99 / 100].as_secs_f64() * 1e3
}

async fn live_games(binary: &str) -> Result<()> {
    let (bare, folder) = (one_row_latencies(GAMES, ROUNDS, RATE).await?, tempfile::tempdir()?);
    let server = serve(binary, folder.path())?;
    let host = &server.host;
    let (mut tables, streams) = followed_tables(host, GAMES).await?;
    let quiet = play_all(host, &mut tables, ROUNDS, RATE).await?;
    let peak = server.peak_mb()?;
    let mut searches = JoinSet::new();
    for _ in 0..2 * std::thread::available_parallelism()?.get() {
        searches.spawn(search_forever(host.clone()));
    }
    let busy = play_all(host, &mut tables, ROUNDS, RATE).await?;
    ensure!(searches.try_join_next().is_none(), "a client's searches have stopped");
    sleep(Duration::from_secs(1)).await;

    let untold = streams.iter().filter(|told| told.load(Ordering::Relaxed) != 2 * ROUNDS).count();
    let lost = count_damaged(host, &tables).await?;
    println!(
        "| {GAMES} games, two streams each, {RATE} moves a second | {lost} games lost a move, {untold} streams fell behind; {peak:.0} MB |"
    );
    let [bare, quiet, busy] = [bare, quiet, busy].map(percentile_99);
    println!("| 99th percentile of a route that only commits one row | {bare:.1} ms |");
    println!("| The same of a move | {quiet:.1} ms: {:.2}x |", quiet / bare);
    println!(
        "| The same while every search thread is busy | {busy:.1} ms: {:.2}x of that |",
        busy / quiet
    );
    ensure!(lost + untold == 0, "moves were lost");
    Ok(())
}

async fn club_night(binary: &str) -> Result<()> {
    const OTHERS: usize = 2000;
    /// Each of them has a move every two seconds, for about as long as the Swiss lasts.
    const OWN_RATE: u32 = 1000;
    const OWN_MOVES: usize = MOVES.len() - 1;
    let (bare, folder) =
        (one_row_latencies(OTHERS, OWN_MOVES, OWN_RATE).await?, tempfile::tempdir()?);
    let server = serve(binary, folder.path())?;
    let (mut tables, _streams) = followed_tables(&server.host, OTHERS).await?;
    let swiss = tokio::spawn(Swiss::gather(&server.host).await?.run());
    let mut latencies = play_all(&server.host, &mut tables, OWN_MOVES, OWN_RATE).await?;
    let measures = swiss.await??;
    latencies.extend(measures.latencies);
    let slowest = measures.pairing_times.into_iter().max().context("there was no round")?;
    let ([bare, moves], peak) = ([bare, latencies].map(percentile_99), server.peak_mb()?);
    println!(
        "| A Swiss of {} players and {} rounds beside {OTHERS} other games | The slowest round was paired and told in {} ms; {peak:.0} MB |",
        swiss::PLAYERS,
        swiss::ROUNDS,
        slowest.as_millis()
    );
    println!(
        "| 99th percentile of a move there | {moves:.1} ms: {:.2}x of one row's {bare:.1} ms |",
        moves / bare
    );
    Ok(())
}

/// Asks for perfect play on a board where that takes years.
async fn search_forever(host: String) -> Result<()> {
    let position =
        json!({ "rules": { "columns": 9, "rows": 9, "connect": 4, "seats": 2 }, "moves": [] });
    let request = json!({ "op": "line", "position": position, "milliseconds": 60_000 }).to_string();
    let mut connection = Connection::open(&host).await?;
    loop {
        let reply = connection.call("POST /api", "", &request).await?;
        ensure!(reply.get("answer").is_some(), "{reply}");
    }
}

async fn count_damaged(host: &str, tables: &[Table]) -> Result<usize> {
    let (mut connection, mut damaged) = (Connection::open(host).await?, 0);
    for table in tables {
        damaged += usize::from(!table.is_whole(&mut connection).await?);
    }
    Ok(damaged)
}

async fn crashes(binary: &str) -> Result<()> {
    let (folder, mut tables) = (tempfile::tempdir()?, Vec::new());
    for round in 0..KILLS {
        let (server, mut players) = (serve(binary, folder.path())?, JoinSet::new());
        for _ in 0..32 {
            players.spawn(play_until_cut(Connection::open(&server.host).await?));
        }
        sleep(Duration::from_millis(30 + derive_seed(1, round) % 150)).await;
        drop(server);
        tables.extend(players.join_all().await.concat());
    }
    let lost = count_damaged(&serve(binary, folder.path())?.host, &tables).await?;
    let moves: usize = tables.iter().map(|table| table.turn).sum();
    println!(
        "| {KILLS} `kill -9` under load | {lost} games lost any of {moves} acknowledged moves |"
    );
    ensure!(lost == 0 && moves > 0, "moves were lost");
    Ok(())
}

async fn play_until_cut(mut connection: Connection) -> Vec<Table> {
    let mut tables = Vec::new();
    while let Ok(mut table) = Table::open(&mut connection).await {
        while table.turn < MOVES.len() && table.play(&mut connection).await.is_ok() {}
        tables.push(table);
    }
    tables
}

async fn deaf_clients(binary: &str) -> Result<()> {
    const CLIENTS: usize = 50;
    const CHANGES: usize = 30_000;
    let folder = tempfile::tempdir()?;
    let server = serve(binary, folder.path())?;
    let (mut connection, mut deaf) = (Connection::open(&server.host).await?, Vec::new());
    let opened = connection.call("POST /api/v1/rooms", "", "").await?;
    let (room, token) = opened["room"].as_str().zip(opened["token"].as_str()).context("no room")?;
    for _ in 0..CLIENTS {
        let mut stream = Connection::open(&server.host).await?;
        stream.send(&format!("GET /api/v1/rooms/{room}/events"), "", "").await?;
        deaf.push(stream);
    }
    let (before, target) = (server.peak_mb()?, format!("POST /api/v1/rooms/{room}/actions"));
    for _ in 0..CHANGES {
        connection.call(&target, token, r#"{"action":"react","reaction":"hello"}"#).await?;
    }
    let growth = server.peak_mb()? - before;
    println!(
        "| {CLIENTS} clients that never read, through {CHANGES} changes | The memory grew by {growth:.1} MB |"
    );
    Ok(())
}
