//! `tournament --clock`, and players that are handed a clock by another program.

use std::time::Duration;

use connect4_arena::Factory;
use connect4_engine::{Budget, ClockReading, Game, PlayerErrorKind, Rules};
use serde_json::{Value, json};

use crate::faults::FIRST_LEGAL;
use crate::{Desk, number, text};

/// The requests that a bot of the line protocol gets in one game.
fn requests(flags: &str) -> Vec<Value> {
    let desk = Desk::new();
    desk.write(
        "bot.sh",
        &format!("while read request; do echo $request >> heard; {FIRST_LEGAL}; done"),
    );
    let table = desk.json(&format!("tournament exec:sh~bot.sh random --games 1 {flags}"));
    assert_eq!(table["first_forfeits"], json!([]));
    desk.read("heard").lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_bot_hears_its_clock_and_has_a_move_time_only_if_one_is_given() {
    let heard = requests("--clock 1h+10m");
    assert_eq!(
        (&heard[0]["clock_ms"], &heard[0]["increment_ms"]),
        (&json!(3_600_000), &json!(600_000))
    );
    assert!((60_000.0..1_800_000.0).contains(&number(&heard[0]["time_ms"])));
    // The first answer is free, and the second is not.
    assert!((4_199_000.0..=4_200_000.0).contains(&number(&heard[1]["clock_ms"])));
    assert!((4_700_000.0..4_800_000.0).contains(&number(&heard[2]["clock_ms"])));

    assert_eq!(requests("--clock 1h --move-time 60s")[0]["time_ms"], 60_000);
    assert_eq!(requests("--move-time 60s")[0].get("clock_ms"), None);
}

#[test]
fn whoever_runs_out_loses() {
    let desk = Desk::new();
    // No one move is too long, but the second and the third are together.
    desk.write("slow.sh", &format!("while read request; do sleep 0.2; {FIRST_LEGAL}; done"));
    let board = "--columns 20 --rows 20 --connect 20";
    let table = desk.json(&format!(
        "tournament exec:sh~slow.sh random {board} --games 1 --clock 300ms --out r"
    ));
    assert_eq!(table["players"][0]["forfeits_by_cause"]["timeout"], 1, "{table}");
    let game = &desk.games("r")[0];
    assert!(game["end"] == "timeout" && game["winner"] == 2, "{game}");
    assert!(text(&game["moves"]).split(',').count() <= 4, "{game}");
    assert!(text(&game["cause"]).starts_with("its clock ran out"), "{game}");

    let hung = "tournament exec:sleep~1000 random --games 1 --startup-time 10ms";
    let table = desk.json(&format!("{hung} --clock 1h --move-time 10ms"));
    assert!(text(&table["first_forfeits"][0]["cause"]).starts_with("it gave no answer"));
}

#[test]
fn the_clock_is_a_setting_of_the_run() {
    let desk = Desk::new();
    let run = "tournament random exec:false --games 2 --out r --resume";
    desk.json(&format!("{run} --clock 60s+1s"));
    desk.json(&format!("{run} --clock 1m+1s"));
    desk.refuses(&format!("{run} --clock 2m"), 1, "clock was \"1m+1s\", and is now \"2m\"");
    desk.refuses(run, 1, "the settings differ");
    desk.refuses(&format!("{run} --clock 1m+1s --move-time 2s"), 1, "--move-time 2s");
    desk.refuses("tournament random greedy --clock 5+3", 2, "5m+3s");
}

#[test]
fn an_engine_hears_both_clocks() {
    let desk = Desk::new();
    let engine = "while read line; do case $line in ugi) echo ugiok;; isready) echo readyok;;
        go*) echo $line >> heard; echo 'bestmove a';; esac; done";
    desk.write("engine.sh", engine);
    let run = "tournament ugi:sh~engine.sh random --games 1 --columns 1 --rows 2 --connect 2 --clock 1h+2s";
    desk.json(run);
    desk.json(&format!("{run} --move-time 60s"));
    let go = "go p1time 3600000 p2time 3600000 p1inc 2000 p2inc 2000";
    assert_eq!(desk.read("heard"), format!("{go}\n{go} movetime 60000\n"));
}

#[test]
fn a_bot_of_a_factory_is_waited_for_no_longer_than_it_has_left() {
    let hour = Duration::from_secs(3600);
    let factory = Factory::new().with_startup_time(hour);
    let mut bot = factory.build(&"exec:sleep 10000".parse().unwrap(), Rules::STANDARD).unwrap();
    let budget = Budget::new().with_clock(ClockReading::new(Duration::from_millis(20), hour, hour));
    assert_eq!(bot.choose(&Game::default(), &budget).unwrap_err().kind(), PlayerErrorKind::Timeout);
}

#[test]
#[ignore = "needs Python"]
fn a_kaggle_agent_has_the_rest_of_its_clock_as_overage() {
    let desk = Desk::new();
    let agent = "def agent(obs, config):
    assert 60 < config.actTimeout < 600
    assert obs.step > 1 or abs(config.actTimeout + obs.remainingOverageTime - 3600) < 0.01
    return obs.board.index(0)
";
    desk.write("a.py", agent);
    assert_eq!(
        desk.json("tournament a.py random --games 2 --clock 1h")["first_forfeits"],
        json!([])
    );
}
