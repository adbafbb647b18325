//! Everything that must pass before a change lands.

pub mod arena;
mod arm;
mod commands;
mod downloads;
mod led;
mod lint;
mod manual;
mod packages;
pub mod python;
mod server;
mod solver;
mod systems;
mod tests;
mod web;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use clap::builder::PossibleValuesParser;
use xshell::Shell;

use crate::{dist, fuzz, tools};

type Check = fn(&Context) -> Result<()>;

const STEPS: &[(&str, Check)] = &[
    ("lint", lint::check),
    ("test", tests::check),
    ("commands", commands::check),
    ("solver", solver::check),
    ("arena", arena::check),
    ("manual", manual::check),
    ("python", python::check),
    ("web", web::check),
    ("browsers", web::check_other_browsers),
    ("led", led::check),
    ("seeds", |context| fuzz::run_seeds(context.shell)),
    ("systems", systems::check),
    ("arm", arm::check),
    ("packages", packages::check),
    ("linux", downloads::linux::check),
    ("windows", downloads::windows::check),
    ("wheel", downloads::wheel::check),
    ("npm", downloads::npm::check),
    ("site", downloads::site::check),
];

/// Run the linters, the tests and the end-to-end checks, one after another
#[derive(clap::Args)]
pub struct Args {
    /// The steps to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(STEPS.iter().map(|(name, _)| name)))]
    steps: Vec<String>,
    /// A folder of outside test data, for the checks that need it (see CONTRIBUTING.md)
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

pub struct Context<'a> {
    /// Stands at the top of the repository.
    pub shell: &'a Shell,
    pub data: Option<PathBuf>,
}

impl Context<'_> {
    /// The program to check, as a release has it.
    fn binary(&self) -> Result<PathBuf> {
        if cfg!(target_os = "linux") {
            dist::linux::program(self.shell)
        } else {
            tools::release_binary(self.shell)
        }
    }
}

/// Runs every step that is asked for, also after one has failed.
pub fn run(shell: &Shell, Args { steps, data }: Args) -> Result<()> {
    let data = data.map(|data| data.canonicalize().with_context(|| data.display().to_string()));
    let context = Context { shell, data: data.transpose()? };
    let (mut summary, mut failed) = (String::new(), Vec::new());
    let is_asked = |name: &str| steps.is_empty() || steps.iter().any(|step| step == name);
    for &(name, check) in STEPS.iter().filter(|(name, _)| is_asked(name)) {
        let start = Instant::now();
        let result = check(&context).inspect_err(|error| eprintln!("Error: {error:?}"));
        let verdict = if result.is_ok() { "passed" } else { "FAILED" };
        let line = format!("{name:<9} {verdict} {:>4} s\n", start.elapsed().as_secs());
        print!("Step {line}");
        summary += &line;
        failed.extend(result.is_err().then_some(name));
    }
    print!("\n{summary}");
    ensure!(failed.is_empty(), "these steps failed: {}", failed.join(", "));
    Ok(())
}
