mod account;
mod lines;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use connect4_coach::{Judgement, Pace, Review};

use self::account::Account;
use self::lines::{MoveLine, StoryLine};
use crate::games::{self, Played};
use crate::omissions::Omissions;
use crate::options::{NotationOptions, Rigour, RulesOptions, SolverFlags, ThinkOption};
use crate::output;
use crate::reviewer::Reviewer;

/// Judge each move of a game against perfect play, and tell why it was won or lost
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
    /// Tell only the story: how the game was won, its key moves, and what went well
    #[arg(long)]
    story: bool,
    /// Print a JSON object for each move instead, or with --story for each game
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
  connect4 review results.jsonl --lost-by random --story
  connect4 review 5566473 --columns 9 --rows 9 --think 200ms";

pub fn run(args: Args) -> Result<()> {
    let parser = args.notation.parser(args.rules.rules()?);
    let mut reviewer = Reviewer::new(&args.solver)?;
    let omissions = Omissions::new(args.json);
    let (mut reviewed, mut unsolved) = (0, 0);
    let (mut is_player_known, mut has_lost) = (false, false);
    games::for_each_game(&args.source, parser, args.game, Some(&omissions), |played| {
        if let Some(name) = &args.lost_by {
            is_player_known |= played.is_lost_by(name).is_some();
            if played.is_lost_by(name) != Some(true) {
                return Ok(());
            }
            has_lost = true;
        }
        let (rules, is_for_programs) = (played.game.rules(), args.json && !args.story);
        let rigour = reviewer
            .check(played)
            .and_then(|()| args.think.rigour(rules, &args.solver, is_for_programs));
        let pace = match omissions.sift(played.number, rigour)? {
            Some(Rigour::Exact) => Pace::Exact(args.solver.timeout()),
            Some(Rigour::Think(time)) => Pace::Think(time),
            Some(Rigour::Brisk) => Pace::Interactive,
            None => return Ok(()),
        };
        let mut review = Review::new(&played.game, played.opening);
        if is_for_programs {
            review = review.with_given_moves_scored();
        }
        if reviewer.judge(&mut review, pace)? {
            unsolved += review.count(Judgement::Unsolved);
        }
        reviewed += 1;
        print(&args, played, &review, &mut reviewer, pace, reviewed == 1)
    })?;
    if let Some(name) = args.lost_by.filter(|_| !has_lost) {
        ensure!(is_player_known, "{} has no player {name:?}", args.source);
        output::note(format_args!("{name} lost no game"));
    }
    let moves = output::counted(unsolved, "move was", "moves were");
    ensure!(unsolved == 0, "timeout: {moves} not judged in the time that --timeout gives");
    omissions.finish()
}

fn print(
    args: &Args,
    played: &Played,
    review: &Review,
    reviewer: &mut Reviewer<'_>,
    pace: Pace,
    is_first: bool,
) -> Result<()> {
    let mut out = io::stdout().lock();
    if args.json && !args.story {
        let reasons = reviewer.reasons(review, pace)?;
        for (index, reason) in reasons.iter().enumerate() {
            let line =
                MoveLine::new(review, index, reason.as_ref(), played.number, args.think.is_set());
            output::json_line(&mut out, &line)?;
        }
        return Ok(());
    }
    let story = &reviewer.story(review, played, pace)?;
    if args.json {
        return Ok(output::json_line(&mut out, &StoryLine::new(story, played.number))?);
    }
    let account = Account { played, review, story, has_moves: !args.story };
    Ok(write!(out, "{}{account}", if is_first { "" } else { "\n" })?)
}
