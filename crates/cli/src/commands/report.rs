use std::path::PathBuf;

use anyhow::Result;
use connect4_arena::Standings;

use crate::overwrite;
use crate::runs::Export;

/// Merge results files into one rating table
///
/// Players are matched by name. A game that is in two files of the same run counts once. Runs
/// with the same seed and settings but different games count in full.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files from `tournament --out` or `play --save`, or Kaggle replays
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    export: Export,
}

const EXAMPLES: &str = "\
Examples:
  connect4 report results.jsonl --anchor random=0
  connect4 report shard-*.jsonl --csv table.csv --html table.html";

pub fn run(args: Args) -> Result<()> {
    args.export.check(None)?;
    args.export.paths().try_for_each(|path| overwrite::spare_inputs(path, &args.files))?;
    args.export.show(&Standings::of_files(&args.files)?)
}
