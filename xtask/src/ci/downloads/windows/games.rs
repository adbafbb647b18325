//! Playing and solving, and the files that they keep.

use anyhow::Result;

use super::wine::{HOME, Wine, expect};

pub fn play(wine: &Wine) -> Result<()> {
    // PowerShell may put a byte order mark before what it pipes.
    let begin = ["connect4", "play", "Ann=human", "Bo=human", "--save", "a match.jsonl"];
    wine.start(&begin, "\u{feff}1\r\n2\r\n1\r\n2\r\nquit\r\n")?.finish(0)?;
    let verbatim = format!(r"\\?\{HOME}\a match.jsonl");
    let resume = ["connect4", "play", "--resume", &verbatim];
    wine.start(&resume, "1\r\n2\r\n1\r\nquit\r\n")?.finish(0)?;
    expect(&wine.read("a match.jsonl")?, r#""moves":"1212121","winner":1"#)?;

    let computers = ["connect4", "play", "level:8", "mcts:0.01", "--save", "won.jsonl"];
    wine.run(&computers)?;
    expect(&wine.read("won.jsonl")?, r#""winner":1"#)
}

pub fn solve(wine: &Wine) -> Result<()> {
    // From Pascal Pons's test sets.
    let known =
        "2252576253462244111563365343671351441 -1\n274552224131661 0\n5455174361263362 -1\n";
    let positions = known.lines().filter_map(|line| line.split(' ').next());
    wine.write("positions.txt", Vec::from_iter(positions).join("\r\n"))?;
    let file = format!(r"{HOME}\positions.txt");
    for threads in ["1", "3"] {
        expect(&wine.run(&["connect4", "solve", "--file", &file, "--threads", threads])?, known)?;
    }
    for _ in 0..2 {
        let solve = ["connect4", "solve", "274552224131661", "--checkpoint", "a.checkpoint"];
        expect(&wine.run(&solve)?, "274552224131661 0")?;
    }
    Ok(())
}

pub fn results(wine: &Wine) -> Result<()> {
    let tournament = |rest: &[&str]| {
        wine.run(&[&["connect4", "tournament", "greedy", "random", "--games=4"], rest].concat())
    };
    tournament(&["--out=part-1.jsonl", "--seed=1"])?;
    let whole = wine.read("part-1.jsonl")?;
    wine.write("part-1.jsonl", &whole[..whole.len() - 20])?;
    tournament(&["--out=part-1.jsonl", "--seed=1", "--resume"])?;
    tournament(&["--out=part-2.jsonl", "--seed=2", "--csv=NUL"])?;
    wine.write("table.csv", "an older table")?;
    expect(&wine.run(&["connect4", "report", "part-*.jsonl", "--csv", "table.csv"])?, "8 games")?;
    expect(&wine.read("table.csv")?, "greedy")
}
