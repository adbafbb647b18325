//! The example bots, and the Kaggle and MATLAB adapters.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Desk, number, text};

/// The first forfeit of `bot` in a game that it opens.
fn forfeit(desk: &Desk, bot: &str) -> Value {
    desk.json(&format!("tournament {bot} random --games 1 --move-time 60s"))["first_forfeits"][0]
        .take()
}

#[test]
#[ignore = "needs Python, Octave and a C compiler"]
fn the_examples_play_in_every_command_and_repeat_for_a_seed() {
    let desk = Desk::new();
    for file in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/bots")).unwrap()
    {
        let file = file.unwrap();
        fs::copy(file.path(), desk.0.path().join(file.file_name())).unwrap();
    }
    let mut compiler = Command::new("cc");
    compiler.args(["-Wall", "-Wextra", "-Werror", "-o", "bot", "bot.c"]).current_dir(desk.0.path());
    assert!(compiler.status().unwrap().success());

    let patient = "--move-time 60s --seed 1";
    for (bot, file) in
        ["exec:python3~bot.py", "exec:./bot", "kaggle_agent.py", "my_player.m"].iter().zip(1..)
    {
        let run = format!("tournament {bot} random --games 60 {patient}");
        let table = desk.json(&format!("{run} --jobs 1 --out {file}a"));
        assert!(
            table["players"][0]["forfeits"] == 0 && number(&table["players"][0]["elo"]) > 0.0,
            "{table}"
        );
        desk.json(&format!("{run} --jobs 2 --out {file}b"));
        assert_eq!(desk.games(&format!("{file}a")), desk.games(&format!("{file}b")), "{bot}");

        assert_eq!(
            desk.json(&format!("move {bot} 13 --rows 1 --columns 3 --connect 3 {patient}"))["column"],
            2
        );
        assert_eq!(
            desk.json(&format!("grade {bot} --positions 20 --columns 5 --rows 4 {patient}"))["forfeits"],
            0
        );
        let (game, _) = desk.run(&format!("play {bot} greedy --plain {patient}"), 0);
        assert!(game.contains("wins!") && !game.contains("forfeit"), "{game}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_kaggle_file_behaves_as_it_does_there() {
    let desk = Desk::new();
    desk.write(
        "helpers.py",
        "class Int:\n  def __init__(s, n): s.n = n\n  def __index__(s): return s.n",
    );
    desk.write("json.py", "raise SystemExit('the adapter imported a file of the current folder')");
    let agent = "import os, helpers
assert __name__ != '__main__'
steps = []
def agent(obs, config):
    print('noise', end=''); os.write(1, b'3\\n')
    steps.append(obs.step)
    assert steps == list(range(obs['mark'] - 1, obs.step + 1, 2)), 'not loaded afresh'
    assert (config.columns, config['rows'], config.inarow, config.actTimeout) == (6, 5, 4, 60)
    assert len(obs.board) == 30 and (obs.step != 1 or 1 in obs.board[24:])
    assert not hasattr(config, 'depth'); config.depth = 7; assert config['depth'] == 7
    return helpers.Int(obs.board.index(0))
def helper(): return None
";
    desk.write("a.py", agent);
    let table = desk.json(
        "tournament a.py,function=agent random --games 6 --columns 6 --rows 5 --move-time 60s",
    );
    assert_eq!(table["players"][0]["forfeits"], 0, "{table}");

    let (_, warnings) = desk.run("tournament a.py random --games 4 --move-time 60s", 0);
    assert_eq!(warnings.matches("which is `helper` and not `agent`").count(), 1);
    assert!(text(&forfeit(&desk, "a.py")["cause"]).starts_with("it returned None"));
}

#[test]
#[ignore = "needs Python"]
fn a_failing_kaggle_agent_shows_why() {
    let desk = Desk::new();
    for (body, end, cause) in [
        ("return 1 / 0", "crash", "File \"a.py\", line 1, in agent"),
        ("exit()", "crash", "it exited with status 0"),
        ("return input()", "crash", "EOFError"),
        ("return 7", "illegal", "it returned 7, but the columns are 0 to 6"),
        ("return 3.0", "illegal", "not an integer"),
    ] {
        desk.write("a.py", &format!("def agent(obs): {body}"));
        let forfeit = forfeit(&desk, "a.py");
        assert!(forfeit["end"] == end && text(&forfeit["cause"]).contains(cause), "{forfeit}");
    }
    for (file, cause) in
        [("def agent(:", "SyntaxError"), ("import no_such", "no_such"), ("x = 1", "no function")]
    {
        desk.write("a.py", file);
        desk.refuses("tournament a.py random", 1, cause);
    }
}

#[test]
#[ignore = "needs Python"]
fn loading_a_kaggle_agent_is_not_move_time() {
    let agent = "import time
time.sleep(0.5)
with open('loads', 'a') as loads: loads.write('x')
def agent(obs): return obs.board.index(0)
";
    let desk = Desk::new();
    desk.write("a.py", agent);
    let (charged, whole) = desk.charged_and_whole_seconds("a.py random --games 1", 0);
    let loads = desk.read("loads");
    assert!(!loads.is_empty() && charged + 0.5 * loads.len() as f64 <= whole, "{charged} s");

    // The move may well be late now, but every load must still run to its end.
    desk.write("loads", "");
    desk.json("tournament a.py random --games 1 --jobs 1 --move-time 1ms");
    assert_eq!(desk.read("loads"), loads);
}

#[test]
#[ignore = "needs Python"]
fn a_kaggle_agent_may_draw_on_its_overage_time() {
    let desk = Desk::new();
    let agent = "import time
def agent(obs):
    assert obs.remainingOverageTime == 60 if obs.step < 2 else obs.remainingOverageTime < 59.9
    time.sleep(0.3 * (obs.step < 2))
    return obs.board.index(0)
";
    desk.write("a.py", agent);
    let table = desk.json("tournament a.py,overage=60 random --games 2 --jobs 1 --move-time 100ms");
    assert_eq!(table["players"][0]["forfeits"], 0, "{table}");
    desk.write("a.py", "import time\ndef agent(obs): time.sleep(60)");
    assert!(desk.run("move a.py,overage=0.2 --move-time 100ms 4", 1).1.contains("within 300 ms"));
}

#[test]
#[ignore = "needs Python and Octave"]
fn a_folder_enters_its_bots() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("class")).unwrap();
    desk.refuses("tournament class random", 2, "no .py or .m file");
    desk.write("class/Zoë (v=2, final).py", "def agent(obs): return obs.board.index(0)");
    desk.write("class/ann (2).m", "function c = ann(grid)\n  c = find(grid(1, :) == 0);\nend");
    ["_shared.py", ".hidden.py", "notes.txt"]
        .iter()
        .for_each(|name| desk.write(&format!("class/{name}"), "?"));
    let table = desk.json("tournament class random --games 2 --move-time 60s");
    let names: Vec<_> =
        table["players"].as_array().unwrap().iter().map(|own| text(&own["name"])).collect();
    assert_eq!(names, ["Zoë (v_2_ final).py", "ann (2).m", "random"]);
    assert_eq!(table["first_forfeits"], serde_json::json!([]));

    desk.write("class/late.py", "import no_such_module");
    let late = "tournament ./class/late.py class --gauntlet --games 2 --move-time 60s";
    desk.refuses(late, 1, "--keep-going");
    let players = desk.json(&format!("{late} --keep-going"))["players"].take();
    assert_eq!(players.as_array().unwrap().len(), 3);
    assert!(players[0]["name"] == "late.py" && players[0]["forfeits"] == 4, "{players}");
}

#[test]
#[ignore = "needs Octave"]
fn a_matlab_player_gets_its_arguments_and_shows_its_errors() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("my bots")).unwrap();
    desk.write("my bots/twice.m", "function y = twice(x)\n  y = 2 * x\nend");
    let player = |body| format!("function c = p(grid, player, connect, difficulty)\n  {body}\nend");
    desk.write(
        "my bots/p.m",
        &player("printf('7'); c = [twice(difficulty); find(grid(end, :)); player; connect];"),
    );
    let answer = desk.json("move matlab:my~bots/p.m,difficulty=1.5 6 --ranked --move-time 60s");
    assert_eq!(answer["ranking"], serde_json::json!([3, 6, 2, 4]));

    for (body, end, cause) in [
        ("c = grid(99, 1);", "crash", "in p at line 2"),
        ("exit(4);", "crash", "status 4"),
        ("c = [];", "illegal", "no column"),
        ("c = 2.5;", "illegal", "2.5"),
    ] {
        desk.write("p.m", &player(body));
        let forfeit = forfeit(&desk, "p.m");
        assert!(forfeit["end"] == end && text(&forfeit["cause"]).contains(cause), "{forfeit}");
    }
    desk.write("p.m", &player("c = (;"));
    desk.refuses("tournament p.m random", 1, "parse error");
}
