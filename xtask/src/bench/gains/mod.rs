//! The solver, the net and MCTS beside another commit: the same work, and the same answers.

mod commit;
mod matches;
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

/// The speed of the solver and of MCTS, and the strength of the net, beside another commit
#[derive(clap::Args)]
pub struct Args {
    /// What to measure [default: all, which takes about an hour]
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
    /// The games of each of the net's matches
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// The six sets of 7x6, and its empty board
    Standard,
    /// Middle games on seven larger boards
    Boards,
    /// `solve --each` and `review`
    Moves,
    /// `--weak` on boards from 10x4 to 6x9, from the start and after a few moves
    Weak,
    /// `--weak` on the empty 8x7 and 7x8 boards
    Large,
    /// Matches between the two nets at equal time
    Net,
    /// Matches of the net with two threads against itself with one
    NetThreads,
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

pub fn run(shell: &Shell, Args { parts, sets, seed, commit, games }: Args) -> Result<()> {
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
            Part::Weak => work::weak(&work::WEAK),
            Part::Large => work::weak(&work::LARGE),
            Part::Net => matches::of_commits(both, games).map(|()| Vec::new())?,
            Part::NetThreads => matches::of_threads(&ours, games).map(|()| Vec::new())?,
            Part::Wasm => webassembly(shell, &commit, seed).map(|()| Vec::new())?,
            Part::Mcts => mcts(both).map(|()| Vec::new())?,
            Part::Memory => memory(&ours).map(|()| Vec::new())?,
        };
        let gain = |work: &Work| compare(&work.name, both, |program| solve(program, work));
        let gains = works.iter().map(gain).collect::<Result<Vec<_>>>()?;
        if let Part::Weak = part {
            let mean = gains.iter().product::<f64>().powf(1.0 / gains.len() as f64);
            println!("| The geometric mean of those | | | {mean:.2}x |");
        }
    }
    Ok(())
}

/// Prints a row, and gives its gain. `run` gives answers, on which both sides must agree, each with its seconds.
fn compare<T>(
    name: &str,
    sides: [&T; 2],
    run: impl Fn(&T) -> Result<Vec<(Value, f64)>>,
) -> Result<f64> {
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
    Ok(gain)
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
    .map(drop)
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
    compare("WebAssembly: best lines from 100 openings", [&tools::root(), &&*copy], time).map(drop)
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
    for board in [Board::new(6, 7), Board::new(9, 4), Board::new(6, 9)] {
        let mut solve = Command::new(&program.binary);
        solve.args(["solve", "start", "--no-book", "--memory=256MB"]).args(board.flags());
        println!(
            "A solve of {board} with --memory 256MB: {:.1} MB",
            Usage::of(&mut solve)?.0.peak_mb
        );
    }
    Ok(())
}
