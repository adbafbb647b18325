//! `play --save` and `play --resume`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, command, run_command};

/// A best of three with a clock and a swap, broken off in its second game.
const TIMED: &str = include_str!("../samples/timed-match-version-1.jsonl");
/// A match as version 0.1.0 saved it, without specs or a length.
const RELEASED: &str = include_str!("../samples/played-version-1.jsonl");

/// A folder with one games file, named `games`.
struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn holding(text: &str) -> Self {
        let folder = Self::empty();
        fs::write(folder.0.path().join("games"), text).unwrap();
        folder
    }

    fn run(&self, arguments: &str, entries: &str) -> Run {
        let mut command = command(arguments);
        command.current_dir(&self.0);
        run_command(command, entries.replace(' ', "\n"))
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("games")).unwrap()
    }

    /// The given fields of each game.
    fn games(&self, fields: &[&str]) -> Value {
        let text = self.text();
        let lines = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let games = lines.filter(|line| line.get("game").is_some());
        games.map(|game| fields.iter().map(|name| game[name].clone()).collect::<Value>()).collect()
    }
}

#[test]
fn a_match_that_is_broken_off_anywhere_ends_as_one_that_is_not() {
    let start = "play Ann=human Bo=human --best-of 3 --swap 1 --save games";
    let entries: Vec<_> =
        "1 swap 2 1 7 undo redo undo 2 1 2 1 4 stay 4 resign".split(' ').collect();
    let fields = ["game", "players", "opening", "moves", "winner", "end", "history"];
    let whole = Folder::empty();
    whole.run(start, &entries.join(" "));
    assert_eq!(
        whole.games(&["players", "moves", "winner", "end"]),
        json!([[["Bo", "Ann"], "1212121", 1, "connect"], [["Bo", "Ann"], "44", 2, "resign"]])
    );
    for cut in 0..entries.len() {
        let folder = Folder::empty();
        folder.run(start, &entries[..cut].join(" "));
        assert_eq!(folder.run("play --resume games", &entries[cut..].join(" ")).status, 0);
        assert_eq!(folder.games(&fields), whole.games(&fields), "after {cut} entries");
    }
}

#[test]
fn the_sample_of_a_timed_match_opens_whole() {
    let folder = Folder::holding(TIMED);
    let out = folder.run("play --resume games", "variations resign").out;
    for part in [
        "player 1 (Ann) has 0, player 2 (Bo) has 1",
        "Game 2 of 3",
        "5:03, player 2 (Bo) has 5:09",
        "from move 4: 3",
    ] {
        assert!(out.contains(part), "{part} is not in {out}");
    }
    assert_eq!(
        folder.text().lines().take(2).collect::<Vec<_>>(),
        TIMED.replace("0.1.0", env!("CARGO_PKG_VERSION")).lines().take(2).collect::<Vec<_>>()
    );
    assert!(folder.run("review games --game 1", "").out.contains("(Bo) won."));
}

#[test]
fn a_match_that_the_released_program_saved_goes_on() {
    let folder = Folder::holding(RELEASED);
    assert_eq!(folder.run("play --resume games", "").status, 0);
    assert_eq!(folder.text(), RELEASED);
    let out = folder.run("play --resume games --best-of 3", "resign").out;
    assert!(out.ends_with("Player 1 wins the match!\n"), "{out}");
    assert_eq!(folder.games(&["moves", "end"]), json!([["1212121", "connect"], ["44", "resign"]]));
}

#[test]
fn a_save_keeps_other_matches_comments_and_fields_that_it_does_not_know() {
    let marked = RELEASED.replace("\"rows\"", "\"event\":\"Cup\",\"rows\"");
    let marked = marked.replace("\"end\"", "\"note\":[\"}\"],\"end\"");
    let before = format!("{TIMED}# The final\n");
    let folder = Folder::holding(&format!("{before}{marked}# To be continued\n"));
    assert_eq!(folder.run("play --resume games", "5").status, 0);
    let text = folder.text();
    assert!(text.starts_with(&before) && text.ends_with("}\n# To be continued\n"), "{text}");
    assert!(text.contains("\"event\":\"Cup\""), "{text}");
    let games = folder.games(&["moves", "note"]);
    assert_eq!(games.as_array().unwrap()[2..], [json!(["1212121", ["}"]]), json!(["445", ["}"]])]);
}

#[test]
fn a_finished_match_is_shown_and_left_as_it_is() {
    let folder = Folder::empty();
    folder.run("play greedy greedy --best-of 1 --save games", "");
    let (saved, run) = (folder.text(), folder.run("play --resume games", ""));
    run.fails(0, "the match in games is over");
    assert!(run.out.contains("Score: ") && folder.text() == saved);
}

#[test]
fn flags_that_contradict_the_file_are_refused() {
    let folder = Folder::holding(TIMED);
    for flags in ["--clock 1m", "--swap 1", "--best-of 5", "--rows 7", "--from 44", "human greedy"]
    {
        folder.run(&format!("play --resume games {flags}"), "1").fails(2, "contradicts games");
    }
    folder.run("play --resume games --save other", "1").fails(2, "leave out --save");
    assert_eq!(folder.text(), TIMED);
    let agreeing = "play Ann=human Bo=human --resume games --save games --swap 3 --rows 6";
    assert_eq!(folder.run(agreeing, "").status, 0);
}

#[test]
fn a_file_that_holds_no_match_is_refused_and_left_as_it_is() {
    for (text, cause) in [
        (include_str!("../samples/forfeit-version-1.jsonl"), "holds a tournament"),
        ("4453\n", "cannot resume games"),
        ("", "cannot resume games"),
        (&RELEASED.replace("1212121", "1111111"), "line 2"),
        (&RELEASED.replace("\"version\":1", "\"version\":2"), "version 2"),
    ] {
        let folder = Folder::holding(text);
        folder.run("play --resume games", "1").fails(1, cause);
        assert_eq!(folder.text(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_file_never_starts_an_outside_program() {
    let bot = "exec:sh bot";
    let by_name = RELEASED.replace("Bo", bot);
    let by_spec = TIMED.replace(r#"\"human\"]"#, &format!(r#"\"{bot}\"]"#));
    for (text, may_be_named) in [(by_name, true), (by_spec, false)] {
        let folder = Folder::holding(&text);
        let script = folder.0.path().join("bot");
        fs::write(&script, "touch started; while read request; do echo 1; done").unwrap();
        folder.run("play --resume games", "1 1").fails(2, "a file never starts a program");
        assert!(!folder.0.path().join("started").exists());
        if may_be_named {
            let mut named = command("play --resume games");
            named.arg(bot).current_dir(&folder.0);
            assert!(run_command(named, "").out.contains("plays column 1."));
            assert!(folder.0.path().join("started").exists());
        }
    }
}

#[test]
fn a_full_game_refuses_new_moves_and_can_still_be_ended() {
    let header = json!({
        "format": "connect4-games", "version": 1, "rows": 6, "columns": 7, "connect": 4,
        "players": ["human", "greedy"], "settings": { "specs": r#"["human","greedy"]"# },
    });
    let steps = [vec![[0, 1, 0]; 4998], vec![[1, 2, 0]]].concat();
    let game = json!({
        "game": 1, "players": header["players"], "moves": "12", "winner": null, "end": "unfinished",
        "history": { "steps": steps, "last": 4999, "cursor": 4999, "spent": 0 },
    });
    let folder = Folder::holding(&format!("{header}\n{game}\n"));
    // The program's reply is refused first, and then the person's other move.
    let played = folder.run("play --resume games", "3 4 resign");
    let refusal = "This game is full: it holds 5000 moves at most, variations included.";
    assert_eq!((played.status, played.out.matches(refusal).count()), (0, 2), "{}", played.err);
    let saved = &folder.games(&["end", "history"])[0];
    assert_eq!((&saved[0], saved[1]["steps"].as_array().unwrap().len()), (&json!("resign"), 5001));
    assert!(folder.run("play --resume games", "").out.contains("Player 2 wins!"));
}
