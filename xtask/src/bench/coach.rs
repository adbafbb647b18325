//! The coach's reasons and stories, on games between the levels.

#[path = "../../../crates/coach/tests/coach/checker/mod.rs"]
mod checker;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Column, Game, Rules, Score, notation};
use serde_json::Value;
use xshell::{Shell, cmd};

use self::checker::{Claim, Finding, Scene};
use super::program::Board;
use crate::tools;

const LEVELS: usize = 6;
const BEGINNERS: [&str; 3] = ["level:1", "level:2", "level:3"];
const ENDINGS: [&str; 5] = ["missed-block", "under-threat", "fork", "stack", "zugzwang"];
/// The solver gets this many nodes to confirm a reason.
const NODES: u64 = 3_000_000;
/// Mistakes are expected to have a reason after this many moves.
const OPENING: usize = 12;

/// Check the coach's reasons, and measure its stories
#[derive(clap::Args)]
pub struct Args {
    /// Games on the standard board
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: usize,
    /// Games on 9x9
    #[arg(long, value_name = "N", default_value_t = 200)]
    large_games: usize,
    /// The time for each move of a review on 9x9
    #[arg(long, value_name = "TIME", default_value = "20ms")]
    think: String,
    /// Chooses the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let (binary, folder) = (tools::release_binary(shell)?, tempfile::tempdir()?);
    let think = format!("--think={}", args.think);
    for (board, count, flag) in
        [(Board::new(7, 6), args.games, None), (Board::new(9, 9), args.large_games, Some(&think))]
    {
        let file = folder.path().join(format!("{board}.jsonl"));
        let records = play(shell, &binary, board, count, args.seed, &file)?;
        let review = || cmd!(shell, "{binary} review {file} --json {flag...}").quiet();
        let (moves, stories) =
            (lines(&review().read()?)?, lines(&review().arg("--story").read()?)?);
        ensure!(stories.len() == records.len(), "a game has no story");
        let mut figures = Figures::default();
        let mut solver = Solver::new(Rules::new(board.columns, board.rows, 4)?)?;
        for (record, story) in records.iter().zip(&stories) {
            let moves: Vec<_> =
                moves.iter().filter(|line| line["game"] == record["game"]).collect();
            figures.add(record, story, &moves, &mut solver)?;
        }
        figures.print(board, records.len());
        ensure!(figures.refuted == 0, "reasons or stories were refuted");
    }
    Ok(())
}

fn lines(text: &str) -> Result<Vec<Value>> {
    Ok(text.lines().map(str::parse).collect::<Result<_, _>>()?)
}

/// The first `count` games of a round robin, which stay in `file`.
fn play(
    shell: &Shell,
    binary: &Path,
    board: Board,
    count: usize,
    seed: u64,
    file: &Path,
) -> Result<Vec<Value>> {
    let levels = (1..=LEVELS).map(|level| format!("level:{level}"));
    let each = count.div_ceil(LEVELS * (LEVELS - 1) / 2).next_multiple_of(2).max(2);
    let flags = [format!("--games={each}"), format!("--seed={seed}")];
    let tournament = cmd!(shell, "{binary} tournament {levels...} {flags...} --out {file}");
    tournament.args(board.flags()).quiet().ignore_stderr().read()?;
    let text = shell.read_file(file)?;
    let kept: Vec<&str> = text.lines().take(count + 1).collect();
    shell.write_file(file, kept.join("\n") + "\n")?;
    lines(&kept[1..].join("\n"))
}

#[derive(Default)]
struct Figures {
    kinds: BTreeMap<String, usize>,
    confirmed: usize,
    refuted: usize,
    late_slips: usize,
    explained_slips: usize,
    sentences: usize,
    confirmed_stories: usize,
    turns: usize,
    told_turns: usize,
    won: usize,
    concrete_endings: usize,
    lost_by_beginners: usize,
    useful_first_keys: usize,
}

impl Figures {
    fn add(
        &mut self,
        record: &Value,
        story: &Value,
        moves: &[&Value],
        solver: &mut Solver,
    ) -> Result<()> {
        let rules = solver.rules();
        let game = notation::parse_position(record["moves"].as_str().context("no moves")?, rules)?;
        let played: Vec<_> = game.moves().iter().copied().map(Column::number).collect();
        let mut lines = HashMap::new();
        for (index, line) in moves.iter().enumerate().rev().filter(|it| !it.1["reason"].is_null()) {
            let reason = &line["reason"];
            let claim = Claim {
                rules,
                before: played[..index].to_vec(),
                column: played[index],
                kind: serde_json::from_value(reason["kind"].clone())?,
                line: serde_json::from_value(reason["line"].clone())?,
                cells: serde_json::from_value(reason["cells"].clone())?,
                text: serde_json::from_value(reason["text"].clone())?,
                is_proved: !line["score"].is_null(),
            };
            *self.kinds.entry(claim.kind.clone()).or_default() += 1;
            let is_confirmed = self.note(claim.check(Some(solver), NODES), &claim);
            self.confirmed += usize::from(is_confirmed);
            if index >= OPENING && ["mistake", "blunder"].iter().any(|it| line["verdict"] == *it) {
                self.late_slips += 1;
                self.explained_slips += usize::from(is_confirmed && claim.kind != "deep");
            }
            lines.insert(index, claim.line);
        }
        let mut scene =
            Scene::of_game(rules, &played, Some(solver), NODES).map_err(|it| anyhow!(it))?;
        scene.lines = lines;
        let read = scene.read(story["text"].as_str().context("no text")?);
        self.sentences += scene.sentences;
        self.confirmed_stories += usize::from(self.note(read, &record["moves"]));
        let keys = story["key_moves"].as_array().context("no key moves")?;
        self.turns += usize::from(!story["decided_at"].is_null());
        self.told_turns += usize::from(keys.contains(&story["decided_at"]));
        let Some(winner) = game.outcome().and_then(|outcome| outcome.winner()) else {
            return Ok(());
        };
        self.won += 1;
        self.concrete_endings += usize::from(ENDINGS.iter().any(|kind| story["ending"] == *kind));
        let loser = 1 - winner.index();
        if BEGINNERS.iter().any(|level| record["players"][loser] == *level) {
            self.lost_by_beginners += 1;
            let key = story["key_moves"][0].as_u64().map(|ply| ply as usize - 1);
            if let Some(index) = key.filter(|index| index % 2 == loser) {
                let is_concrete =
                    moves[index]["reason"]["kind"].as_str().is_some_and(|kind| kind != "deep");
                self.useful_first_keys +=
                    usize::from(is_concrete && could_last(&game, index, solver)?);
            }
        }
        Ok(())
    }

    /// Whether the checker confirmed all of `subject`. What it refuted is counted and shown.
    fn note(&mut self, checked: Result<Finding, String>, subject: &dyn Debug) -> bool {
        if let Err(fault) = &checked {
            self.refuted += 1;
            eprintln!("{fault}: {subject:?}");
        }
        checked == Ok(Finding::Confirmed)
    }

    fn print(&self, board: Board, games: usize) {
        let reasons: usize = self.kinds.values().sum();
        let share = |part: usize, whole: usize| {
            format!("{part} of {whole}, {:.1}%", 100.0 * part as f64 / whole as f64)
        };
        println!("\n| {games} games on {board} | |\n|---|--:|");
        println!("| Reasons or stories refuted | {} |", self.refuted);
        println!("| Reasons that the solver also confirms | {} |", share(self.confirmed, reasons));
        println!("| Stories that it also confirms | {} |", share(self.confirmed_stories, games));
        println!("| Sentences in the stories | {} |", self.sentences);
        let explained = share(self.explained_slips, self.late_slips);
        println!(
            "| Mistakes after ply {OPENING} with a confirmed reason that is not `deep` | {explained} |"
        );
        println!(
            "| Stories that tell where the game turned | {} |",
            share(self.told_turns, self.turns)
        );
        println!("| Wins with a concrete ending | {} |", share(self.concrete_endings, self.won));
        let useful = share(self.useful_first_keys, self.lost_by_beginners);
        println!("| Losses of levels 1 to 3 with a concrete first key move, in time | {useful} |");
        self.kinds.iter().for_each(|(kind, count)| println!("| `{kind}` | {count} |"));
    }
}

/// Whether the mover could have kept the opponent from winning with one of the next two moves.
fn could_last(game: &Game, index: usize, solver: &mut Solver) -> Result<bool> {
    let before = Game::from_moves(game.rules(), game.moves()[..index].iter().copied())?;
    let loss_in_three = 2 - ((game.rules().cells() - index) / 2) as i16;
    Ok(solver.reaches(&before, Score::new(loss_in_three.min(0)), &Budget::new())?)
}
