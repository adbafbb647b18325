use std::path::PathBuf;
use std::time::Duration;

use super::error::{Cause, advice};
use super::options::{Options, parse_duration};
use crate::{Level, Minimax};

/// What a spec asks for. An option that it does not set is `None`.
///
/// Any kind may gain options, so match each with `{ .. }`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlayerKind {
    /// A person.
    #[non_exhaustive]
    Human,
    /// A person whose move is refused if it misses a win or a forced block.
    #[non_exhaustive]
    Assisted,
    /// [`Random`](crate::Random).
    #[non_exhaustive]
    Random,
    /// [`Greedy`](crate::Greedy).
    #[non_exhaustive]
    Greedy,
    /// [`NotSoGreedy`](crate::NotSoGreedy).
    #[non_exhaustive]
    NotSoGreedy {
        /// From 0 to 1.
        difficulty: Option<f64>,
    },
    /// [`Minimax`].
    #[non_exhaustive]
    Minimax {
        /// The plies to search.
        depth: Option<u32>,
        /// The time for a move.
        time: Option<Duration>,
        /// The share of searched moves that a random one replaces.
        randomness: Option<f64>,
    },
    /// [`Mcts`](crate::Mcts).
    #[non_exhaustive]
    Mcts {
        /// The time for a move.
        time: Option<Duration>,
        /// The simulations for a move.
        simulations: Option<u64>,
        /// The weight of exploration.
        exploration: Option<f64>,
        /// Whether proven results are backed up.
        proofs: Option<bool>,
    },
    /// [`Net`](crate::Net).
    #[non_exhaustive]
    Net {
        /// The time for a move.
        time: Option<Duration>,
        /// The positions to search for a move.
        nodes: Option<u64>,
        /// Whether it asks the solver and the book.
        solver: Option<bool>,
        /// The threads that it thinks with.
        threads: Option<usize>,
    },
    /// The solver.
    #[non_exhaustive]
    Perfect,
    /// A [`Level`] of the ladder.
    #[non_exhaustive]
    Level {
        /// From 1 to [`Level::MAX`].
        number: u8,
    },
    /// A program that speaks the line protocol.
    #[non_exhaustive]
    Exec {
        /// The command line, not yet split into words.
        command: String,
    },
    /// A UGI engine.
    #[non_exhaustive]
    Ugi {
        /// The command line, not yet split into words.
        command: String,
    },
    /// A Kaggle ConnectX agent.
    #[non_exhaustive]
    Kaggle {
        /// The Python file.
        path: PathBuf,
        /// The function to call, instead of the file's last.
        function: Option<String>,
        /// The time that the agent may use in a game beyond its time for each move.
        overage: Option<Duration>,
    },
    /// A MATLAB player function.
    #[non_exhaustive]
    Matlab {
        /// The function's file.
        path: PathBuf,
        /// The function's last argument.
        difficulty: Option<f64>,
    },
    /// A submission as a student hands it in, which is unpacked and built.
    #[non_exhaustive]
    Bot {
        /// Its folder, archive or file.
        path: PathBuf,
    },
}

const NAMES: [&str; 15] = [
    "human",
    "assisted",
    "random",
    "greedy",
    "not-so-greedy",
    "minimax",
    "mcts",
    "net",
    "perfect",
    "level",
    "exec",
    "ugi",
    "kaggle",
    "matlab",
    "bot",
];

fn normalised(name: &str) -> String {
    let name = name.trim().to_lowercase().replace('_', "-");
    name.strip_suffix("-player").unwrap_or(&name).into()
}

pub(super) fn known_name(name: &str) -> Option<&'static str> {
    let name = normalised(name);
    NAMES.into_iter().find(|known| *known == name)
}

impl PlayerKind {
    /// `text` is a spec without its label.
    pub(super) fn parse(text: &str) -> Result<Self, Cause> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let is_file = |extension| split_path(text, extension).0.to_lowercase().ends_with(extension);
        let is_on_drive = name.len() == 1 && rest.starts_with(['/', '\\']);
        match known_name(name) {
            Some(kind) => Self::with_options(kind, rest.trim()),
            None if is_file(".py") => Self::with_options("kaggle", text),
            None if is_file(".m") => Self::with_options("matlab", text),
            None if is_file(".ipynb") => Err(Cause::Kind {
                name: text.into(),
                advice: "a notebook needs bot: before it".into(),
            }),
            None if name.contains(['.', '/', '\\']) || is_on_drive => Err(Cause::Kind {
                name: text.into(),
                advice: "a bot is a .py or .m file, or a program after exec:, or a submission after bot:".into(),
            }),
            None => {
                Err(Cause::Kind { name: name.into(), advice: advice(&normalised(name), &NAMES) })
            }
        }
    }

    fn with_options(kind: &'static str, text: &str) -> Result<Self, Cause> {
        let options = |keys| Options::parse(kind, keys, text);
        let missing = |what, example| Cause::Missing { kind, what, example };
        let required = |text: &str, what, example| match text {
            "" => Err(missing(what, example)),
            _ => Ok(String::from(text)),
        };
        match kind {
            "human" => options(&[]).and(Ok(Self::Human)),
            "assisted" => options(&[]).and(Ok(Self::Assisted)),
            "random" => options(&[]).and(Ok(Self::Random)),
            "greedy" => options(&[]).and(Ok(Self::Greedy)),
            "perfect" => options(&[]).and(Ok(Self::Perfect)),
            "not-so-greedy" => Ok(Self::NotSoGreedy {
                difficulty: options(&["difficulty"])?.number("difficulty", 0.0..=1.0)?,
            }),
            "minimax" => {
                let options = options(&["depth", "time", "randomness"])?;
                Ok(Self::Minimax {
                    depth: options.number("depth", 1..=Minimax::MAX_DEPTH)?,
                    time: options.time(Cause::SecondsForMilliseconds)?,
                    randomness: options.number("randomness", 0.0..=1.0)?,
                })
            }
            "mcts" => {
                let options = options(&["time", "sims", "exploration", "proofs"])?;
                Ok(Self::Mcts {
                    time: options.time(Cause::SecondsForSimulations)?,
                    simulations: options.count("sims")?,
                    exploration: options.number("exploration", 0.0..=1000.0)?,
                    proofs: options.switch("proofs")?,
                })
            }
            "net" => {
                let options = options(&["time", "nodes", "solver", "threads"])?;
                Ok(Self::Net {
                    time: options.time(Cause::SecondsForNodes)?,
                    nodes: options.count("nodes")?,
                    solver: options.switch("solver")?,
                    threads: options.number("threads", 1..=64)?,
                })
            }
            "level" => {
                let number = options(&["level"])?.number("level", 1..=Level::MAX)?;
                Ok(Self::Level { number: number.ok_or(missing("a number", "3"))? })
            }
            "exec" => Ok(Self::Exec { command: required(text, "a command", "./bot")? }),
            "ugi" => Ok(Self::Ugi { command: required(text, "a command", "./engine")? }),
            "bot" => {
                Ok(Self::Bot { path: required(text, "a folder or a file", "mine.zip")?.into() })
            }
            "kaggle" => {
                let (path, options) = split_path(text, ".py");
                let options = Options::parse(kind, &["function", "overage"], options)?;
                let name = |text: &str| (!text.is_empty()).then(|| text.into());
                let time = |text: &str| parse_duration(text).ok();
                Ok(Self::Kaggle {
                    path: required(path, "a file", "agent.py")?.into(),
                    function: options.value("function", "a name", name)?,
                    overage: options.value("overage", "a time like 60s", time)?,
                })
            }
            _ => {
                let (path, options) = split_path(text, ".m");
                let options = Options::parse(kind, &["difficulty"], options)?;
                let finite = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
                Ok(Self::Matlab {
                    path: required(path, "a file", "my_player.m")?.into(),
                    difficulty: options.value("difficulty", "a number", finite)?,
                })
            }
        }
    }
}

/// A file's path, which may hold commas itself, and the options after it.
fn split_path<'t>(text: &'t str, extension: &str) -> (&'t str, &'t str) {
    let lowered = text.to_ascii_lowercase();
    if lowered.ends_with(extension) {
        return (text, "");
    }
    let comma = lowered.rfind(&format!("{extension},")).map(|start| start + extension.len());
    text.split_at(comma.or(text.find(',')).unwrap_or(text.len()))
}
