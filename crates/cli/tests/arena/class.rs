//! `class`, from what a course site gives to the marks.

use std::collections::HashMap;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::faults::{FIRST_LEGAL, eventually};
use crate::{Desk, text};

pub const QUICK: &str = "--out out --games 2 --positions 12 --move-time 60s --startup-time 5min";
const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

pub type Row = HashMap<String, String>;

impl Desk {
    pub fn table(&self, name: &str) -> Vec<Row> {
        let text = self.read(name);
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    pub fn marks(&self) -> Vec<Row> {
        self.table("out/marks.csv")
    }

    #[track_caller]
    pub fn row(&self, student: &str) -> Row {
        self.marks().into_iter().find(|row| row["student"] == student).unwrap()
    }

    #[track_caller]
    pub fn page(&self, student: &str) -> String {
        self.read(&format!("out/{}", self.row(student)["feedback"]))
    }

    fn generate(&self, arguments: &str) {
        let mut command = Command::new("python3");
        command.arg(format!("{TESTS}/arena/generate_class.py")).args(arguments.split(' '));
        assert!(command.current_dir(&self.0).status().unwrap().success());
    }

    /// Gives the marks, once each student has the status that the generator meant.
    fn marks_as_generated(&self) -> Vec<Row> {
        let (expected, marks) =
            (self.read("expected.json").parse::<Value>().unwrap(), self.marks());
        assert_eq!(marks.len(), expected.as_object().unwrap().len());
        for row in &marks {
            let expected = &expected[&row["id"]];
            assert_eq!(row["status"], text(&expected["status"]), "{row:?}");
            let plays = row["forfeits"] == "0" && row["mark"] != "0.0";
            assert_eq!(plays, expected["plays"] == true, "{row:?}");
            assert_eq!(row["notes"].is_empty(), plays, "{row:?}");
            assert!(plays || !row["review"].is_empty(), "{row:?}");
            let page = self.read(&format!("out/{}", row["feedback"]));
            assert!(page.contains("</html>") && !page.contains("<b>Fay"), "{row:?}");
            assert!(!row["student"].starts_with('='));
        }
        marks
    }

    /// A class of shell scripts, which needs no toolchain. Gives the command that marks it.
    pub fn scripts(&self, students: &[(&str, &str)]) -> String {
        for (name, before_answer) in students {
            let script =
                format!("# {name}\nwhile read request; do {before_answer}; {FIRST_LEGAL}; done");
            self.write(&format!("class/{name}/bot.sh"), &script);
        }
        self.write("course.toml", "[everyone]\nrun = 'sh bot.sh'\n");
        format!("class class --settings course.toml --sandbox off {QUICK}")
    }
}

#[test]
#[ignore = "needs Python, Octave and compilers"]
fn every_kind_of_submission_from_moodle_gets_its_status_and_mark() {
    let desk = Desk::new();
    desk.generate("moodle 20 .");
    let run = format!("class submissions.zip {QUICK} --opponents 2 --gradebook gradebook.csv");
    desk.run(&run, 0);
    let marks = desk.marks_as_generated();
    for row in desk.table("out/gradebook.csv") {
        let own = marks.iter().find(|own| row["Identifier"].ends_with(&own["id"])).unwrap();
        assert_eq!(row["Grade"], format!("{:.2}", own["mark"].parse::<f64>().unwrap() / 5.0));
    }

    // Besides the correction, three failures and a skipped statement are tried again.
    desk.generate("moodle 20 . --corrected");
    let (_, progress) = desk.run(&run, 0);
    assert!(progress.contains("5 of 5 submissions graded, and 15 kept"), "{progress}");
    let after = desk.marks_as_generated();
    let changed = marks.iter().zip(&after).filter(|(old, new)| old["mark"] != new["mark"]);
    assert_eq!(Vec::from_iter(changed.map(|(old, _)| &old["id"])), ["1004"]);
}

#[test]
#[ignore = "needs Python"]
fn canvas_and_github_classroom_are_read_too() {
    let desk = Desk::new();
    desk.generate("canvas 5 .");
    desk.run(&format!("class submissions.zip {QUICK} --gradebook gradebook.csv"), 0);
    let (marks, book) = (desk.marks_as_generated(), desk.table("out/gradebook.csv"));
    for own in &marks {
        assert_eq!(own["late"] == "1", ["1000", "1004"].contains(&&*own["id"]));
        let row = book.iter().find(|row| row["ID"] == own["id"]).unwrap();
        assert_eq!(row["Bots (77)"], format!("{:.2}", own["mark"].parse::<f64>().unwrap() / 5.0));
    }

    desk.generate("github 5 .");
    desk.run(&format!("class submissions {QUICK}"), 0);
    assert_eq!(desk.marks_as_generated()[3]["student"], "user3");
    assert_eq!(fs::read_dir(desk.0.path().join("out/feedback")).unwrap().count(), 5);
}

#[test]
#[ignore = "needs Python"]
fn an_adapter_serves_the_courses_own_signature() {
    let desk = Desk::new();
    let choose = "from board import legal\ndef choose(cells):\n    return legal(cells)";
    desk.write("class/ann/My Work.py", &format!("{choose}[0]"));
    desk.write("class/ann/agent.py", "def agent(obs, config):\n    return 99");
    desk.write("class/bo/first.py", "def choose(cells):\n    return 99");
    desk.write("class/bo/second.py", &format!("{choose}[-1]"));
    desk.write("board.py", "def legal(cells):\n    return [c for c in range(7) if not cells[c]]");
    desk.write(
        "adapter.py",
        "import student\ndef agent(obs):\n    return student.choose(obs.board)",
    );
    let settings = "version = 1\nmark = '100 - forfeits'\ninclude = ['board.py']\n\
        [everyone]\nadapter = 'adapter.py'\n[students.Bo]\nbot = 'second.py'\n";
    desk.write("course.toml", settings);
    desk.run(&format!("class class --settings course.toml {QUICK}"), 0);
    assert!(desk.marks().iter().all(|row| row["mark"] == "100.0"), "{:?}", desk.marks());
}

#[test]
fn a_mark_follows_from_the_students_own_results() {
    let desk = Desk::new();
    let run = desk.scripts(&[("ann", ":"), ("bo", ":")]);
    desk.run(&run, 0);
    let ann = desk.marks().remove(0);
    let figure = |name: &str| ann[name].parse::<f64>().unwrap();
    assert!(
        (figure("mark") - 50.0 * (figure("kept_outcome") + figure("ladder_score"))).abs() < 0.06
    );
    let grade = desk.json("grade exec:sh~class/ann/bot.sh --positions 12 --move-time 60s");
    assert!((crate::number(&grade["kept_outcome"]) - figure("kept_outcome")).abs() < 1e-4);

    desk.scripts(&[("cy", "echo 99; continue"), ("di", ":")]);
    let (out, _) = desk.run(&format!("{run} --final 3 --pseudonyms"), 0);
    assert!(out.contains("cy: ok: retired") && out.contains("won the final"), "{out}");
    let marks = desk.marks();
    assert_eq!([&marks[0]["mark"], &marks[0]["elo"]], [&ann["mark"], &ann["elo"]]);
    let index = desk.read("out/index.html");
    assert!(index.contains(&marks[0]["pseudonym"]) && !index.contains(">ann"));
    assert_eq!(desk.json("report out/games.jsonl")["players"].as_array().unwrap().len(), 10);
}

#[test]
fn a_bot_that_always_hangs_is_retired_after_three_moves() {
    let desk = Desk::new();
    let count = format!("echo >> {}/asked; sleep 1000", desk.0.path().display());
    let run = desk.scripts(&[("ann", &count)]).replace("60s", "100ms").replace("5min", "100ms");
    desk.run(&run, 0);
    // The first is asked twice.
    assert!(desk.read("asked").len() <= 4);
    let ann = desk.marks().remove(0);
    assert!(ann["mark"] == "0.0" && ann["notes"].contains("retired"), "{ann:?}");
}

#[test]
fn a_stopped_run_goes_on_to_the_same_marks() {
    for (signal, status) in [("INT", Some(130)), ("KILL", None)] {
        let desk = Desk::new();
        let flag = desk.0.path().join("waited").display().to_string();
        let wait = format!("[ -s {flag} ] || {{ echo > {flag}; sleep 1000; }}");
        let run = desk.scripts(&[("ann", ":"), ("bo", &wait)]) + " --jobs 1";
        let mut command = desk.command(&run);
        command.env("TMPDIR", desk.0.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        eventually(|| !desk.read("waited").is_empty());
        desk.refuses(&run, 1, "another run is using this folder");
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), status);

        assert!(desk.run(&run, 0).1.contains("1 of 1 submissions graded, and 1 kept"));
        desk.run(&run.replace("--out out", "--out whole"), 0);
        assert_eq!(desk.marks(), desk.table("whole/marks.csv"));
    }
}

#[test]
fn a_folder_of_version_1_is_used_whole() {
    let desk = Desk::new();
    let sample = format!("{TESTS}/samples/class-version-1/.");
    assert!(
        Command::new("cp").args(["-R", &sample]).arg(desk.0.path()).status().unwrap().success()
    );
    let before = desk.marks();
    fs::remove_file(desk.0.path().join("out/marks.csv")).unwrap();
    let run = format!("class class --settings course.toml --sandbox off --pseudonyms {QUICK}");
    let (_, progress) = desk.run(&run, 0);
    // Only the bot that forfeited plays again.
    assert!(progress.contains("graded, and 1 kept") && progress.contains("played, and 6 kept"));
    assert_eq!(desk.marks().len(), 2);
    for (old, new) in before.iter().zip(desk.marks()) {
        assert!(old.iter().all(|(column, value)| new[column] == *value), "{old:?}\n{new:?}");
    }
    desk.write("out/class.json", &desk.read("out/class.json").replace(":1,", ":2,"));
    desk.refuses(&run, 1, "version 2");
}

#[test]
fn slips_are_refused_before_any_work() {
    let desk = Desk::new();
    let run = desk.scripts(&[("ann", ":"), ("bo", ":")]);
    desk.write("other.csv", "Identifier,Full name,Grade\nParticipant 7,Cy,\n");
    desk.write("cut.zip", "PK");
    for (from, to, status, cause) in [
        ("class class", "class absent", 1, "absent"),
        ("class class", "class cut.zip", 1, "cannot be unpacked"),
        ("class class", "class other.csv", 1, "a folder or a zip"),
        ("--out out", "--out class", 2, "would be written to"),
        ("--games 2", "--mark elo*kept", 2, "but not kept"),
        ("--games 2", "--gradebook other.csv", 1, "none of these students"),
        ("--games 2", "--gradebook course.toml", 1, "neither Moodle's"),
        ("--games 2", "--mark 100*agrees", 2, "needs --reference"),
        ("--games 2", "--course lab --mark elo", 2, "but not elo"),
        ("--games 2", "--course ps10", 2, "pygame-minimax"),
        ("--games 2", "--cases class", 1, "NAME.in"),
        ("--games 2", "--bot-memory 512", 2, "needs its unit"),
    ] {
        desk.refuses(&run.replace(from, to), status, cause);
    }
    for (settings, cause) in [
        ("[students.anne]", "\"anne\" is no student's"),
        ("marks = '1'", "marks"),
        ("call = 'choose'", "one line such as"),
        ("course = 'x'", "the courses are"),
    ] {
        desk.write("course.toml", settings);
        desk.refuses(&run, 1, cause);
    }
    assert!(!desk.0.path().join("out").exists());
}

#[test]
fn check_fails_a_bot_that_ever_forfeits() {
    let desk = Desk::new();
    desk.scripts(&[("ann", ":"), ("bo", "case $request in *'\"legal\":[2'*) exit 3; esac")]);
    let check = "--settings course.toml --games 2 --positions 60 --move-time 60s";
    assert!(desk.run(&format!("check class/ann {check}"), 0).0.contains("It passes"));
    assert!(desk.run(&format!("check class/bo {check}"), 1).0.contains("status 3"));
    assert!(desk.run("check class/ann", 1).0.contains("no-bot"));
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn a_folder_is_one_bot_only_by_its_spec() {
    let desk = Desk::new();
    desk.write("ann/bot.c", include_str!("../../../../examples/bots/bot.c"));
    for name in ["ann/one.py", "ann/two.py"] {
        desk.write(name, "def play(seen):\n    return seen.board.index(0)");
    }
    let names = |players: &str| {
        let table = desk.json(&format!("tournament {players} --games 2 --move-time 60s"));
        let players = table["players"].as_array().unwrap().iter();
        let mut names = Vec::from_iter(players.map(|own| text(&own["name"]).to_owned()));
        names.sort();
        names
    };
    assert_eq!(names("ann=bot:ann random"), ["ann", "random"]);
    assert_eq!(names("ann"), ["one.py", "two.py"]);
}
