use std::collections::BTreeMap;

use connect4_rules::Rules;

/// The first line of a games file: the rules, and how the games came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub(super) rules: Rules,
    pub(super) program: String,
    pub(super) players: Vec<String>,
    pub(super) settings: BTreeMap<String, String>,
    pub(super) code: Option<BTreeMap<String, String>>,
}

impl Header {
    /// A header that names this version of the program.
    pub fn new(rules: Rules) -> Self {
        let program = concat!("connect4 ", env!("CARGO_PKG_VERSION")).to_owned();
        Self { rules, program, players: Vec::new(), settings: BTreeMap::new(), code: None }
    }

    /// Lists the names of all who take part.
    #[must_use]
    pub fn with_players(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { players: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Records a setting of the run.
    #[must_use]
    pub fn with_setting(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.settings.insert(name.into(), value.to_string());
        self
    }

    /// Records a digest of each file that the players are made of.
    #[must_use]
    pub fn with_code(self, code: Option<BTreeMap<String, String>>) -> Self {
        Self { code, ..self }
    }

    /// The digest of each file that the players are made of, if the run recorded them.
    pub fn code(&self) -> Option<&BTreeMap<String, String>> {
        self.code.as_ref()
    }

    /// The rules of every game under this header.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The name and version of the program that wrote the file; empty if it did not say.
    pub fn program(&self) -> &str {
        &self.program
    }

    /// The names of all who take part; empty if the file does not list them.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// One setting of the run.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str)
    }

    /// The run's settings, in the order of their names.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
