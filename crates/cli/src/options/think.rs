use std::time::Duration;

use anyhow::Result;
use connect4_engine::{Rules, spec};

use super::SolverFlags;
use crate::exit;

#[derive(Clone, Debug, clap::Args)]
pub struct ThinkOption {
    /// Spend at most this long on a position, and estimate what is not proved by then
    #[arg(
        long,
        value_name = "TIME",
        value_parser = spec::parse_duration,
        conflicts_with = "timeout"
    )]
    think: Option<Duration>,
}

/// How much a command settles for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigour {
    Exact,
    Think(Duration),
    /// A person has asked about a large board, where proofs could take years, and set no time.
    Brisk,
}

impl ThinkOption {
    pub fn is_set(&self) -> bool {
        self.think.is_some()
    }

    /// Rules that `--think` cannot take are a usage error.
    pub fn rigour(&self, rules: Rules, solver: &SolverFlags, is_json: bool) -> Result<Rigour> {
        let Some(time) = self.think else {
            let is_brisk = !is_json && solver.timeout().is_none() && connect4_net::is_needed(rules);
            return Ok(if is_brisk { Rigour::Brisk } else { Rigour::Exact });
        };
        connect4_net::check_rules(rules).map_err(|error| {
            exit::usage(format!("--think cannot estimate here: {error}; --timeout limits a proof"))
        })?;
        Ok(Rigour::Think(time))
    }
}
