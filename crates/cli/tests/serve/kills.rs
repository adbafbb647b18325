//! A tournament whose server is killed again and again, at any moment.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use connect4_engine::derive_seed;
use serde_json::{Value, json};

use crate::club::{Night, list};
use crate::{Server, eventually};

const KILLS: u64 = 50;
/// A draw, a win of the first player and one of the second. None has fewer than 19 moves.
const GAMES: [&str; 3] =
    ["467542311242375735765675733135661624214421", "7766557766551212121", "77665577665512121232"];
const PLAYERS: usize = 15;
/// The fields of a pairing that are there from the start.
const DRAWN: &str = "round table people room";

/// All that the server has ever told.
#[derive(Default)]
struct Witness {
    host: String,
    /// By round and table.
    pairings: BTreeMap<String, Value>,
    /// The moves that were acknowledged, by room and game.
    moves: BTreeMap<(String, u64), Vec<Value>>,
}

/// Lets the players' threads end when the test does.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// None if the server died first, or refused.
fn ask(witness: &Mutex<Witness>, target: &str, header: &str, body: Value) -> Option<Value> {
    let host = witness.lock().unwrap().host.clone();
    let (mut stream, body) = (TcpStream::connect(host).ok()?, body.to_string());
    write!(stream, "{target} HTTP/1.0\r\n{header}Content-Length: {}\r\n\r\n{body}", body.len())
        .ok()?;
    let reply = std::io::read_to_string(stream).ok()?;
    reply.strip_prefix("HTTP/1.0 200")?.split_once("\r\n\r\n")?.1.parse().ok()
}

/// Notes the pairings, and makes one move in every `share`-th of those that are open.
fn look_and_move(night: &Night, witness: &Mutex<Witness>, share: (usize, usize)) -> Option<Value> {
    let state = ask(witness, &format!("GET /api/v1/{}", night.path), "", json!({}))?;
    for pairing in list(&state, "pairings") {
        let (key, mut witness) = (crate::fields(pairing, "round table"), witness.lock().unwrap());
        let known = witness.pairings.entry(key.to_string()).or_insert(pairing.clone());
        assert_eq!(crate::fields(known, DRAWN), crate::fields(pairing, DRAWN));
        if known["points"].is_null() {
            *known = pairing.clone();
        }
        assert!(pairing["points"].is_null() || known == pairing, "{known} became {pairing}");
    }
    let own = list(&state, "pairings").iter().skip(share.0).step_by(share.1);
    for room in own.filter(|it| it["points"].is_null()).map(|pairing| night.room(pairing)) {
        let game = ask(witness, &format!("GET /api/v1/rooms/{}", room.id), "", json!({}))?;
        let Some(seat) = game["to_move"].as_u64() else { continue };
        let moves = GAMES
            [(usize::from(room.id.as_bytes()[0]) + game["game"].as_u64()? as usize) % GAMES.len()];
        let column = moves.as_bytes()[list(&game, "moves").len()] - b'0';
        let act = json!({ "action": "move", "column": column, "turn": game["turn"] });
        let target = format!("POST /api/v1/rooms/{}/actions", room.id);
        let game = ask(witness, &target, &room.bearer(seat as usize), act)?;
        let key = (room.id, game["game"].as_u64()?);
        witness.lock().unwrap().moves.insert(key, list(&game, "moves").into());
    }
    Some(state)
}

#[test]
fn fifty_kills_lose_and_double_no_game_result_or_pairing() {
    let (folder, flags) = (tempfile::tempdir().unwrap(), "--pause 0s --rate-limit off");
    let mut server = Server::start_in(folder.path(), flags);
    let night = server.night(json!({ "format": "swiss", "rounds": 7, "rated": true }), PLAYERS);
    night.start(&server);
    let witness = Mutex::new(Witness { host: server.host.clone(), ..Witness::default() });
    let (night, witness, is_over) = (&night, &witness, &AtomicBool::new(false));
    let server = thread::scope(|scope| {
        let players = [0, 1, 2].map(|share| {
            scope.spawn(move || {
                while !is_over.load(Ordering::Relaxed) {
                    let state = look_and_move(night, witness, (share, 3));
                    is_over.fetch_or(
                        state.is_some_and(|it| it["status"] == "over"),
                        Ordering::Relaxed,
                    );
                    thread::sleep(Duration::from_millis(2));
                }
            })
        });
        let _on_panic = Stop(is_over);
        let has_stopped = || players.iter().any(|player| player.is_finished());
        // The 98 games have at least 1,862 moves, so every kill falls within the tournament.
        let made = || witness.lock().unwrap().moves.values().map(Vec::len).sum::<usize>() as u64;
        for kill in 1..=KILLS {
            eventually(|| made() >= 35 * kill || has_stopped());
            thread::sleep(Duration::from_micros(derive_seed(7, kill) % 5000));
            assert!(!has_stopped(), "the tournament ended before kill {kill}");
            drop(server);
            server = Server::start_in(folder.path(), flags);
            witness.lock().unwrap().host = server.host.clone();
        }
        eventually(has_stopped);
        server
    });

    let (state, witness) = (night.state(&server), witness.lock().unwrap());
    let pairings = list(&state, "pairings");
    assert_eq!((pairings.len(), witness.pairings.len()), (7 * 8, 7 * 8));
    let met = pairings
        .iter()
        .map(|it| BTreeSet::from_iter(list(it, "people").iter().map(Value::to_string)));
    assert_eq!(BTreeSet::from_iter(met).len(), pairings.len());
    let file = server.get(&format!("{}/games", night.path)).text;
    let mut games = file.lines().skip(1).map(|line| line.parse::<Value>().unwrap());
    for pairing in pairings.iter().filter(|pairing| pairing["room"].is_string()) {
        let mut points = [0.0; 2];
        for (number, game) in (1..=2).zip(games.by_ref()) {
            let told = &witness.moves[&(night.room(pairing).id, number)];
            let told = String::from_iter(told.iter().map(Value::to_string));
            assert!(game["moves"].as_str().unwrap().starts_with(&told), "{game} lacks {told}");
            match game["winner"].as_u64() {
                Some(disc) => points[usize::from(disc != number)] += 1.0,
                None => points = points.map(|own| own + 0.5),
            }
        }
        assert_eq!([0, 1].map(|seat| pairing["points"][seat].as_f64().unwrap()), points);
    }
    assert_eq!(games.next(), None);
    let ladder = server.get("ladder").json();
    let rated: u64 = list(&ladder, "ratings").iter().map(|it| it["games"].as_u64().unwrap()).sum();
    assert_eq!(rated, 2 * 7 * 7 * 2);
}
