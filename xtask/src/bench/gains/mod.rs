//! The solver and MCTS beside another commit: the same work, and the same answers.

mod commit;
mod work;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use self::work::Work;
use super::program::{Board, PlayedGame, Program, Score, number};
use super::solver::duration;
use super::usage::Usage;
use crate::{site, tools};

/// The speed of the solver and of MCTS, as a ratio to another commit
#[derive(clap::Args)]
pub struct Args {
    /// What to measure [default: all, which takes about half an hour]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// A folder of 7x6 sets, each a file of `MOVES SCORE` lines [default: sets made from the seed]
    #[arg(long, value_name = "FOLDER")]
    sets: Option<PathBuf>,
    /// Chooses the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The commit to compare the working tree with
    #[arg(long, value_name = "COMMIT", default_value = "HEAD")]
    commit: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// The six sets of 7x6, and its empty board
    Standard,
    /// Middle games on seven larger boards
    Boards,
    /// `solve --each` and `review`
    Moves,
    /// `--weak` on the empty 7x7 and 9x5 boards
    Weak,
    /// The static site's module, under Node
    Wasm,
    /// Simulations a second, and a match at equal time
    Mcts,
    /// The memory of a whole process
    Memory,
}

/// The two take turns until one has spent this long, and the best time of each answer counts.
const STEADY: Duration = Duration::from_secs(8);
const MAX_RUNS: usize = 7;

pub fn run(shell: &Shell, Args { parts, sets, seed, commit }: Args) -> Result<()> {
    let ours = Program { shell, binary: tools::release_binary(shell)?, seed };
    let copy = commit::build(shell, &commit, &["build", "--release", "--package=connect4"])?;
    let theirs = Program { shell, binary: copy.join("target/release/connect4"), seed };
    let both = [&ours, &theirs];
    println!("| Work | Working tree | {commit} | Gain |\n|---|--:|--:|--:|");
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        let works = match part {
            Part::Standard => work::standard(sets.as_deref(), seed)?,
            Part::Boards => work::middle_games(&theirs)?,
            Part::Moves => reviews(both).map(|()| vec![work::each_column(seed)])?,
            Part::Weak => work::weak_empty_boards(),
            Part::Wasm => webassembly(shell, &commit, seed).map(|()| Vec::new())?,
            Part::Mcts => mcts(both).map(|()| Vec::new())?,
            Part::Memory => memory(&ours).map(|()| Vec::new())?,
        };
        for work in works {
            compare(&work.name, both, |program| solve(program, &work))?;
        }
    }
    Ok(())
}

/// Prints a row. `run` gives answers, on which both sides must agree, each with its seconds.
fn compare<T>(
    name: &str,
    sides: [&T; 2],
    run: impl Fn(&T) -> Result<Vec<(Value, f64)>>,
) -> Result<()> {
    let (mut best, mut spent) = ([Vec::new(), Vec::new()], 0.0);
    for _ in 0..MAX_RUNS {
        let runs = [run(sides[0])?, run(sides[1])?];
        let [ours, theirs] = runs.each_ref().map(|run| run.iter().map(|(answer, _)| answer));
        ensure!(!runs[0].is_empty() && ours.eq(theirs), "the answers to {name} differ");
        for (best, run) in best.iter_mut().zip(&runs) {
            best.resize(run.len(), f64::MAX);
            best.iter_mut().zip(run).for_each(|(best, (_, seconds))| *best = best.min(*seconds));
        }
        spent += runs[1].iter().map(|(_, seconds)| seconds).sum::<f64>();
        if spent > STEADY.as_secs_f64() {
            break;
        }
    }
    let [ours, theirs] = best.map(|best| Duration::from_secs_f64(best.iter().sum()));
    let gain = theirs.div_duration_f64(ours);
    println!("| {name} | {} | {} | {gain:.2}x |", duration(ours), duration(theirs));
    Ok(())
}

const ALONE: [&str; 2] = ["--no-book", "--threads=1"];

fn solve(program: &Program<'_>, work: &Work) -> Result<Vec<(Value, f64)>> {
    let command = program.command("solve", work.board).args(ALONE).args(work.flags);
    let timed = |answer: &Value| {
        Ok((json!([answer["score"], answer["columns"]]), number(answer, "seconds")?))
    };
    program.answers(command, &work.positions)?.iter().skip(work.warm_ups).map(timed).collect()
}

fn reviews(both: [&Program<'_>; 2]) -> Result<()> {
    let games = work::games(both[1], work::STANDARD, 2)?;
    compare("`review` of 2 games", both, |program| {
        let review = |game: &PlayedGame| {
            let (start, moves) = (Instant::now(), game.position(game.moves.len()));
            let lines = program.command("review", work::STANDARD).arg(moves).args(ALONE).read()?;
            let score = |line: &str| Ok(line.parse::<Value>()?["score"].take());
            Ok((lines.lines().map(score).collect::<Result<_>>()?, start.elapsed().as_secs_f64()))
        };
        games.iter().map(review).collect()
    })
}

fn webassembly(shell: &Shell, commit: &str, seed: u64) -> Result<()> {
    site::build(shell, &tools::root().join("target/site"))?;
    let copy = commit::build(shell, commit, &["xtask", "site"])?;
    let positions = work::openings(seed).join("\n");
    let time = |root: &&Path| {
        let _inside = shell.push_dir(root);
        let node =
            cmd!(shell, "node crates/web/browser-tests/time-lines.js target/site/search.wasm");
        Ok(serde_json::from_str(&node.stdin(&positions).read()?)?)
    };
    compare("WebAssembly: best lines from 100 openings", [&tools::root(), &&*copy], time)
}

fn mcts(both @ [ours, theirs]: [&Program<'_>; 2]) -> Result<()> {
    for board in [work::STANDARD, Board::new(9, 9)] {
        compare(&format!("300,000 simulations of MCTS on the empty {board}"), both, |program| {
            let command = program.command("move", board).args(["mcts:sims=300000", "--seed=1"]);
            let answer = program.answers(command, &["start".into()])?.pop().context("no move")?;
            Ok(vec![(answer["nodes"].clone(), number(&answer, "seconds")?)])
        })?;
    }
    let peer = format!("other=ugi:'{}' ugi mcts", theirs.binary.display());
    let flags = ["--openings=random", "--move-time=10ms"];
    let score = ours.duel(work::STANDARD, ["mcts:10ms", &peer], 400, &flags)?;
    println!("\n| MCTS against the other commit | {} |", Score::HEADINGS);
    println!("| 10 ms a move each | {score} |\n");
    Ok(())
}

fn memory(program: &Program<'_>) -> Result<()> {
    for board in [Board::new(6, 7), Board::new(9, 4)] {
        let mut solve = Command::new(&program.binary);
        solve.args(["solve", "start", "--memory=64MB"]).args(board.flags());
        println!(
            "A solve of {board} with --memory 64MB: {:.1} MB",
            Usage::of(&mut solve)?.0.peak_mb
        );
    }
    Ok(())
}
