//! No command writes over one of its own inputs.

use std::fs::{self, File};

use crate::Desk;

#[test]
fn an_input_is_refused_as_an_output_under_any_name() {
    let desk = Desk::new();
    let path = |name: &str| desk.0.path().join(name);
    fs::create_dir(path("class")).unwrap();
    let inputs = ["a.py", "bot.sh", "net.bin", "o.txt", "class/p.m", "class/_shared.py"];
    inputs.iter().for_each(|name| desk.write(name, "44"));
    fs::hard_link(path("a.py"), path("hard")).unwrap();
    std::os::unix::fs::symlink("a.py", path("soft")).unwrap();

    let run = "tournament a.py class exec:sh~bot.sh~--net=net.bin --openings o.txt";
    for flag in ["--html", "--csv", "--log", "--resume --out"] {
        for target in inputs.iter().chain(&["hard", "soft", "class/../a.py"]) {
            desk.refuses(&format!("{run} {flag} {target}"), 1, "is an input of this command");
        }
    }
    for command in [
        "grade a.py",
        "grade greedy --beside a.py",
        "move a.py 4",
        "move greedy --file a.py",
        "play human a.py",
    ] {
        desk.refuses(&format!("{command} --log a.py"), 1, "is an input of this command");
    }
    let mut piped = desk.command("move exec:cat --log o.txt");
    let output = piped.stdin(File::open(path("o.txt")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("is an input of this command"));
    assert!(inputs.iter().all(|name| desk.read(name) == "44"));
}

#[test]
fn a_log_shares_no_file_with_results() {
    let desk = Desk::new();
    let run = "tournament exec:false random --games 1";
    desk.refuses(&format!("{run} --out r --log ./r"), 1, "two purposes");
    desk.refuses(&format!("{run} --out r --html r.log"), 1, "two purposes");
    desk.json(&format!("{run} --out r --log /dev/null --csv /dev/null"));
    desk.refuses(&format!("{run} --log r"), 1, "holds games");

    desk.write("old.log", "a.py: {\"columns\": 7, \"inarow\": 4}\n");
    desk.json(&format!("{run} --log old.log"));
}
