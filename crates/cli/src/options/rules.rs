use anyhow::Result;
use connect4_engine::{RuleNumbers, Rules};

use crate::exit;

// A doc comment here would replace the help of each command that flattens the group.
#[derive(Clone, Debug, clap::Args)]
pub struct RulesOptions {
    /// Rows of the board, 1 to 26
    #[arg(long, value_name = "N", default_value_t = 6, help_heading = "Rules")]
    rows: usize,
    /// Columns of the board, 1 to 26
    #[arg(long, value_name = "N", default_value_t = 7, help_heading = "Rules")]
    columns: usize,
    /// Discs in a winning line
    #[arg(long, value_name = "N", default_value_t = 4, help_heading = "Rules")]
    connect: usize,
    /// Players in a game, 2 to 9 [default: 2]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    seats: Option<usize>,
}

impl RulesOptions {
    /// The rules asked for, or a usage error.
    pub fn rules(&self) -> Result<Rules> {
        self.rules_seating(2)
    }

    /// The same, with this many seats unless `--seats` is given.
    pub fn rules_seating(&self, players: usize) -> Result<Rules> {
        let Self { rows, columns, connect, seats } = *self;
        RuleNumbers { rows, columns, connect, seats: seats.unwrap_or(players) }
            .checked()
            .map_err(exit::usage)
    }
}
