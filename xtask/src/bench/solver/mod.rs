//! The solver beside its rivals: the same positions, one thread, no book, every score checked.

mod contender;
pub mod sets;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use connect4_engine::Rules;
pub use contender::WARM_UP;
use contender::{Contender, Timing};
use sets::Set;
use xshell::Shell;

use super::program::Board;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A folder of sets, each a file of `MOVES SCORE` lines [default: sets made from the seed]
    #[arg(long, value_name = "FOLDER")]
    sets: Option<PathBuf>,
    /// Another board than 7x6, such as 9x5, for which the rivals must be built
    #[arg(long, value_name = "COLUMNSxROWS", conflicts_with_all = ["sets", "empty_board", "whole"])]
    board: Option<Board>,
    /// The seed of the sets that are made
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Use all of each set, not just the start of the two hard ones; the rivals need hours
    #[arg(long)]
    whole: bool,
    /// Add the empty board
    #[arg(long)]
    empty_board: bool,
    /// Another solver: it reads lines of moves, and answers `MOVES SCORE NODES MICROSECONDS`
    #[arg(long, value_name = "NAME=COMMAND")]
    rival: Vec<String>,
    /// Leave out BitBully and connect-four-ai
    #[arg(long)]
    no_peers: bool,
    /// Give up on a solver after this long on one set
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

/// A solver runs a set again until it has spent this long on it, and its best time counts.
const STEADY: Duration = Duration::from_secs(10);
const MAX_RUNS: usize = 5;

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let mut contenders = vec![Contender::ours(shell, args.board.unwrap_or(Board::new(7, 6)))?];
    for rival in &args.rival {
        contenders.push(Contender::from_argument(rival)?);
    }
    if !args.no_peers && args.board.is_none() {
        contenders.extend([Contender::bitbully(shell)?, Contender::connect_four_ai(shell)?]);
    }
    let (warm_up, mut sets) = match (args.board, &args.sets) {
        (Some(board), _) => {
            sets::generate_for(Rules::new(board.columns, board.rows, 4)?, args.seed)?
        }
        (None, Some(folder)) => (WARM_UP.into(), sets::read(folder, args.whole)?),
        (None, None) => (WARM_UP.into(), sets::generate(args.seed, args.whole)?),
    };
    sets.extend(args.empty_board.then(Set::empty_board));

    let names: Vec<&str> = contenders.iter().map(|contender| contender.name.as_str()).collect();
    println!("| Set | Positions | Our nodes | {} | Best rival / ours |", names.join(" | "));
    println!("|---|{}", "--:|".repeat(names.len() + 3));
    for set in &sets {
        println!(
            "{}",
            row(set, &best_times(&contenders, &warm_up, set, args.timeout)?, args.timeout)
        );
    }
    Ok(())
}

/// Each solver's best of a few runs; `None` if it ran out of time. They take turns, since a shared
/// machine is slow for seconds at a time, which could cover all the runs of one of them.
fn best_times(
    contenders: &[Contender],
    warm_up: &str,
    set: &Set,
    timeout: Duration,
) -> Result<Vec<Option<Timing>>> {
    let mut runs: Vec<Vec<Option<Timing>>> = vec![Vec::new(); contenders.len()];
    for _ in 0..MAX_RUNS {
        for (contender, runs) in contenders.iter().zip(&mut runs) {
            let spent = runs.iter().map(|run| run.map_or(STEADY, |run| run.time));
            if spent.sum::<Duration>() < STEADY {
                runs.push(checked_run(contender, warm_up, set, timeout)?);
            }
        }
    }
    let best = |runs: Vec<Option<Timing>>| runs.into_iter().flatten().min_by_key(|run| run.time);
    Ok(runs.into_iter().map(best).collect())
}

/// One run, in a new process.
fn checked_run(
    contender: &Contender,
    warm_up: &str,
    set: &Set,
    timeout: Duration,
) -> Result<Option<Timing>> {
    let Some(answers) = contender.solve(warm_up, set, timeout)? else { return Ok(None) };
    let name = &contender.name;
    ensure!(answers.len() == set.positions.len(), "{name} skipped positions of {}", set.name);
    for ((moves, expected), (score, _)) in set.positions.iter().zip(&answers) {
        ensure!(score == expected, "{name} scores {moves:?} as {score}, not {expected}");
    }
    Ok(Some(answers.into_iter().map(|(_, timing)| timing).sum()))
}

fn row(set: &Set, timings: &[Option<Timing>], timeout: Duration) -> String {
    let count = set.positions.len() as u32;
    let times = timings.iter().map(|timing| match timing {
        Some(timing) => duration(timing.time / count),
        None => format!("over {}", duration(timeout / count)),
    });
    let best_rival = timings[1..].iter().flatten().map(|timing| timing.time).min();
    let ratio = match (timings[0], best_rival) {
        (Some(ours), Some(rival)) => format!("{:.1}x", rival.div_duration_f64(ours.time)),
        _ => "-".into(),
    };
    let nodes = timings[0].map_or("-".into(), |ours| (ours.nodes / u64::from(count)).to_string());
    format!(
        "| {} | {count} | {nodes} | {} | {ratio} |",
        set.name,
        times.collect::<Vec<_>>().join(" | ")
    )
}

/// A time to three digits.
pub fn duration(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds < 1e-3 => (seconds * 1e6, "µs"),
        seconds if seconds < 1.0 => (seconds * 1e3, "ms"),
        seconds => (seconds, "s"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
