//! Reads and builds the players that are named in text, as `[LABEL=]KIND[:OPTIONS]`.

mod build;
mod error;
mod kind;
mod options;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use build::BuildError;
pub use error::SpecError;
pub use kind::PlayerKind;
pub use options::parse_duration;

use error::Cause;

/// A player as text names it. It prints as text that parses to the same player.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerSpec {
    label: Option<String>,
    /// Without the label, as it was typed.
    typed: String,
    /// The same with any default filled in.
    text: String,
    kind: PlayerKind,
}

impl PlayerSpec {
    /// The Kaggle agent or MATLAB player at `path`, labelled with its file's name, if that ends
    /// with `.py` or `.m` in either case. The path need not be UTF-8, as a spec in text must.
    pub fn of_file(path: &Path) -> Option<Self> {
        let (name, kind) = match path.extension()?.to_ascii_lowercase().to_str()? {
            "py" => {
                ("kaggle", PlayerKind::Kaggle { path: path.into(), function: None, overage: None })
            }
            "m" => ("matlab", PlayerKind::Matlab { path: path.into(), difficulty: None }),
            _ => return None,
        };
        // A name in a code page is spelt out in bytes, which keeps it apart from any other.
        let bytes = path.file_name()?.as_encoded_bytes();
        let file_name =
            str::from_utf8(bytes).map_or_else(|_| bytes.escape_ascii().to_string(), Into::into);
        let cannot_be_in_label = |c: char| c.is_control() || ['=', ':', ','].contains(&c);
        let label = file_name.replace(cannot_be_in_label, "_").trim().to_owned();
        let text = format!("{name}:{}", path.display());
        Some(Self { label: Some(label), typed: text.clone(), text, kind })
    }

    /// The label, or else the spec as it was typed.
    pub fn name(&self) -> &str {
        self.label().unwrap_or(&self.typed)
    }

    /// The text before `=`, if there is any.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The kind of player, with its options.
    pub fn kind(&self) -> &PlayerKind {
        &self.kind
    }

    /// Whether a person makes the moves.
    pub fn is_person(&self) -> bool {
        matches!(self.kind, PlayerKind::Human | PlayerKind::Assisted)
    }

    /// Whether another program makes the moves.
    pub fn is_outside(&self) -> bool {
        use PlayerKind::*;
        // No wildcard: a server refuses outside programs by this, so a new kind must be placed.
        match self.kind {
            Exec { .. } | Ugi { .. } | Kaggle { .. } | Matlab { .. } | Bot { .. } => true,
            Human | Assisted | Random | Greedy | Perfect => false,
            NotSoGreedy { .. } | Minimax { .. } | Mcts { .. } | Net { .. } | Level { .. } => false,
        }
    }

    /// Gives the main option to an `mcts`, `not-so-greedy` or `matlab` player that sets none.
    /// For `mcts` it is a number of seconds, which a player with a number of simulations does not take.
    pub fn with_default_difficulty(self, difficulty: f64) -> Result<Self, SpecError> {
        let has_options = self.text.contains(':');
        let option = match self.kind {
            PlayerKind::Matlab { difficulty: None, .. } => ",difficulty=",
            PlayerKind::Mcts { time: None, simulations: None, .. } if has_options => ",time=",
            PlayerKind::Mcts { time: None, simulations: None, .. }
            | PlayerKind::NotSoGreedy { difficulty: None } => ":",
            _ => return Ok(self),
        };
        let text = format!("{}{option}{difficulty}", self.text);
        let mut kind = PlayerKind::parse(&text)?;
        // The text cannot spell a path that is not UTF-8.
        if let (PlayerKind::Matlab { path, .. }, PlayerKind::Matlab { path: own, .. }) =
            (&mut kind, self.kind)
        {
            *path = own;
        }
        Ok(Self { kind, text, ..self })
    }
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(spec: &str) -> Result<Self, SpecError> {
        let is_label = |text: &str| {
            ![":", ".py,", ".m,"].iter().any(|mark| text.to_lowercase().contains(mark))
        };
        let (label, text) = match spec.split_once('=').filter(|(label, _)| is_label(label)) {
            Some((label, text)) => (Some(label.trim()), text.trim()),
            None => (None, spec.trim()),
        };
        if label.is_some_and(|label| label.is_empty() || label.contains(char::is_control)) {
            return Err(Cause::Label.into());
        }
        let kind = PlayerKind::parse(text).map_err(|cause| match (cause, label) {
            (Cause::Kind { .. }, Some(label)) if kind::known_name(label).is_some() => {
                Cause::EqualsForColon(format!("{label}:{text}"))
            }
            (cause, _) => cause,
        })?;
        let text =
            text.strip_suffix(':').filter(|name| kind::known_name(name).is_some()).unwrap_or(text);
        Ok(Self { label: label.map(String::from), typed: text.into(), text: text.into(), kind })
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.label {
            Some(label) => f.pad(&format!("{label}={}", self.text)),
            None => f.pad(&self.text),
        }
    }
}
