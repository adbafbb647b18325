use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use connect4_arena::inner::{PositionSet, Questions};
use connect4_arena::{Entrant, Grading};
use connect4_engine::notation::{Item, Parser};
use connect4_engine::spec::PlayerSpec;

use crate::batch::Batches;
use crate::options::{BotOptions, NotationOptions, PlayerOptions, RulesOptions};
use crate::runs::{StageBars, computer, explain};
use crate::{interrupt, output, remedy};

/// Measure how often a player finds the right move, against the solver
///
/// The player is asked for its move in positions where some moves throw away the win or the draw.
/// The positions are the same on every run, so that grades can be compared.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any computer player, such as greedy, mcts:0.1, agent.py, my_player.m or exec:./bot
    player: PlayerSpec,
    /// Positions to ask about
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: u64,
    /// The kind of positions: from the whole game, or early ones with 8 to 13 discs
    #[arg(long, value_name = "SET", default_value = "default", value_parser = sets())]
    set: PositionSet,
    /// Ask about every position of this file instead: one a line, a table, or drawn boards
    #[arg(long, value_name = "FILE", conflicts_with_all = ["positions", "set"], help_heading = "Positions")]
    file: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationOptions,
    /// A player to show beside it, or `none`; may be repeated
    #[arg(long, value_name = "PLAYER", default_values = BASELINES)]
    beside: Vec<String>,
    /// Worst misses to show
    #[arg(long, value_name = "N", default_value_t = 3)]
    misses: usize,
    /// Chooses the positions, and the players' random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Positions to work on at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<usize>,
    /// Print the grade as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    player_options: PlayerOptions,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

fn sets() -> impl TypedValueParser<Value = PositionSet> {
    PossibleValuesParser::new(["default", "early"]).try_map(|word| word.parse::<PositionSet>())
}

const BASELINES: [&str; 4] = ["random", "greedy", "minimax:4", "mcts:sims=1000"];

const EXAMPLES: &str = "\
Examples:
  connect4 grade agent.py
  connect4 grade exec:./new --beside exec:./old --positions 3000 --misses 10
  connect4 grade agent.py --file positions.txt
  connect4 grade mcts:0.01 --json";

pub fn run(args: Args) -> Result<()> {
    let player = computer(&args.player, &args.player_options)?;
    let others = args.beside.iter().filter(|&text| text != "none").map(|text| {
        let spec =
            text.parse().map_err(|error| crate::exit::usage(format!("--beside: {error}")))?;
        computer(&spec, &args.player_options)
    });
    let mut others = others.collect::<Result<Vec<_>>>()?;
    others.retain(|spec| *spec != player);
    let rules = args.rules.rules()?;
    args.bots.check_log(args.file.as_deref(), [])?;
    let questions = match &args.file {
        Some(path) => read_questions(path, args.notation.parser(rules))?,
        None => Questions::Drawn(args.set, args.positions),
    };
    let factory = args.bots.factory(&[slice::from_ref(&player), &others].concat())?;
    let grading = Grading::new(rules, Entrant::from_spec(&player, &factory))
        .with_baselines(others.iter().map(|spec| Entrant::from_spec(spec, &factory)))
        .with_questions(questions)
        .with_misses(args.misses)
        .with_seed(args.seed);
    let grading = args.jobs.into_iter().fold(grading, Grading::with_jobs);

    let mut bars = StageBars::new("positions solved", "moves");
    let grade = grading.run(interrupt::catch(), |status| bars.show(status));
    drop(bars);
    let grade = grade.map_err(explain)?;
    let text = if args.json { grade.to_json() + "\n" } else { grade.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// One bad line refuses the file: a grade on the rest would pass for a grade on all of it.
fn read_questions(path: &Path, parser: Parser) -> Result<Questions> {
    let (name, mut games) = (path.display(), Vec::new());
    for batch in Batches::from_file(parser, path)? {
        for item in batch? {
            match item {
                Item::Entry(entry) => {
                    let line = entry.line();
                    let refusal =
                        |error| anyhow!("{name}, line {line}: {}", remedy::of_error(error));
                    let game = entry.game().map_err(refusal)?;
                    ensure!(!game.is_over(), "{name}, line {line}: the game is over");
                    games.push(game.moves().into());
                }
                Item::Note(note) => output::warning(format!("{name}, {}", remedy::of_note(&note))),
                _ => {}
            }
        }
    }
    ensure!(!games.is_empty(), "there is nothing to grade on");
    Ok(Questions::Own(games))
}
