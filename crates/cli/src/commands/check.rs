use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use connect4_class::Check;
use connect4_engine::spec::{PlayerSpec, SpecError};

use super::class::{Trial, explain};
use crate::options::{BotOptions, PlayerOptions, RulesOptions};
use crate::runs::computer;
use crate::{exit, interrupt, progress};

/// Check a bot before handing it in
///
/// It is found, built, graded and played as `connect4 class` would do, and in the same sandbox where
/// the system has one. The exit status is 1 if it cannot start, if it ever fails to give a legal
/// move in time, or if a console program prints a wrong line.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What you will hand in: a file, a folder or an archive. Any computer player will do too
    #[arg(value_parser = player)]
    player: PlayerSpec,
    /// Check by Kaggle's rules, which are stricter about answers and imports, and give a spare minute
    #[arg(long, conflicts_with_all = ["settings", "course"])]
    kaggle: bool,
    #[command(flatten)]
    trial: Trial,
    #[command(flatten)]
    player_options: PlayerOptions,
    #[command(flatten)]
    bots: BotOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 check agent.py
  connect4 check agent.py --kaggle
  connect4 check examples/bots/bot.c --move-time 1s";

/// A path needs no `bot:` before it here.
fn player(text: &str) -> Result<PlayerSpec, SpecError> {
    text.parse().or_else(|error| match Path::new(text).exists() {
        true => format!("bot:{text}").parse(),
        false => Err(error),
    })
}

pub fn run(args: Args) -> Result<()> {
    let player = computer(&args.player, &args.player_options)?;
    let check = Check {
        rules: args.rules.rules()?,
        games: args.trial.games.into(),
        positions: args.trial.positions,
        seed: args.trial.seed,
        is_for_kaggle: args.kaggle,
        settings: args.trial.settings()?,
        cases: args.trial.cases()?,
        factory: args.bots.sandboxed_if_possible().factory(std::slice::from_ref(&player))?,
        player,
    };
    let spinner = progress::spinner().with_message("checking");
    spinner.enable_steady_tick(progress::PATIENCE);
    let verdict = check.run(interrupt::catch());
    drop(spinner);
    let verdict = verdict.map_err(explain)?;
    // The status must tell of a failure even if nobody reads the report.
    let printed = io::stdout().write_all(verdict.to_string().as_bytes());
    if verdict.passes() { Ok(printed?) } else { Err(exit::failed()) }
}
