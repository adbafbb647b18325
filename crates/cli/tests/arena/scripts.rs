//! Scripts and notebooks, statement by statement, and the choice among a submission's files.

use crate::Desk;
use crate::courses::{AGENT, RULE, RUN};

const TRAINED: &str = "TABLE = {}
def learn():
    TABLE['rule'] = rule
    return [0.5]
def agent(obs, config):
    if not TABLE: return obs.board.index(0)
    return TABLE['rule'](lambda c, h: {0: 0, obs.mark: 1}.get(obs.board[7 * (5 - h) + c], 2))
";
const LEFTMOST: &str = "def agent(obs, config): return obs.board.index(0)";
const BLOCKER: &str = "
def wins(board, column, mark):
    row = max(row for row in range(6) if board[7 * row + column] == 0)
    def run(down, right, r=row, c=column):
        r, c = r + down, c + right
        return 0 <= r < 6 and 0 <= c < 7 and board[7 * r + c] == mark and 1 + run(down, right, r, c)
    return any(run(d, r) + run(-d, -r) >= 3 for d, r in [(0, 1), (1, 0), (1, 1), (1, -1)])
def agent(obs, config):
    legal = [c for c in (3, 2, 4, 1, 5, 0, 6) if obs.board[c] == 0]
    return ([c for mark in (obs.mark, 3 - obs.mark) for c in legal if wins(obs.board, c, mark)] + legal)[0]
";

#[test]
#[ignore = "needs Python"]
fn an_agent_plays_as_its_author_trained_it() {
    let desk = Desk::new();
    desk.notebook("class/notebook.ipynb", &[RULE, TRAINED, "%%time\nlosses = learn()", "%pwd"]);
    desk.python("class/guarded.py", &format!("{TRAINED}if __name__ == '__main__':\n    learn()"));
    let magic = serde_json::Value::from(format!("{RULE}{AGENT}"));
    let exported = format!(
        "# In[1]:\nget_ipython().system('pip install x')\n\
         get_ipython().run_cell_magic('writefile', 'submission.py', {magic})"
    );
    desk.write("class/exported.py", &exported);
    desk.python("class/mailed/agent.py.txt", &format!("{AGENT}def report(first, second): pass"));
    desk.run_with_reference("");
    for row in desk.marks() {
        assert_eq!((&*row["agrees"], &*row["review"]), ("1.0000", ""), "{row:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_statement_that_cannot_run_is_skipped_and_told_of() {
    let desk = Desk::new();
    let statements = [
        ("fails", "1 / 0", "ZeroDivisionError"),
        ("asks", "name = input()", "waits for input"),
        ("insists", "while True:\n    try: input()\n    except: pass", "waits for input"),
        ("draws", "import tkinter\ntkinter.Tk()", "opens a window"),
        ("dies", "import os\nos._exit(3)", "status 3"),
        ("sleeps", "import time\nwhile True: time.sleep(1)", "did not finish"),
    ];
    for (name, statement, _) in statements {
        desk.python(&format!("class/{name}.py"), &format!("{TRAINED}{statement}\nlearn()"));
    }
    desk.python("class/untrained.py", &format!("{TRAINED}TABLE.update(open('/content/q'))"));
    desk.write("class/lacking.py", "import absent\ndef agent(obs): return absent.move(obs)");
    desk.python("reference.py", AGENT);
    desk.run(&format!("{RUN} --reference reference.py").replace("5min", "8s"), 0);
    for (name, _, why) in statements {
        let row = desk.row(name);
        assert!(row["agrees"] == "1.0000" && row["review"].contains(why), "{row:?}");
        assert!(desk.page(name).contains(why) && !desk.page(name).contains("depends on"));
    }
    assert!(desk.row("untrained")["review"].contains("FileNotFoundError"));
    assert!(desk.page("untrained").contains("The bot depends on it"));
    let lacking = desk.row("lacking");
    assert!(lacking["status"] == "start-failed" && lacking["review"].contains("'absent'"));
}

#[test]
#[ignore = "needs Python"]
fn the_bot_is_the_candidate_that_plays() {
    let desk = Desk::new();
    desk.write("class/game/main.py", "while True: print(int(input('Your column: ')))");
    desk.write("class/game/brain.py", BLOCKER);
    desk.write("class/stub/agent.py", "def agent(obs, config): raise NotImplementedError");
    desk.write("class/stub/solution.py", BLOCKER);
    desk.write("class/weak/agent.py", LEFTMOST);
    desk.write("class/weak/final.py", BLOCKER);
    desk.write("class/twice/agent.py", BLOCKER);
    desk.write("class/twice/agent copy.py", BLOCKER);
    desk.write("class/broken/agent.py", "def agent(obs, config:");
    desk.write("class/broken/random_opponent.py", BLOCKER);
    desk.run(RUN, 0);
    for (student, file, review) in [
        ("game", "brain.py", ""),
        ("stub", "solution.py", "agent.py was passed over"),
        ("weak", "final.py", "It holds several bots"),
        ("twice", "agent.py", ""),
    ] {
        let row = desk.row(student);
        assert!(row["bot"].starts_with(file) && row["rank"] == "1", "{row:?}");
        assert!(
            row["review"].starts_with(review) && row["review"].is_empty() == review.is_empty(),
            "{row:?}"
        );
    }
    assert_eq!(desk.row("broken")["status"], "start-failed");

    // Matches that a later run adds are played by the bot that was graded.
    desk.run(&RUN.replace("--games 1", "--games 2"), 0);
    assert_eq!(desk.row("weak")["mark"], desk.row("game")["mark"]);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_keeps_its_own_board_is_listed_for_review() {
    let desk = Desk::new();
    let following = "blocker, known = agent, [0] * 42
def agent(obs, config):
    new = [cell for cell in range(42) if obs.board[cell] and not known[cell]]
    if new: known[new[-1]] = 3 - obs.mark
    seen = [1 if obs.board[cell] else 0 for cell in range(7)] + known[7:]
    column = blocker(type(obs)(board=seen, mark=obs.mark), config)
    known[max(cell for cell in range(column, 42, 7) if not seen[cell])] = obs.mark
    return column";
    desk.write("class/following.py", &format!("{BLOCKER}{following}"));
    desk.write("class/reading.py", BLOCKER);
    let tossing = "import random\ndef agent(obs): return random.choice([c for c in range(7) if not obs.board[c]])";
    desk.write("class/tossing.py", tossing);
    desk.run(RUN, 0);
    assert!(desk.row("following")["review"].contains("a board of its own"));
    assert_eq!(desk.row("reading")["review"], "");
    assert_eq!(desk.row("tossing")["review"], "");
}

#[test]
#[ignore = "needs Python"]
fn check_runs_a_file_with_its_helpers_in_the_sandbox() {
    let desk = Desk::new();
    desk.write("helpers.py", "from tools.order import FIRST");
    desk.write("tools/order.py", "import json\nFIRST = json.load(open('./data/order.json'))");
    desk.write("data/order.json", "0");
    desk.write("private/notes.txt", "0");
    let agent =
        "import os, helpers  # ours\r\ndef agent(obs): return obs.board.index(helpers.FIRST)";
    desk.write("agent.py", agent);
    let check = "check agent.py --games 1 --positions 6 --move-time 60s";
    let report = desk.run(check, 0).0;
    assert!(report.contains("It uses data, so hand that in too") && !report.contains("private"));

    let notes = format!("int(open('{}/private/notes.txt').read())", desk.0.path().display());
    desk.write("agent.py", &agent.replace("helpers.FIRST", &notes));
    assert!(desk.run(check, 1).0.contains("The sandbox seems to have refused"));
    desk.run(&format!("{check} --sandbox off"), 0);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_never_plays_untrained_for_a_statement_that_ran_before() {
    let desk = Desk::new();
    let data = desk.0.path().join("data").display().to_string();
    let run = format!("{RUN} --sandbox off");
    desk.python("class/ann.py", &format!("{TRAINED}open('{data}') and learn()"));
    desk.write("data", "");
    desk.run(&run, 0);
    std::fs::remove_file(&data).unwrap();
    assert!(desk.run(&run.replace("--games 1", "--games 2"), 1).1.contains("no longer loads"));

    desk.python("class/ann.py", &format!("import os\n{TRAINED}os.mkdir('{data}') or learn()"));
    desk.run(&run, 0);
    assert!(desk.row("ann")["review"].contains("ran before, but now"), "{:?}", desk.marks());
}
