use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use connect4_arena::inner::Report;
use connect4_online::StoredGames;

use crate::overwrite;
use crate::runs::Export;

/// Merge results files, or a server's games, into one rating table
///
/// Players are matched by name. A game that is in two files of the same run counts once. Runs
/// with the same seed and settings but different games count in full. A server's games get a table
/// for each set of rules, and can be read while it runs.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files from `tournament --out` or `play --save`, Kaggle replays, or the folder of `serve --data`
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
    let servers = Vec::from_iter(args.files.iter().map(|path| StoredGames::at(path)));
    let databases = servers.iter().flatten().flat_map(StoredGames::files);
    let inputs = Vec::from_iter(databases.chain(args.files.clone()));
    args.export.paths().try_for_each(|path| overwrite::spare_inputs(path, &inputs))?;

    let has_server = servers.iter().any(Option::is_some);
    let mut report = if has_server { Report::by_rules() } else { Report::default() };
    let mut rooms = HashSet::new();
    for (path, server) in args.files.iter().zip(servers) {
        let Some(server) = server else {
            report.add_file(path)?;
            continue;
        };
        let add = |room: String, games| match rooms.insert(room.clone()) {
            true => anyhow::Ok(report.add_text(&format!("room {room}"), games)?),
            false => Ok(()),
        };
        server.for_each(add).with_context(|| path.display().to_string())?;
    }
    args.export.show(&report.finish())
}
