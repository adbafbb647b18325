//! Benchmarks, each beside its peers in one run.

mod arena;
mod boards;
mod class;
mod coach;
mod download;
mod gains;
mod led;
mod levels;
mod mcts;
mod net;
mod npm;
mod perfect;
mod program;
mod python;
mod report;
mod serve;
mod solver;
mod threads;
mod usage;

pub use program::Board;
pub use solver::sets::Set;
use xshell::Shell;

/// Measure the product beside its peers; the solver, unless another part is named
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    part: Option<Part>,
    #[command(flatten)]
    solver: solver::Args,
}

#[derive(clap::Subcommand)]
enum Part {
    Gains(gains::Args),
    Threads(threads::Args),
    Boards(boards::Args),
    Perfect(perfect::Args),
    Mcts(mcts::Args),
    Net(net::Args),
    Levels(levels::Args),
    Coach(coach::Args),
    Arena(arena::Args),
    /// Time `report` on 2,000 and 20,000 replay files, which `arena` does too
    Report,
    Class(class::Args),
    /// Load `connect4 serve` with games, searches, crashes and clients that never read
    Serve,
    Led(led::Args),
    Python(python::Args),
    Download(download::Args),
    Npm(npm::Args),
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    match args.part {
        None => solver::run(shell, args.solver),
        Some(Part::Gains(args)) => gains::run(shell, args),
        Some(Part::Threads(args)) => threads::run(shell, args),
        Some(Part::Boards(args)) => boards::run(shell, args),
        Some(Part::Perfect(args)) => perfect::run(shell, args),
        Some(Part::Mcts(args)) => mcts::run(shell, args),
        Some(Part::Net(args)) => net::run(shell, args),
        Some(Part::Levels(args)) => levels::run(shell, args),
        Some(Part::Coach(args)) => coach::run(shell, args),
        Some(Part::Arena(args)) => arena::run(shell, args),
        Some(Part::Report) => report::run(shell),
        Some(Part::Class(args)) => class::run(shell, args),
        Some(Part::Serve) => serve::run(shell),
        Some(Part::Led(args)) => led::run(shell, args),
        Some(Part::Python(args)) => python::run(shell, args),
        Some(Part::Download(args)) => download::run(shell, args),
        Some(Part::Npm(args)) => npm::run(shell, args),
    }
}
