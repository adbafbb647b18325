mod findings;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use connect4_coach::{Analysis, Appraisal};
use connect4_engine::Game;
use connect4_engine::solver::{Solver, SolverError};

use self::findings::Findings;
use crate::batch::{Answers, Batches};
use crate::options::{NotationOptions, Rigour, RulesOptions, SolverFlags, ThinkOption};
use crate::watch::{self, Watch};
use crate::{exit, interrupt};

const BRISK_TIME: Duration = Duration::from_secs(3);

/// Explain a position: who wins, what each column leads to, and the best line
#[derive(clap::Args)]
#[command(alias = "analyse", after_help = EXAMPLES)]
pub struct Args {
    /// Moves (4453, "4 4 5 3", ddec), a link or a drawn board
    #[arg(default_value = "start")]
    position: String,
    /// Read the position, or several, from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position", help_heading = "Positions")]
    file: Option<PathBuf>,
    /// Print a JSON object instead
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
  connect4 analyze 4453
  connect4 analyze --file board.txt          A board drawn with . x o, top row first
  connect4 analyze --columns 5 --rows 4      The empty 5x4 board
  connect4 analyze 55 --columns 9 --rows 9 --think 1s";

pub fn run(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let rigour = args.think.rigour(rules, &args.solver, args.json)?;
    let mut solver = args.solver.solver(rules)?;
    let parser = args.notation.parser(rules);
    let input = match &args.file {
        Some(file) => Batches::from_file(parser, file)?,
        None => Batches::from_arguments(parser, &[args.position]),
    };
    let mut follows_another = false;
    Answers::new(&input, args.json).answer_each(input, |game| {
        let appraisal = match rigour {
            Rigour::Exact => prove(&mut solver, game, &args.solver),
            Rigour::Think(time) => Appraisal::within(game, &mut solver, time, &Watch::new(game)),
            Rigour::Brisk => Appraisal::within(game, &mut solver, BRISK_TIME, &Watch::new(game)),
        };
        let appraisal = appraisal.map_err(|error| anyhow!(watch::explain(&error)))?;
        if rigour != Rigour::Exact && interrupt::is_requested() {
            return Err(exit::interrupted());
        }
        let follows_another = std::mem::replace(&mut follows_another, true);
        Ok(Findings { appraisal, has_estimates: args.think.is_set(), follows_another })
    })
}

fn prove(solver: &mut Solver, game: &Game, flags: &SolverFlags) -> Result<Appraisal, SolverError> {
    let watch = Watch::new(game);
    // The questions share the one timeout.
    let budget = || {
        let budget = flags.budget(&watch);
        let spent = Duration::from_secs_f64(watch.seconds());
        budget.time().map_or(budget, |time| budget.with_time(time.saturating_sub(spent)))
    };
    let analysis = Analysis::exact(game, solver, budget)?;
    let line = solver.best_line(game, &budget())?;
    let reasons = analysis.reasons(solver, budget)?;
    Ok(Appraisal { analysis, line, is_line_proved: true, reasons })
}
