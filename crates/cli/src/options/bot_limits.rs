//! What outside bots are held to: time, memory and the sandbox.

use std::time::Duration;

use anyhow::{Result, anyhow};
use connect4_arena::Factory;
use connect4_arena::inner::Confinement;
use connect4_engine::spec::parse_duration;

use super::machine::parse_size;
use crate::{exit, output};

pub const HEADING: &str = "Outside bots";
/// Not even an empty Python program runs in less.
const LEAST_MEMORY: usize = 8 << 20;

#[derive(Clone, Debug, clap::Args)]
pub struct BotLimits {
    /// The time that an outside bot has for a move [default: 2s, or its course's time, or no limit but the clock if there is one]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = HEADING)]
    move_time: Option<Duration>,
    /// The time that an outside bot has to start, or to load for a game
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "30s", help_heading = HEADING)]
    startup_time: Duration,
    /// Keep outside bots from your files and the network, on Linux [default: on in `class` and `check` and for bot:PATH, else off]
    #[arg(long, value_name = "on|off", hide_possible_values = true, help_heading = HEADING)]
    sandbox: Option<Switch>,
    /// The memory that an outside bot may hold, such as 512MB, on Linux [default: 2GB in a sandbox]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = HEADING)]
    bot_memory: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Switch {
    On,
    Off,
}

impl BotLimits {
    /// Unless the flag decides, it turns the sandbox on, or says why the system has none.
    #[must_use]
    pub fn sandboxed_if_possible(self) -> Self {
        let usual = || match Confinement::new(true, None) {
            Ok(_) => Switch::On,
            Err(cause) => {
                output::note(format!(
                    "{cause}. The bot runs without one, so it may do things here that `class` would refuse"
                ));
                Switch::Off
            }
        };
        Self { sandbox: Some(self.sandbox.unwrap_or_else(usual)), ..self }
    }

    pub fn factory(&self, is_sandboxed_by_default: bool) -> Result<Factory> {
        if self.move_time == Some(Duration::ZERO) {
            return Err(exit::usage("--move-time must be more than zero"));
        }
        if self.bot_memory.is_some_and(|bytes| bytes < LEAST_MEMORY) {
            return Err(exit::usage("--bot-memory must be at least 8MB, and needs its unit"));
        }
        let factory = Factory::new()
            .with_startup_time(self.startup_time)
            .with_confinement(self.confinement(is_sandboxed_by_default)?)
            .with_preparer(connect4_class::preparer(|note| output::note(note)))
            .with_warnings(|message| output::warning(message));
        Ok(self.move_time.into_iter().fold(factory, Factory::with_move_time))
    }

    pub fn confinement(&self, is_sandboxed_by_default: bool) -> Result<Confinement> {
        let is_sandboxed = self.sandbox.map_or(is_sandboxed_by_default, |own| own == Switch::On);
        Confinement::new(is_sandboxed, self.bot_memory).map_err(|cause| match is_sandboxed {
            true => anyhow!("{cause}. With --sandbox off, the bots run with all your rights"),
            false => anyhow!(cause),
        })
    }
}
