//! The `connect4` program.

mod batch;
mod commands;
mod console_font;
mod exit;
mod files;
mod games;
mod interrupt;
mod omissions;
mod options;
mod output;
mod overwrite;
mod own_window;
mod programs;
mod progress;
mod prompt;
mod reasons;
mod remedy;
mod reviewer;
mod runs;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::Parser;
use connect4_arena::inner::Confinement;

/// Play, solve and study Connect Four, and rank bots
///
/// Without a command, it starts a game against the computer, and takes the flags of `play`.
#[derive(Parser)]
#[command(name = "connect4", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  connect4                          Play against the computer
  connect4 web                      The same in a browser
  connect4 analyze 4453             Who wins after these four moves, and how
  connect4 tournament greedy mcts:0.01 --games 100
  connect4 help solve               More on one command

Exit status: 0 done, 1 some input or operation failed, 2 wrong usage, 130 interrupted.";

fn main() -> ExitCode {
    Confinement::offer_launcher();
    let cleanup = interrupt::Cleanup;
    // The shells of Windows leave wildcards to the program.
    let mut arguments: Vec<_> = wild::args_os().collect();
    let is_double_click = arguments.len() == 1 && own_window::is_ours();
    let is_flag_of_play =
        |first: &str| first.starts_with("--") && !["--help", "--version"].contains(&first);
    if arguments.get(1).is_none_or(|first| first.to_str().is_some_and(is_flag_of_play)) {
        arguments.insert(arguments.len().min(1), "play".into());
    }
    let status = exit::status(Cli::parse_from(arguments).command.run());
    drop(cleanup);
    if is_double_click {
        own_window::hold_open();
    }
    status
}
