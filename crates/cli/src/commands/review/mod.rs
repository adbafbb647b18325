mod account;

use std::io::{self, Write};

use account::Account;
use anyhow::{Context, Result, ensure};
use connect4_coach::{Judgement, Pace, Review};
use connect4_engine::Column;
use connect4_engine::solver::Solver;
use serde::Serialize;

use crate::options::{NotationOptions, RulesOptions, SolverFlags};
use crate::watch::Watch;
use crate::{exit, games, interrupt, output};

/// Judge each move of a game against perfect play
///
/// A move is the best; an inaccuracy (the same outcome, but a slower win or a quicker loss); a
/// mistake (a win into a draw, or a draw into a loss); or a blunder (a win into a loss).
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The moves of a game, or a file: a saved game, a results file, a Kaggle replay or moves;
    /// - is standard input
    #[arg(value_name = "GAME")]
    source: String,
    /// Of a file with several games, review only the one with this number
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Review only the games that the player of this name lost
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    lost_by: Option<String>,
    /// Print a JSON object for each move instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    notation: NotationOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 review 4453623
  connect4 review game.jsonl                 A game from `play --save`, or a Kaggle replay
  connect4 review results.jsonl --game 17    One game of a tournament
  connect4 review results.jsonl --lost-by random";

#[derive(Serialize)]
struct MoveLine {
    ply: usize,
    column: usize,
    verdict: Option<String>,
    score: Option<i16>,
    best_score: Option<i16>,
    best_columns: Option<Vec<usize>>,
    /// Only for a move that was not judged in time, whose four fields above are null.
    #[serde(skip_serializing_if = "Clone::clone")]
    proved: bool,
    /// Only for the games of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    /// Only for a move of the opening, which the player did not choose.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given: bool,
}

impl MoveLine {
    fn new(review: &Review, index: usize, game: Option<u64>) -> Self {
        let proof = review.judgements()[index].proof();
        Self {
            ply: index + 1,
            column: review.column(index).number(),
            verdict: proof.map(|proof| proof.verdict().to_string()),
            score: proof.map(|proof| proof.score.value()),
            best_score: proof.map(|proof| proof.best_score.value()),
            best_columns: proof
                .map(|proof| proof.best_columns.iter().map(Column::number).collect()),
            proved: proof.is_some(),
            game,
            given: index < review.given(),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let parser = args.notation.parser(args.rules.rules()?);
    let mut solver: Option<Solver> = None;
    let (mut reviewed, mut unsolved) = (0, 0);
    let mut is_player_known = false;
    games::for_each_game(&args.source, parser, args.game, |played| {
        ensure!(
            played.has_move_order,
            "a board does not tell the order of its moves: give the moves, or use `connect4 analyze`"
        );
        if let Some(name) = &args.lost_by {
            let seat = played.players.iter().position(|player| player == name);
            is_player_known |= seat.is_some();
            if seat.zip(played.winner).is_none_or(|(seat, winner)| seat == winner.index()) {
                return Ok(());
            }
        }
        // Files that were joined may have several rules.
        solver.take_if(|solver| solver.rules() != played.game.rules());
        let solver = match &mut solver {
            Some(solver) => solver,
            none => none.insert(args.solver.solver(played.game.rules())?),
        };
        let mut review = Review::new(&played.game, played.opening);
        if args.json {
            review = review.with_given_moves_scored();
        }
        judge(&mut review, solver, Pace::each(args.solver.timeout()))?;
        reviewed += 1;
        unsolved += review.count(Judgement::Unsolved);
        let mut out = io::stdout().lock();
        if args.json {
            let mut lines =
                (0..played.game.ply()).map(|index| MoveLine::new(&review, index, played.number));
            return Ok(lines.try_for_each(|line| output::json_line(&mut out, &line))?);
        }
        let gap = if reviewed > 1 { "\n" } else { "" };
        Ok(write!(out, "{gap}{}", Account { played, review: &review })?)
    })?;
    if let Some(name) = args.lost_by.filter(|_| reviewed == 0) {
        ensure!(is_player_known, "{} has no player {name:?}", args.source);
        output::note(format_args!("{name} lost no game"));
    }
    let moves = output::counted(unsolved, "move was", "moves were");
    ensure!(unsolved == 0, "timeout: {moves} not judged in the time that --timeout gives");
    Ok(())
}

/// Each move has a watch of its own, which shows that position's bounds.
fn judge(review: &mut Review, solver: &mut Solver, pace: Pace) -> Result<()> {
    while let Some(index) = review.next_pending() {
        let before = review.before(index);
        let judged = review.judge(solver, index, pace, &Watch::new(&before));
        if interrupt::is_requested() {
            return Err(exit::interrupted());
        }
        judged.with_context(|| format!("move {}", index + 1))?;
    }
    Ok(())
}
