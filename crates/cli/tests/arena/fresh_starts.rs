//! Players that keep state, in the commands that ask about unrelated positions, and over many games.

use serde_json::json;

use crate::Desk;

const GRADE: &str = "--positions 20 --columns 5 --rows 4 --beside none --jobs 1 --move-time 60s";

/// Plays the first open column when it is fresh, and otherwise fails.
const STATEFUL: &str = "import helper
open('loads', 'a').write('x')
calls = []
def agent(obs):
    calls.append(obs.step)
    assert len(calls) == 1 and helper.is_fresh()
    return obs.board.index(0)
";

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn a_kaggle_agent_is_fresh_for_each_position_and_is_loaded_once() {
    let desk = Desk::new();
    desk.write("helper.py", "calls = []\ndef is_fresh(): calls.append(1); return len(calls) == 1");
    desk.write("a.py", STATEFUL);
    assert_eq!(desk.json(&format!("grade a.py {GRADE}"))["forfeits"], 0);
    assert_eq!(desk.run("move a.py 4 111111 44 --move-time 60s", 0).0, "4 1\n111111 2\n44 1\n");
    assert_eq!(desk.read("loads"), "xx");

    for (body, cause) in [
        ("1 / 0", "ZeroDivisionError"),
        ("exit(3)", "status 3"),
        ("os.kill(os.getpid(), 9)", "signal 9"),
    ] {
        desk.write("a.py", &format!("import os\ndef agent(obs): {body}"));
        assert!(desk.run("move a.py 4 --move-time 60s", 1).1.contains(cause), "{body}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_kaggle_agent_with_threads_is_loaded_for_each_position() {
    let desk = Desk::new();
    let helper = "from concurrent.futures import ThreadPoolExecutor
pool = ThreadPoolExecutor(1)
def is_fresh(): return pool.submit(bool, 1).result()
is_fresh()";
    desk.write("helper.py", helper);
    desk.write("a.py", STATEFUL);
    assert_eq!(desk.json(&format!("grade a.py {GRADE}"))["forfeits"], 0);
}

#[test]
#[ignore = "needs Python"]
fn a_fresh_start_does_not_repeat_an_agents_random_choice() {
    let desk = Desk::new();
    desk.write("a.py", "import random\ndef agent(obs): return random.randrange(7)");
    let ask = || desk.run(&format!("move a.py {} --seed 1 --move-time 60s", "4 ".repeat(12)), 0).0;
    let answers = ask();
    assert!(answers.lines().any(|line| !answers.starts_with(line)), "{answers}");
    assert_eq!(ask(), answers);
}

#[test]
#[ignore = "needs Python"]
fn the_globals_of_one_game_are_freed_before_the_next() {
    let desk = Desk::new();
    desk.write("helper.py", "import gc, weakref\ngc.disable()\ntables = weakref.WeakSet()");
    let agent = "import helper, typing
assert not helper.tables, 'an earlier table is still held'
class Table:
    def parent(self) -> None: pass
Link = typing.Optional[Table]
table = Table()
helper.tables.add(table)
def agent(obs): return obs.board.index(0)
";
    desk.write("a.py", agent);
    let table = desk.json("tournament a.py random --games 4 --jobs 1 --move-time 60s");
    assert_eq!(table["first_forfeits"], json!([]));
}

#[test]
#[ignore = "needs Python"]
fn a_kaggle_agent_may_copy_its_arguments() {
    let desk = Desk::new();
    let agent = "import copy, pickle
def agent(obs, config):
    copies = [type(obs)(**obs), copy.copy(obs), copy.deepcopy(obs), pickle.loads(pickle.dumps(obs))]
    assert all(own == obs and own.board == obs.board for own in copies)
    copies[0].mark = 7
    assert (copies[0]['mark'], obs.mark) == (7, 2)
    return type(config)(**config).columns - 1
";
    desk.write("a.py", agent);
    assert_eq!(desk.json("move a.py 4 --move-time 60s")["column"], 7);
}

#[test]
#[ignore = "needs Octave"]
fn a_matlab_player_and_its_helpers_are_fresh_for_each_position() {
    let desk = Desk::new();
    let counter = "persistent calls; calls(end + 1) = 1; n = numel(calls)";
    desk.write("count.m", &format!("function n = count()\n  {counter};\nend"));
    desk.write("p.m", &format!("function n = p()\n  {counter} + count();\nend"));
    assert_eq!(desk.run("move p.m 4 5 6 --move-time 60s", 0).0, "4 2\n5 2\n6 2\n");
}
