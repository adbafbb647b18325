//! Has another solver confirm a sample of the proofs in a checkpoint.

use std::io::{self, BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4_engine::{Game, Rules, derive_seed};
use connect4_solver::read_proofs;

use crate::bench::Board;

/// Have another solver confirm a random sample of the proofs in a checkpoint
#[derive(clap::Args)]
pub struct Args {
    checkpoint: PathBuf,
    /// The checkpoint's board, such as 13x4
    #[arg(long, value_name = "COLUMNSxROWS")]
    board: Board,
    /// A solver for that board. It reads lines of `SCORE COLUMN...`, and answers 1 if the position
    /// after those moves is worth that score or more, and else 0
    #[arg(long, value_name = "PROGRAM")]
    rival: PathBuf,
    /// How many proofs to confirm
    #[arg(long, value_name = "N", default_value_t = 100)]
    proofs: usize,
    /// Leave out the proofs that took fewer nodes
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_nodes: u64,
    /// Leave out the proofs that took more nodes
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_nodes: u64,
    /// Give up on a question after this long
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Chooses the proofs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// Whether a position reaches a score, and what the checkpoint answers.
struct Claim {
    question: String,
    reaches: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let rules = Rules::new(args.board.columns, args.board.rows, 4)?;
    let (mut proofs, mut stored) = (Vec::new(), 0);
    read_proofs(&args.checkpoint, rules, |proof| {
        stored += 1;
        proofs.extend((args.min_nodes..=args.max_nodes).contains(&proof.nodes).then_some(proof));
    })
    .with_context(|| args.checkpoint.display().to_string())?;
    let eligible = proofs.len();
    proofs.sort_by_key(|proof| derive_seed(args.seed, (proof.key ^ proof.key >> 64) as u64));
    proofs.truncate(args.proofs);
    ensure!(!proofs.is_empty(), "none of the {stored} proofs has so many nodes");

    let (mut rival, mut confirmed) = (Rival::start(&args.rival)?, 0);
    'proofs: for proof in &proofs {
        let game = proof.game(rules).context("a proof is for a position that no game reaches")?;
        for Claim { question, reaches } in claims(&game, proof.bounds.lower..=proof.bounds.upper) {
            let Some(answer) = rival.ask(&question, args.timeout)? else {
                rival = Rival::start(&args.rival)?;
                continue 'proofs;
            };
            let expected = u8::from(reaches).to_string();
            ensure!(
                answer == expected,
                "the rival answers {answer} to `{question}`, not {expected}"
            );
        }
        confirmed += 1;
    }
    println!("The checkpoint has {stored} proofs, and {eligible} of that size.");
    println!(
        "The rival confirmed {confirmed}, and ran out of time on {}.",
        proofs.len() - confirmed
    );
    Ok(())
}

struct Rival {
    process: Child,
    answers: Receiver<io::Result<String>>,
}

impl Rival {
    fn start(program: &Path) -> Result<Self> {
        let started = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("cannot start {}", program.display()))?;
        let output = BufReader::new(process.stdout.take().context("the output is piped")?);
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line)));
        Ok(Self { process, answers })
    }

    /// Gives nothing if the time runs out.
    fn ask(&mut self, question: &str, time: Duration) -> Result<Option<String>> {
        writeln!(self.process.stdin.as_mut().context("the input is piped")?, "{question}")?;
        match self.answers.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            answer => Ok(Some(answer.context("the rival has ended")??)),
        }
    }
}

impl Drop for Rival {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// One for each end of `scores` that rules something out.
fn claims(game: &Game, scores: RangeInclusive<i32>) -> impl Iterator<Item = Claim> {
    let empty = (game.rules().cells() - game.ply()) as i32;
    let moves: String = game.moves().iter().map(|column| format!(" {}", column.number())).collect();
    let ends = [(*scores.start(), true), (scores.end() + 1, false)];
    let is_open =
        move |&(score, _): &(i32, bool)| (1 - empty / 2..=(empty + 1) / 2).contains(&score);
    let claim = move |(score, reaches)| Claim { question: format!("{score}{moves}"), reaches };
    ends.into_iter().filter(is_open).map(claim)
}
