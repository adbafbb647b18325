use std::process::Command;

use crate::{Conversation, Run, command};

fn interrupt(talk: Conversation) -> Run {
    let id = talk.child.id().to_string();
    assert!(Command::new("sh").args(["-c", "kill -INT $0", &id]).status().unwrap().success());
    talk.finish()
}

#[test]
fn ctrl_c_stops_a_long_solve_with_its_bounds() {
    let mut talk = Conversation::start(command("solve --columns 9 --rows 9"));
    assert_eq!(talk.ask("121212\nstart\n5\n55"), "121212 38");
    let run = interrupt(talk);
    run.fails(130, "line 2: interrupted: stopped with the score between");
    assert_eq!(run.out, "start error\n");
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    for arguments in ["solve", "move greedy"] {
        let mut talk = Conversation::start(command(arguments));
        talk.ask("445533");
        interrupt(talk).fails(130, "");
    }
}

#[test]
fn ctrl_c_in_a_game_stops_the_search_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = command("play greedy mcts:1h --save games");
    play.current_dir(&folder);
    let mut talk = Conversation::start(play);
    assert_eq!(talk.hear(), "Player 1 (greedy) plays column 4.");
    interrupt(talk).fails(130, "");
    let saved = std::fs::read_to_string(folder.path().join("games")).unwrap();
    assert!(saved.contains(r#""moves":"4""#) && saved.contains("unfinished"), "{saved}");
}

#[test]
fn a_stopped_game_charges_the_mover_nothing() {
    let mut talk = Conversation::start(command("play human human --clock 3s"));
    assert!(talk.hear().starts_with("Clocks:"));
    let (script, id) =
        ("kill -STOP $0; sleep 4; kill -CONT $0; sleep 0.2", talk.child.id().to_string());
    assert!(Command::new("sh").args(["-c", script, &id]).status().unwrap().success());
    drop(talk.child.stdin.take());
    let run = talk.finish();
    assert!(run.out.contains("End of input") && !run.out.contains("out of time"), "{}", run.out);
}
