//! What `report` counts, and what it refuses.

use serde_json::{Value, json};

use crate::Desk;

/// A header for games of three in a row on 3x2.
fn header(more: &str) -> String {
    format!(
        "{{\"format\":\"connect4-games\",\"version\":1,\"rows\":2,\"columns\":3,\"connect\":3{more}}}\n"
    )
}

fn lines(games: impl IntoIterator<Item = Value>) -> String {
    games.into_iter().map(|game| format!("{game}\n")).collect()
}

/// A part of a run of four games, in which `a` wins or draws the games with these numbers.
fn run(games: &[(u64, bool)]) -> String {
    let game = |&(number, wins): &(u64, bool)| {
        let (moves, winner, end) =
            if wins { ("11223", Some(1), "connect") } else { ("123123", None, "draw") };
        json!({"game": number, "players": ["a", "b"], "moves": moves, "winner": winner, "end": end})
    };
    header(r#","settings":{"seed":"1","total":"4"}"#) + &lines(games.iter().map(game))
}

#[test]
fn runs_of_one_seed_with_different_games_count_in_full() {
    let desk = Desk::new();
    desk.write("old", &run(&[(1, true), (2, true), (3, true), (4, true)]));
    desk.write("copy", &run(&[(2, true), (1, true)]));
    desk.write("new", &run(&[(1, true), (2, true), (3, true), (4, false)]));
    desk.write("new-1", &run(&[(1, true), (2, false)]));
    desk.write("new-2", &run(&[(3, false), (4, true)]));
    desk.write("joined", &(desk.read("old") + &desk.read("new") + &desk.read("old")));
    for (files, games, draws) in [
        ("old copy", 4, 0),
        ("copy old", 4, 0),
        ("old new", 8, 1),
        ("new copy old", 8, 1),
        ("joined", 8, 1),
        ("old new-1 new-2", 8, 2),
    ] {
        let table = desk.json(&format!("report {files}"));
        let found = [&table["games"], &table["players"][0]["draws"], &table["missing_games"]];
        assert_eq!(found, [games, draws, 0], "{files}");
    }
}

#[test]
fn a_resignation_is_a_loss_and_an_agreement_a_draw_and_neither_is_a_forfeit() {
    let desk = Desk::new();
    let games = [
        json!({"game": 1, "players": ["a", "b"], "moves": "1", "winner": 1, "end": "resign"}),
        json!({"game": 2, "players": ["b", "a"], "moves": "12", "winner": null, "end": "agreed"}),
    ];
    desk.write("r", &(header("") + &lines(games)));
    let table = desk.json("report r --csv t.csv --html t.html");
    assert_eq!((&table["games"], &table["first_forfeits"]), (&json!(2), &json!([])));
    let rows = desk.read("t.csv");
    assert!(
        rows.contains("\na,2,1,1,0,0,0,0,0,") && rows.contains("\nb,2,0,1,1,0,0,0,0,"),
        "{rows}"
    );
    let page = desk.read("t.html");
    assert!(page.contains("75.0%<small>1-1-0</small>") && page.contains("Forfeits</h2><p>None."));

    let game = json!({"game": 1, "players": ["a", "b", "c"], "moves": "1", "winner": null, "end": "resign", "resigned": 3});
    desk.write("three", &(header(r#","seats":3"#) + &lines([game])));
    let players = desk.json("report three")["players"].take();
    assert_eq!([&players[0]["losses"], &players[2]["losses"], &players[2]["forfeits"]], [0, 1, 0]);
}

#[test]
fn too_many_players_are_refused_with_the_limit() {
    let desk = Desk::new();
    desk.refuses(
        &format!("tournament {} --gauntlet", "random ".repeat(2000)),
        2,
        "at most 1000 players",
    );
    for (name, limit) in [("", "at most 1000 players"), ("student number ", "1 MiB")] {
        let names: Vec<_> = (0..100_000).map(|number| format!("{name}{number}")).collect();
        desk.write("r", &header(&format!(",\"players\":{}", json!(names))));
        desk.refuses("report r", 1, limit);
    }
    desk.write("r", &header(&format!(",\"players\":{}", json!(vec!["a"; 100_000]))));
    desk.refuses("report r", 1, "at most 1000 players");
}

#[test]
fn no_output_has_a_code_that_a_terminal_would_act_on() {
    let desk = Desk::new();
    let (name, cause) =
        ("\u{1b}[1;31m=Eve\u{1b}[0m\u{7}\u{9b}", "\u{1b}[31mKeyError\u{1b}[0m\n\u{1b}[2J");
    let game = json!({"game": 1, "players": [name, "b"], "moves": "", "winner": 2, "end": "crash", "cause": cause});
    desk.write("r", &(header("") + &lines([game])));
    let (table, _) = desk.run("report r --csv t.csv --html t.html", 0);
    let (_, error) = desk.run("tournament greedy exec:./\u{1b}[2J", 1);
    for output in [table, error, desk.read("t.csv"), desk.read("t.html")] {
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
    }
    assert!(desk.read("t.csv").contains("\n'=Eve\u{fffd}\u{fffd},"));
    assert!(desk.read("t.html").contains("<pre>KeyError\n"));
}
