//! The program in a console. Wine's shows escape sequences as text, so these look only for words.

use std::fs;

use anyhow::{Result, ensure};

use super::bots::{self, STARTED, STUBBORN};
use super::wine::Wine;

const IS_DRAWN: &str = "see=quit";

pub fn double_click(wine: &Wine) -> Result<()> {
    let before = fs::read_dir(wine.file(""))?.count();
    let game = [IS_DRAWN, "press=4q", "see=Position 4"];
    let end = ["see=Press Enter", "stays", "enter", "exits=0"];
    act(wine, "connect4", &[&game[..], &end].concat())?;
    let after = fs::read_dir(wine.file(""))?.count();
    ensure!(before == after, "it writes to its folder, which may be read-only");
    Ok(())
}

pub fn full_screen(wine: &Wine) -> Result<()> {
    act(
        wine,
        "connect4 play human human",
        &[IS_DRAWN, "press=45q", "see=Position 45 ", "exits=0"],
    )?;
    act(wine, "cmd /c echo A prompt & connect4", &[IS_DRAWN, "press=q", "exits=0"])
}

pub fn interrupt(wine: &Wine) -> Result<()> {
    let _ = fs::remove_file(wine.file(STARTED));
    let command =
        format!("connect4 tournament {STUBBORN} random --move-time=10m --out=stopped.jsonl");
    act(wine, &command, &[&format!("file={STARTED}"), "ctrl-c", "exits=130"])?;
    let results = wine.read("stopped.jsonl")?;
    ensure!(!results.contains(r#""fault""#), "the results are:\n{results}");
    bots::all_have_ended(wine)
}

/// `person.c` explains the steps.
fn act(wine: &Wine, command: &str, steps: &[&str]) -> Result<()> {
    wine.run(&[&[r".\person.exe", command], steps].concat()).map(drop)
}
