//! Flags that contradict what a file or a room has settled already.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, FromArgMatches};
use connect4_engine::{RuleNumbers, Rules};

/// Both sides, written as flags.
pub struct Disagreement {
    pub typed: String,
    pub settled: String,
}

impl Disagreement {
    pub fn of<T: PartialEq + ToString>(
        flag: &str,
        typed: Option<T>,
        settled: Option<T>,
    ) -> Option<Self> {
        let typed = typed.filter(|typed| Some(typed) != settled.as_ref())?;
        let written = |value: T| format!("--{flag} {}", value.to_string());
        Some(Self {
            typed: written(typed),
            settled: settled.map_or(format!("no --{flag}"), written),
        })
    }
}

/// The flags of the rules that were typed, since a default contradicts nothing.
pub struct TypedRules([Option<usize>; 4]);

impl TypedRules {
    pub fn disagreement(&self, rules: Rules) -> Option<Disagreement> {
        let mut flags = RuleNumbers::from(rules).named().into_iter().zip(self.0);
        flags.find_map(|((flag, settled), typed)| Disagreement::of(flag, typed, Some(settled)))
    }
}

impl FromArgMatches for TypedRules {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_typed = |flag| matches.value_source(flag) == Some(ValueSource::CommandLine);
        let typed = |(flag, _)| matches.get_one(flag).copied().filter(|_| is_typed(flag));
        Ok(Self(RuleNumbers::from(Rules::STANDARD).named().map(typed)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

impl clap::Args for TypedRules {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
