//! `--keep-going` with bots that cannot start.

use serde_json::{Value, json};

use crate::faults::FIRST_LEGAL;
use crate::{Desk, number};

fn counts(table: &Value, key: &str) -> Vec<f64> {
    table["players"].as_array().unwrap().iter().map(|player| number(&player[key])).collect()
}

#[test]
fn they_win_nothing_and_a_game_between_two_is_a_loss_for_both() {
    let desk = Desk::new();
    // The third and the fourth start, and end before their first answer.
    let run = "tournament exec:./ann missing.py exec:false exec:true greedy --games 4 --keep-going --out r --resume";
    let table = desk.json(run);
    assert_eq!((&table["games"], &table["missing_games"]), (&json!(40), &json!(0)));
    assert_eq!(counts(&table, "wins"), [0.0, 0.0, 0.0, 0.0, 16.0]);
    assert_eq!(counts(&table, "losses"), [16.0, 16.0, 16.0, 16.0, 0.0]);
    assert_eq!(counts(&table, "forfeits"), counts(&table, "losses"));
    assert_eq!(desk.games("r").iter().filter(|game| game["winner"].is_null()).count(), 24);
    assert_eq!(desk.json("report r"), table);
    assert_eq!(desk.json(run), table);
}

#[test]
fn another_players_fault_gives_them_no_win() {
    let desk = Desk::new();
    desk.write("wrong.sh", "while read request; do echo 99; done");
    desk.write("right.sh", &format!("while read request; do {FIRST_LEGAL}; done"));
    let flags = "--games 2 --keep-going --move-time 60s";
    for absent in ["missing.py", "exec:false"] {
        let table = desk.json(&format!("tournament exec:sh~wrong.sh {absent} {flags}"));
        assert_eq!(counts(&table, "wins"), [2.0, 0.0], "{absent}");
    }
    let table = desk.json(&format!("tournament exec:false exec:sh~right.sh {flags}"));
    assert_eq!(counts(&table, "wins"), [0.0, 2.0]);

    let table = desk.json("tournament a.py b.py greedy --seats 3 --games 3 --keep-going");
    assert_eq!(counts(&table, "losses"), [3.0, 3.0, 0.0]);
    assert_eq!([&table["pairings"][0]["wins"], &table["pairings"][0]["losses"]], [0, 0]);
}
