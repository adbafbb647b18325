use std::collections::HashMap;

use serde_json::json;

use crate::{Desk, number, text};

const HEADER: &str = r#"{"format":"connect4-games","version":1,"rows":2,"columns":3,"connect":3}"#;

/// A file with the least that a game must say. `a` has these wins, draws and losses.
fn results(names: [&str; 2], counts: [usize; 3]) -> String {
    let ends = [("11223", "1", "connect"), ("123123", "null", "draw"), ("", "2", "crash")];
    let ends = ends.iter().zip(counts).flat_map(|(end, count)| vec![end; count]);
    let players = json!(names);
    let lines = ends.zip(1..).map(|((moves, winner, end), game)| {
        format!(r#"{{"game":{game},"players":{players},"moves":"{moves}","winner":{winner},"end":"{end}"}}"#)
    });
    [HEADER.to_owned()].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

#[test]
fn files_from_elsewhere_merge_by_name() {
    let desk = Desk::new();
    desk.write("1.jsonl", &results(["a", "b"], [100, 100, 90]));
    desk.write("2.jsonl", &(results(["a", "b"], [36, 11, 6]) + "\n{\"game\":54,\"pla"));
    let table = desk.json("report 1.jsonl 2.jsonl ./1.jsonl");
    assert_eq!(table["games"], 343);
    assert!((number(&table["pairings"][0]["elo"]) - 40.70).abs() < 0.01);
    assert!(text(&table["notes"][1]).contains("2.jsonl, line 55, is cut short"));
    assert!(text(&table["notes"][2]).contains("named twice"));

    desk.json("tournament random greedy --games 2 --out 7x6.jsonl");
    desk.refuses("report 1.jsonl 7x6.jsonl", 1, "7x6.jsonl: games by different rules");
    desk.refuses("report nothing.jsonl", 1, "nothing.jsonl");
}

#[test]
fn names_stay_text() {
    let desk = Desk::new();
    desk.write(
        "r.jsonl",
        &results(["<script>alert(1)</script>\u{1b}[2J", "=cmd(\"x\",1)"], [2, 0, 1]),
    );
    let (table, _) = desk.run("report r.jsonl --csv t.csv --html t.html", 0);
    assert!(!table.contains('\u{1b}'));
    assert!(desk.read("t.csv").contains("\n\"'=cmd(\"\"x\"\",1)\",3,1,0,2,0,"));
    let page = desk.read("t.html");
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;") && page.contains("<svg"));
    assert!(page.contains("forfeited (crash) in position start"));
    assert!(page.contains(r#"aria-label="An empty Connect Four board""#));
}

#[test]
fn no_output_replaces_games() {
    let desk = Desk::new();
    desk.json("tournament random greedy --games 2 --out r.jsonl");
    let before = desk.read("r.jsonl");
    desk.refuses("tournament random greedy --out r.jsonl", 1, "--resume");
    desk.refuses("report r.jsonl --csv r.jsonl", 1, "never overwritten");
    desk.refuses("tournament random greedy --out s.jsonl --html ./s.jsonl", 1, "two purposes");
    assert_eq!(desk.read("r.jsonl"), before);

    desk.write("notes.txt", "my notes");
    desk.refuses("tournament random greedy --out notes.txt --resume", 1, "only to a games file");
    assert_eq!(desk.read("notes.txt"), "my notes");
}

#[test]
fn a_name_that_is_spelled_otherwise_in_the_header_is_pointed_out() {
    let desk = Desk::new();
    let header = r#""connect":3,"players":["Ann","b"]"#;
    desk.write("r.jsonl", &results(["ann", "b"], [1, 0, 1]).replace(r#""connect":3"#, header));
    assert_eq!(desk.json("report r.jsonl")["notes"][0], "No finished game has the name \"Ann\".");
}

#[test]
fn anchors_fix_the_scale() {
    let desk = Desk::new();
    // Three points in four are a lead of 400 log10(3).
    desk.write("r.jsonl", &results(["a", "b=2"], [300, 0, 100]));
    let table = desk.json("report r.jsonl --anchor b=2=1000");
    let [a, b] = [0, 1].map(|place| number(&table["players"][place]["elo"]));
    assert!((a - 1190.85).abs() < 0.01 && b == 1000.0, "{table}");
    let table = desk.json("tournament random greedy --games 20 --anchor greedy=-5");
    assert_eq!(table["players"][1]["elo"], -5.0);

    desk.refuses("report r.jsonl --anchor a", 2, "such as random=0");
    desk.refuses("report r.jsonl --anchor a=nan", 2, "needs an Elo");
    desk.refuses("tournament random greedy --anchor c=0 --out new.jsonl", 2, "none of the players");
    assert_eq!(desk.read("new.jsonl"), "");
}

#[test]
fn equal_ratings_share_a_rank() {
    let desk = Desk::new();
    let header = r#""connect":3,"players":["idle"]"#;
    desk.write("1", &results(["a", "b"], [3, 0, 1]).replace(r#""connect":3"#, header));
    desk.write("2", &results(["a", "c"], [3, 0, 1]));
    desk.write("3", &results(["a", "d"], [7, 0, 1]));
    let ranks = |flags: &str| {
        let table = desk.json(&format!("report 1 2 3 {flags}"));
        json!(Vec::from_iter(table["players"].as_array().unwrap().iter().map(|own| &own["rank"])))
    };
    assert_eq!(ranks(""), json!([null, 1, 2, 2, 4]));
    assert_eq!(ranks("--anchor a=0 --anchor d=0"), json!([null, 1, 3, 3, 1]));

    let (table, _) = desk.run("report 1 2 3 --csv t.csv --html t.html", 0);
    let shown = String::from_iter(table.lines().skip(3).take(5).map(|line| &line[..1]));
    assert_eq!(shown, "1224-");
    let mut rows = csv::Reader::from_path(desk.0.path().join("t.csv")).unwrap();
    let rows = rows.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    assert_eq!(Vec::from_iter(rows.map(|row| row["rank"].clone())), ["1", "2", "2", "4", ""]);
    assert!(desk.read("t.html").contains(r#"<td>2</td><th scope="row">c</th>"#));
}
