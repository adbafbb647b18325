/// Why a text names no player. It prints the cause, with a suggestion where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SpecError(Cause);

impl From<Cause> for SpecError {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("there is no player {name:?}; {advice}")]
    Kind { name: String, advice: String },
    #[error("{kind} has no option {key:?}; {advice}")]
    Key { kind: &'static str, key: String, advice: String },
    #[error("{0} takes no options")]
    NoOptions(&'static str),
    #[error("the option {0} is set twice")]
    Repeated(&'static str),
    #[error("{key} must be {expected}, not {value:?}")]
    Value { key: &'static str, expected: String, value: String },
    #[error(
        "{0} seconds a move is very long: write sims={0} for simulations, or {0}s if you mean it"
    )]
    SecondsForSimulations(String),
    #[error(
        "{0} seconds a move is very long: write {0}ms for milliseconds, or {0}s if you mean it"
    )]
    SecondsForMilliseconds(String),
    #[error(
        "{0} seconds a move is very long: write nodes={0} for positions, or {0}s if you mean it"
    )]
    SecondsForNodes(String),
    #[error("{kind} needs {what}, as in {kind}:{example}")]
    Missing { kind: &'static str, what: &'static str, example: &'static str },
    #[error("options follow a colon, as in {0}")]
    EqualsForColon(String),
    #[error("the label before \"=\" must be a printable name")]
    Label,
}

/// Names the choice that `typed` is a slip for, or else all of them.
pub(super) fn advice(typed: &str, choices: &[&str]) -> String {
    let likeness = |choice: &str| strsim::jaro_winkler(typed, choice);
    let closest = choices.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match closest.filter(|choice| likeness(choice) > 0.8) {
        Some(choice) => format!("did you mean {choice:?}?"),
        None => format!("choose from {}", choices.join(", ")),
    }
}
