use std::num::NonZero;
use std::{env, thread};

use bytesize::ByteSize;
use connect4_engine::solver::{SolverError, SolverOptions};

use crate::{exit, output};

#[derive(Clone, Debug, clap::Args)]
pub struct MachineFlags {
    /// Threads to search with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(help_heading = "Solver")]
    threads: Option<u16>,
    /// Size of the table, such as 512MB or 2GB [default: 64MB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Solver")]
    memory: Option<usize>,
}

impl MachineFlags {
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn options(&self) -> SolverOptions {
        let options = SolverOptions::new().with_threads(self.threads());
        // The processor may lack what was asked for, so whoever asks is told what they get.
        if env::var_os("CONNECT4_CPU").is_some_and(|name| !name.is_empty()) {
            output::note(format!("the solver runs its {} code", options.instruction_set()));
        }
        self.memory.into_iter().fold(options, SolverOptions::with_memory)
    }

    /// The failure to make a solver, as a usage error if `--memory` is at fault.
    pub fn explain(error: SolverError) -> anyhow::Error {
        match error {
            SolverError::TooLittleMemory { .. } => {
                exit::usage(format!("{error}: give --memory a size such as 64MB"))
            }
            _ => error.into(),
        }
    }
}

/// Reads a size of memory, where MB and MiB both mean 2^20 bytes.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    let number = text.trim_end_matches(['b', 'B']).trim_end_matches(['i', 'I']);
    let unit = if number.ends_with(char::is_alphabetic) { "iB" } else { "B" };
    let size: ByteSize =
        format!("{number}{unit}").parse().or(Err("expected a size such as 64MB or 2GB"))?;
    size.as_u64().try_into().or(Err("this machine cannot address so much"))
}
