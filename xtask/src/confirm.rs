//! Has another solver confirm a sample of the proofs in a checkpoint.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use connect4_engine::{Game, Rules, derive_seed};
use connect4_solver::read_proofs;
use xshell::Shell;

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
    let mut all = Vec::new();
    for proof in &proofs {
        let game = proof.game(rules).context("a proof is for a position that no game reaches")?;
        all.extend(claims(&game, proof.bounds.lower..=proof.bounds.upper));
    }
    ensure!(!all.is_empty(), "none of the {stored} proofs has so many nodes");

    let questions: String = all.iter().map(|claim| format!("{}\n", claim.question)).collect();
    let answers = Shell::new()?.cmd(&args.rival).stdin(questions).read()?;
    ensure!(answers.lines().count() == all.len(), "the rival skipped some of the questions");
    for (Claim { question, reaches }, answer) in all.iter().zip(answers.lines()) {
        let expected = u8::from(*reaches).to_string();
        ensure!(answer == expected, "the rival answers {answer} to `{question}`, not {expected}");
    }
    println!("Confirmed {} of the {eligible} proofs of that size, among {stored}.", proofs.len());
    Ok(())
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
