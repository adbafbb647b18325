//! `cargo xtask`: the repository's checks, benchmarks and cross builds.

mod bench;
mod ci;
mod confirm;
mod cross;
mod dist;
mod firmware;
mod fuzz;
mod runtime;
mod site;
mod tools;

use std::env;

use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about)]
enum Task {
    Ci(ci::Args),
    Bench(bench::Args),
    Confirm(confirm::Args),
    Fuzz(fuzz::Args),
    /// Learn the weights of the solver's move ordering or of the net again (see its --help)
    #[command(disable_help_flag = true)]
    Train {
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    Site(site::Args),
    Dist(dist::Args),
    Firmware(firmware::Args),
}

fn main() -> anyhow::Result<()> {
    forget_own_package();
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(tools::root());
    match task {
        Task::Ci(args) => ci::run(&shell, args),
        Task::Bench(args) => bench::run(&shell, args),
        Task::Confirm(args) => confirm::run(&args),
        Task::Fuzz(args) => fuzz::run(&shell, args),
        Task::Train { args } => {
            // A relative `--work` is the user's, so the trainer starts in the user's folder.
            let shell = Shell::new()?;
            Ok(cmd!(shell, "cargo run --release --package connect4-training -- {args...}").run()?)
        }
        Task::Site(args) => site::run(&shell, args),
        Task::Dist(args) => dist::run(&shell, args),
        Task::Firmware(args) => firmware::run(&shell, args),
    }
}

/// `cargo run` describes xtask in variables that some build scripts watch. If they were passed on,
/// cargo would rebuild the program at each change between `cargo test` and `cargo xtask`.
#[allow(unsafe_code)]
fn forget_own_package() {
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            // SAFETY: no other thread has started.
            unsafe { env::remove_var(name) };
        }
    }
}
