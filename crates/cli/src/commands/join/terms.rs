//! The game that a room or a tournament has settled, which the flags must not contradict.

use anyhow::Result;
use connect4_engine::{RuleNumbers, Rules, TimeControl};
use connect4_online::api::{Settings, State};

use super::Args;
use crate::exit;
use crate::options::Disagreement;

pub struct Terms {
    pub rules: Rules,
    pub clock: Option<TimeControl>,
    pub swap: Option<usize>,
}

impl Terms {
    pub fn of(settings: &Settings) -> Result<Self> {
        let Settings { columns, rows, connect, seats, swap, .. } = *settings;
        let rules = RuleNumbers { columns, rows, connect, seats }.checked()?;
        Ok(Self { rules, clock: settings.clock.as_deref().map(str::parse).transpose()?, swap })
    }

    pub fn of_room(state: &State) -> Result<Self> {
        let State { columns, rows, connect, swap, .. } = *state;
        let (seats, clock) = (state.players.len(), state.clock.clone());
        Self::of(&Settings { columns, rows, connect, seats, clock, swap })
    }

    /// A seat cannot be given back, so none is taken in another game than the flags ask for.
    pub fn check(&self, args: &Args, place: &str) -> Result<Rules> {
        let disagreement = (args.typed_rules.disagreement(self.rules))
            .or_else(|| Disagreement::of("clock", args.terms.clock, self.clock))
            .or_else(|| Disagreement::of("swap", args.terms.swap, self.swap));
        disagreement.map_or(Ok(self.rules), |Disagreement { typed, settled }| {
            Err(exit::usage(format!("{typed} contradicts the {place}, which has {settled}")))
        })
    }
}
