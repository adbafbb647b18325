//! Engines as they are found: they write squares, and load files from beside themselves.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::Desk;

fn converse(script: &str) -> String {
    let desk = Desk::new();
    let mut command = assert_cmd::Command::from_std(desk.command("ugi greedy"));
    String::from_utf8(command.write_stdin(script).output().unwrap().stdout).unwrap()
}

#[test]
fn the_engine_reads_squares_and_writes_them_if_it_is_told_to() {
    let go = "position startpos moves d1 e d2 5 D3 e3\ngo\n";
    assert!(converse(go).ends_with("pv d\nbestmove d\n"));
    let squares = "setoption name Notation value squares";
    assert!(converse(&format!("{squares}\n{go}")).ends_with("pv d4\nbestmove d4\n"));
    assert!(converse("position startpos moves h1\n").contains("there is no column h1"));
}

#[test]
fn an_engine_that_reads_only_squares_is_sent_them() {
    let desk = Desk::new();
    let rest = "--games 4 --jobs 1 --seed 1 --openings random --move-time 60s";
    desk.json(&format!("tournament random e=greedy {rest} --out inside"));
    // Given a letter, the engine exits, searches the empty board, or gives up on the position.
    for (on_letter, file) in
        ["exit 1", "line='position startpos'", "line='position none'"].iter().zip(1..)
    {
        let engine = format!(
            "{{ echo setoption name Notation value squares; while read line; do
                case \"$line \" in position*' '[a-g]' '*) {on_letter};; esac; echo $line
            done; }} | '{}' ugi greedy",
            crate::BINARY
        );
        desk.write("engine.sh", &engine);
        desk.json(&format!("tournament random e=ugi:sh~engine.sh {rest} --out {file}"));
        assert_eq!(desk.games(&file.to_string()), desk.games("inside"), "{on_letter}");
    }
}

fn desk_with_engine() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("my bots")).unwrap();
    desk.write("my bots/net", "5");
    desk.write("my bots/bot", "#!/bin/sh\ncolumn=$(cat net) || exit 1; read request; echo $column");
    fs::set_permissions(desk.0.path().join("my bots/bot"), fs::Permissions::from_mode(0o755))
        .unwrap();
    desk
}

#[test]
fn a_bot_starts_in_its_working_folder() {
    let desk = desk_with_engine();
    for bot in ["./bot", "sh~bot", "'my~bots/bot'"] {
        let answer = desk
            .json(&format!("move b=exec:{bot} start --working-folder b=my~bots --move-time 60s"));
        assert_eq!(answer["column"], json!(5), "{bot}");
    }
    desk.refuses("move b=exec:./bot start --working-folder b=nowhere", 1, "nowhere is no folder");
    desk.refuses("move b=exec:./bot start --working-folder c=my~bots", 2, "LABEL=FOLDER");
}

#[test]
fn a_path_with_a_space_gets_a_hint_to_quote_it() {
    let desk = desk_with_engine();
    for bot in ["ugi:my~bots/bot", "exec:my~bots/bot~--fast", "exec:sh~-e~my~bots/bot"] {
        desk.refuses(&format!("tournament {bot} random"), 1, "inside the command: 'my bots/bot'");
    }
}
