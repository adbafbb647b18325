mod files;
mod matches;
mod package;
mod pictures;
mod study;
pub mod types;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Engine, Settings, is_search};

fn engine() -> Engine {
    Engine::new(Settings::default())
}

fn ask(engine: &Engine, op: &str, mut fields: Value) -> Result<Value, String> {
    fields["op"] = op.into();
    let reply = engine.respond(fields.to_string().as_bytes(), &AtomicBool::new(false));
    let reply: Value = serde_json::from_str(&reply).unwrap();
    reply["error"].as_str().map_or(Ok(reply["answer"].clone()), |error| Err(error.into()))
}

fn rules(columns: usize, rows: usize) -> Value {
    json!({ "columns": columns, "rows": rows, "connect": 4, "seats": 2 })
}

fn digits(moves: &str) -> Vec<u32> {
    moves.chars().map(|digit| digit.to_digit(10).unwrap()).collect()
}

fn position(moves: &str) -> Value {
    json!({ "rules": rules(7, 6), "moves": digits(moves) })
}

fn setup(ids: [&str; 2]) -> Value {
    json!({ "rules": rules(7, 6), "players": ids.map(|id| json!({ "id": id })), "starter": 0 })
}

/// The table of a new match.
fn start(engine: &Engine, from: Value) -> Result<Value, String> {
    Ok(ask(engine, "start", json!({ "from": from, "now": 1000 }))?["table"].take())
}

fn act(engine: &Engine, table: &Value, action: Value) -> Value {
    ask(engine, "act", json!({ "session": table["session"], "action": action, "now": 1000 }))
        .unwrap()
}

fn moving(column: u32) -> Value {
    json!({ "action": "move", "column": column })
}

fn play(engine: &Engine, table: Value, moves: &str) -> Value {
    digits(moves).iter().fold(table, |table, column| act(engine, &table, moving(*column)))
}

fn think(engine: &Engine, table: &Value) -> Result<Value, String> {
    ask(engine, "think", json!({ "session": table["session"], "seed": 0, "now": 1000 }))
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let engine = engine();
    let five_seats = json!({ "columns": 7, "rows": 6, "connect": 4, "seats": 5 });
    let huge = json!({ "rules": rules(20, 20), "moves": [] });
    for (op, fields, cause) in [
        ("dance", json!({}), "dance"),
        ("view", json!({ "rules": rules(7, 6) }), "moves"),
        ("view", position("0"), "no column 0"),
        ("view", position("1111111"), "column 1 is full"),
        ("view", json!({ "moves": [], "rules": rules(27, 6) }), "1 to 26 columns"),
        ("view", json!({ "moves": [], "rules": five_seats }), "2 to 4 players"),
        ("line", json!({ "position": huge, "milliseconds": 1 }), "solver"),
        ("attempt", json!({ "position": position(""), "column": 8 }), "no column 8"),
        (
            "hint",
            json!({ "position": position("1212121"), "known": [], "colours": ["A", "B"] }),
            "move",
        ),
        ("act", json!({ "session": "{}", "now": 0 }), "damaged"),
        ("arrange", json!({ "rules": rules(7, 6), "stacks": [[3]] }), "do not fit"),
    ] {
        let error = ask(&engine, op, fields).unwrap_err();
        assert!(error.contains(cause), "{op}: {error}");
    }
    assert!(engine.respond(b"\xff{", &AtomicBool::new(false)).starts_with(r#"{"error":"#));
}

#[test]
fn the_time_limit_caps_every_search() {
    let engine =
        Engine::new(Settings { time_limit: Duration::from_millis(20), ..Settings::default() });
    for player in ["mcts:500s", "minimax:40", "perfect"] {
        let mut setup = setup([player, "human"]);
        setup["rules"] = rules(10, 10);
        let table = start(&engine, json!({ "setup": setup })).unwrap();
        assert_eq!(think(&engine, &table).unwrap()["hurried"], true, "{player}");
    }
    let position = json!({ "rules": rules(10, 10), "moves": [5] });
    let line = json!({ "position": position, "milliseconds": u64::MAX });
    assert_eq!(ask(&engine, "line", line), Ok(Value::Null));
    let judge = json!({ "game": { "position": position, "given": 0, "known": [] } });
    assert_eq!(ask(&engine, "judge", judge).unwrap()["judgements"], json!(["unsolved"]));
}

#[test]
fn searches_are_told_from_quick_queries() {
    assert!(is_search(br#"{"op":"hint"}"#));
    assert!(!is_search(br#"{"op":"act"}"#));
}
