//! `cargo xtask`: the repository's checks, benchmarks and cross builds.

mod api;
mod bench;
mod ci;
mod cross;
mod firmware;
mod fuzz;
mod site;
mod tools;
mod train;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about)]
enum Task {
    Ci(ci::Args),
    Bench(bench::Args),
    FreezeApi(api::Args),
    Fuzz(fuzz::Args),
    Train(train::Args),
    Site(site::Args),
    Firmware(firmware::Args),
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(tools::root());
    match task {
        Task::Ci(args) => ci::run(&shell, args),
        Task::Bench(args) => bench::run(&shell, args),
        Task::FreezeApi(args) => api::freeze(&shell, args),
        Task::Fuzz(args) => fuzz::run(&shell, args),
        Task::Train(args) => train::run(&shell, args),
        Task::Site(args) => site::run(&shell, args),
        Task::Firmware(args) => firmware::run(&shell, args),
    }
}
