//! The machine's trouble is never a student's mark.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::Desk;
use crate::faults::eventually;

impl Desk {
    fn place(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }
}

#[test]
fn a_timeout_counts_only_if_it_recurs() {
    let desk = Desk::new();
    // The first request of a start is allowed more time, so the third is the slow one.
    let once = format!("echo >> {0}; [ $(wc -l < {0}) = 3 ] && sleep 4", desk.place("asked"));
    desk.run(&desk.scripts(&[("ann", &once)]).replace("60s", "3s"), 0);
    let ann = desk.row("ann");
    assert_eq!((&*ann["forfeits"], &*ann["review"]), ("0", ""));
}

#[test]
fn a_slow_bot_is_told_the_time_that_it_needs() {
    let desk = Desk::new();
    let run =
        desk.scripts(&[("ann", "sleep 0.7")]).replace("60s", "100ms").replace("5min", "100ms");
    let (out, _) = desk.run(&run, 0);
    assert!(out.contains("1 bot timed out") && out.contains("would need --move-time"), "{out}");
    assert!(desk.page("ann").contains("Its slowest answer took"));

    desk.scripts(&[("bo", "sleep 0.7")]);
    assert!(desk.run(&run, 1).1.contains("2 of 2 submissions failed in the same way"));
}

#[test]
fn a_pause_of_everything_is_not_charged() {
    let desk = Desk::new();
    let (asked, go) = (desk.place("asked"), desk.place("go"));
    let wait = format!(
        "echo $$ >> {asked}; [ $(wc -l < {asked}) = 3 ] && until [ -e {go} ]; do sleep 0.05; done"
    );
    let run = desk.scripts(&[("ann", &wait)]).replace("60s", "3s");
    let mut child = desk.command(&run).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| desk.read("asked").lines().count() == 3);
    let both = format!("{} {}", child.id(), desk.read("asked").lines().last().unwrap());
    let signal =
        |name: &str| Command::new("sh").args(["-c", &format!("kill -{name} {both}")]).status();
    signal("STOP").unwrap();
    thread::sleep(Duration::from_secs(4));
    signal("CONT").unwrap();
    thread::sleep(Duration::from_millis(200));
    desk.write("go", "");
    assert!(child.wait().unwrap().success());
    assert_eq!(desk.row("ann")["forfeits"], "0");
    // It was not even killed and asked again.
    let asked = desk.read("asked");
    assert_eq!(asked.lines().nth(2), asked.lines().nth(3));
}

#[test]
fn every_failure_is_tried_again_in_a_later_run() {
    let desk = Desk::new();
    let moody = format!("[ -e {} ] && exit 3", desk.place("flag"));
    let run = desk.scripts(&[("ann", ":"), ("bo", &moody)]);
    desk.write("flag", "");
    desk.run(&run, 0);
    assert_eq!(desk.row("bo")["status"], "start-failed");
    fs::remove_file(desk.place("flag")).unwrap();
    assert!(desk.run(&run, 0).1.contains("1 of 1 submissions graded, and 1 kept"));
    assert_eq!(desk.row("bo")["mark"], desk.row("ann")["mark"]);
    assert_eq!([&desk.row("ann")["rank"], &desk.row("bo")["rank"]], ["1", "1"]);
}

#[test]
fn a_full_disk_or_a_missing_tool_withholds_the_mark() {
    let desk = Desk::new();
    let run = desk.scripts(&[("ann", ":"), ("bo", "cat $0 > /dev/full || exit")]);
    let book =
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,ann,,20\nParticipant 2,bo,,20\n";
    desk.write("book.csv", book);
    let (_, error) = desk.run(&format!("{run} --gradebook book.csv"), 1);
    assert!(error.contains("not fit to release") && error.contains("No space left"), "{error}");
    let (bo, book) = (desk.row("bo"), desk.table("out/gradebook.csv"));
    assert_eq!((&*bo["status"], &*bo["mark"], &*book[1]["Grade"]), ("unmarked", "", ""));
    assert!(!book[0]["Grade"].is_empty());

    desk.write("java/cy/Bot.java", "class Bot { public static void main(String[] all) {} }");
    let ran =
        desk.command("class java --out out --sandbox off").env("PATH", "/absent").output().unwrap();
    assert_eq!((ran.status.code(), &*desk.row("cy")["status"]), (Some(1), "unmarked"));
}
