use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::json;

use crate::club::each;
use crate::runs::Home;
use crate::{BINARY, Server};

/// Opens a room as `player`, and gives its link.
fn host(server: &Server, player: &str) -> (Child, String) {
    let mut command = Command::new(BINARY);
    let mut child = command
        .args(["join", &server.host])
        .args(player.split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut link = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut link).unwrap();
    (child, link.trim().into())
}

fn join(link: &str, arguments: &[&str], input: &str) -> assert_cmd::assert::Assert {
    assert_cmd::Command::new(BINARY)
        .args(["join", link])
        .args(arguments)
        .write_stdin(input)
        .assert()
}

#[test]
fn two_programs_play_a_timed_game_with_a_swap() {
    let server = Server::start("");
    let (mut first, link) = host(&server, "level:4 --clock 10m+1s --swap 2 --columns 6 --rows 5");
    for (flag, value, own) in
        [("--clock", "1m", "10m+1s"), ("--swap", "1", "2"), ("--rows", "6", "5")]
    {
        let refusal = format!("{flag} {value} contradicts the room, which has {flag} {own}");
        join(&link, &["random", flag, value], "").code(2).stderr(contains(refusal));
    }
    let agreeing = ["random", "--clock", "600s+1s", "--rows", "5"];
    join(&link, &agreeing, "").success().stdout(contains("Position "));
    assert!(first.wait().unwrap().success());
    join(&link, &[], "").code(1).stderr(contains("the room is full"));
}

#[test]
fn a_person_who_leaves_gets_the_seat_back_by_its_link() {
    let server = Server::start("");
    let (mut first, link) = host(&server, "greedy --name Bot");
    let left = join(&link, &["--name", "Ann"], "9\ndraw\n4\n")
        .code(1)
        .stdout(contains("Not valid").and(contains("Player 2 (Ann) offers a draw")));
    let errors = String::from_utf8(left.get_output().stderr.clone()).unwrap();
    let own_link = errors.split_whitespace().find(|word| word.contains("#seat=2.")).unwrap();
    join(own_link, &[], "resign\n")
        .success()
        .stdout(contains("Player 2 (Ann) resigns.").and(contains("Player 1 (Bot) wins!")));
    assert!(first.wait().unwrap().success());
}

#[test]
fn a_person_gets_no_hint_and_can_abort() {
    let server = Server::start("");
    let (mut first, link) = host(&server, "greedy");
    let said = contains("no help").and(contains("Player 2 aborts the game."));
    join(&format!("{link}/."), &[], "hint\nabort\n").success().stdout(said);
    assert!(first.wait().unwrap().success());
}

#[test]
fn a_program_marks_its_seat_as_a_bots_however_it_came_by_it() {
    let server = Server::start("");
    let marks = |link: &str| {
        each(
            &server.get(&format!("rooms/{}", link.rsplit('/').next().unwrap())).json(),
            "players",
            "bot",
        )
    };
    let (mut first, link) = host(&server, "greedy");
    join(&link, &[], "resign\n").success().stdout(contains("Player 1 (greedy) is a bot."));
    assert!(first.wait().unwrap().success());
    assert_eq!(marks(&link), json!([true, false]));

    let opened = server.call("POST /api/v1/rooms", "", "").json();
    let link = format!("{}/r/{}", server.host, opened["room"].as_str().unwrap());
    let home = Home::new();
    let heir = home.join(&format!("{link}#seat=1.{}", opened["token"].as_str().unwrap()), "random");
    join(&link, &["random"], "").success();
    heir.ends(0, "Position ");
    assert_eq!(marks(&link), json!([true, true]));
}

#[cfg(unix)]
#[test]
fn a_bot_that_fails_resigns() {
    let server = Server::start("");
    let (mut first, link) = host(&server, "greedy");
    let failed = join(&link, &["exec:sh -c 'read request && echo 99'"], "");
    failed.code(1).stderr(contains("could not move, and has resigned"));
    assert!(first.wait().unwrap().success());
}

#[test]
fn a_link_that_leads_nowhere_says_so() {
    let server = Server::start("");
    let link = format!("http://{}/r/nothing", server.host);
    join(&link, &[], "").code(1).stderr(contains("no such room"));
    drop(server);
    join(&link, &[], "").code(1).stderr(contains("does not answer"));
    join("ftp://x", &[], "").code(2).stderr(contains("http://"));
}

#[test]
#[ignore = "needs python3"]
fn the_manuals_client_and_an_outside_bot_play_a_game() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let (server, client) = (Server::start(""), format!("{root}/examples/room_client.py"));
    let read = |path: &str| std::fs::read_to_string(path).unwrap();
    assert!(
        read(&format!("{root}/docs/rooms.md"))
            .contains(read(&client).split_once("\n\n").unwrap().1)
    );
    let (mut bot, link) = host(&server, &format!("{root}/examples/bots/kaggle_agent.py"));
    assert_cmd::Command::new("python3")
        .args([&client, &link])
        .assert()
        .success()
        .stdout(contains("The winner"));
    assert!(bot.wait().unwrap().success());
}
