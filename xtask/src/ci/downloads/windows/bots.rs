//! Outside bots: how they are named and started, and that they end.

use std::fs;

use anyhow::{Result, ensure};

use super::wine::{HOME, Wine, expect, wait_for};
use crate::tools;

pub const STUBBORN: &str = r"exec:.\stubborn.exe";
/// The bot makes this file once its grandchild runs.
pub const STARTED: &str = "stubborn.started";
/// The code page that Python would print in has no such character.
const CHATTY_AGENT: &str = "def agent(observation, configuration):\r\n    \
    print('🔴', file=open(__import__('os').devnull, 'w'))\r\n    \
    return observation.board.index(0)\r\n";

pub fn hanging(wine: &Wine) -> Result<()> {
    let limits = ["--games=2", "--move-time=0.5s", "--startup-time=2s", "--out=hung.jsonl"];
    wine.run(&[&["connect4", "tournament", STUBBORN, "random"], &limits[..]].concat())?;
    let results = wine.read("hung.jsonl")?;
    ensure!(results.matches(r#""end":"timeout""#).count() == 2, "the results are:\n{results}");
    ensure!(wine.file(STARTED).exists(), "the bot never started its child");
    all_have_ended(wine)
}

pub fn orphans(wine: &Wine) -> Result<()> {
    let _ = fs::remove_file(wine.file(STARTED));
    let game = wine.start(&["connect4", "play", STUBBORN, "random", "--move-time=10m"], "")?;
    wait_for("the bot's start", || Ok(wine.file(STARTED).exists().then_some(())))?;
    ensure!(running(wine)? >= 2, "the bot and its grandchild are not seen");
    drop(game);
    all_have_ended(wine)
}

pub fn all_have_ended(wine: &Wine) -> Result<()> {
    wait_for("the end of the bot and its grandchild", || Ok((running(wine)? == 0).then_some(())))
}

fn running(wine: &Wine) -> Result<usize> {
    Ok(wine.run(&[r".\stubborn.exe", "count"])?.trim().parse()?)
}

pub fn commands(wine: &Wine) -> Result<()> {
    wine.write("my bots/start.bat", "@echo off\r\n\"my bots\\bot.exe\"\r\n")?;
    wine.write("my bots/agent.py", CHATTY_AGENT)?;
    wine.write("my bots/only one.bat", "@if \"%1\"==\"a\\b\" \"my bots\\bot.exe\"\r\n")?;
    let bots = [
        r"exec:'my bots\bot'".to_owned(),
        format!(r#"exec:"{HOME}\my bots\bot.exe""#),
        format!(r#"exec:"\\?\{HOME}\my bots\bot.exe""#),
        r"exec:'my bots\start.bat'".to_owned(),
        r"exec:'my bots\only one.bat' 'a\b'".to_owned(),
        format!(r"{HOME}\my bots\agent.py"),
    ];
    for bot in &bots {
        wine.run(&["connect4", "move", bot, "4453", "--startup-time=60s"])?;
    }
    Ok(())
}

pub fn failures(wine: &Wine) -> Result<()> {
    wine.write("script.py", "print(1)\r\n")?;
    for (bot, advice) in [
        ("exec:stubborn", "needs ./ before its name"),
        (r"exec:.\script.py", "put its interpreter before it"),
        (r"exec:.\stubborn crash", "status 0xc0000005"),
    ] {
        expect(&wine.start(&["connect4", "move", bot, "4453"], "")?.finish(1)?, advice)?;
    }
    let without_kind = wine.start(&["connect4", "move", r"C:\bot.exe", "4453"], "")?;
    expect(&without_kind.finish(2)?, "a program after exec:")
}

pub fn class(wine: &Wine) -> Result<()> {
    wine.write("class/Zoë/agent.py", CHATTY_AGENT)?;
    let notebook = tools::root().join("examples/submissions/Bo Example/homework.ipynb");
    wine.write("class/Ada/homework.ipynb", fs::read(notebook)?)?;
    wine.write("class/Bo/bot.bin", fs::read(wine.file("my bots/bot.exe"))?)?;
    let settings = r#"
        [students.Bo]
        build = 'mkdir out && copy bot.bin "out\the bot.exe"'
        run = '"out\the bot.exe"'"#;
    wine.write("class.toml", settings.replace('\n', "\r\n"))?;
    let mark = "connect4 class class --out=marked --settings=class.toml --sandbox=off \
        --games=2 --positions=5 --move-time=20s";
    wine.run(&Vec::from_iter(mark.split(' ')))?;
    let marks = wine.read("marked/marks.csv")?;
    ensure!(marks.matches(",ok,").count() == 3, "the marks are:\n{marks}");
    let games = wine.read("marked/games.jsonl")?;
    ensure!(!games.contains(r#""fault""#), "the games are:\n{games}");
    Ok(())
}
