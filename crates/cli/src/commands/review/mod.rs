mod account;

use std::io::{self, Write};

use account::Account;
use anyhow::{Context, Result, ensure};
use connect4_coach::{Judgement, Pace, Review};
use connect4_engine::solver::Solver;
use connect4_engine::{Column, Score};
use serde::Serialize;

use crate::options::{NotationOptions, Rigour, RulesOptions, SolverFlags, ThinkOption};
use crate::watch::Watch;
use crate::{exit, games, interrupt, output};

/// Judge each move of a game against perfect play
///
/// A move is the best; an inaccuracy (the same outcome, but a slower win or a quicker loss); a
/// mistake (a win into a draw, or a draw into a loss); or a blunder (a win into a loss).
/// On a large board, a move that cannot be proved in time is judged by estimates.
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
    think: ThinkOption,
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
  connect4 review results.jsonl --lost-by random
  connect4 review 5566473 --columns 9 --rows 9 --think 200ms";

#[derive(Serialize)]
struct MoveLine {
    ply: usize,
    column: usize,
    verdict: Option<String>,
    score: Option<i16>,
    best_score: Option<i16>,
    best_columns: Option<Vec<usize>>,
    /// With `--think`, and for a move that was not judged in time, whose fields above are null.
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
    /// These two come only with `--think`.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_estimate: Option<f64>,
    /// Only for the games of a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    /// Only for a move of the opening, which the player did not choose.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given: bool,
}

impl MoveLine {
    fn new(review: &Review, index: usize, game: Option<u64>, thinks: bool) -> Self {
        let ruling = review.judgements()[index].ruling();
        let is_proved = ruling.is_some_and(|ruling| ruling.is_proved());
        let estimated = ruling.filter(|_| thinks);
        Self {
            ply: index + 1,
            column: review.column(index).number(),
            verdict: ruling.map(|ruling| ruling.verdict.to_string()),
            score: ruling.and_then(|ruling| ruling.played.score()).map(Score::value),
            best_score: ruling.and_then(|ruling| ruling.best.score()).map(Score::value),
            best_columns: ruling
                .map(|ruling| ruling.best_columns.iter().map(Column::number).collect()),
            proved: (thinks || !is_proved).then_some(is_proved),
            estimate: estimated.map(|ruling| ruling.played.estimate().expected()),
            best_estimate: estimated.map(|ruling| ruling.best.estimate().expected()),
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
        let pace = match args.think.rigour(played.game.rules(), &args.solver, args.json)? {
            Rigour::Exact => Pace::Exact(args.solver.timeout()),
            Rigour::Think(time) => Pace::Think(time),
            Rigour::Brisk => Pace::Interactive,
        };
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
        judge(&mut review, solver, pace)?;
        reviewed += 1;
        unsolved += review.count(Judgement::Unsolved);
        let mut out = io::stdout().lock();
        if args.json {
            let mut lines = (0..played.game.ply())
                .map(|index| MoveLine::new(&review, index, played.number, args.think.is_set()));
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
