//! The players that the arguments name, one by one or by the folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use connect4_engine::spec::{PlayerKind, PlayerSpec};

use crate::output;

#[derive(Clone)]
pub enum Players {
    One(PlayerSpec),
    Folder(Folder),
}

#[derive(Clone)]
pub struct Folder {
    /// In the order of their names, each labelled with its file's name.
    bots: Vec<PlayerSpec>,
    /// What else is in the folder, and is not hidden.
    left_out: Vec<PathBuf>,
}

impl Players {
    pub fn parse(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(spec) => Ok(Self::One(spec)),
            Err(_) if Path::new(text).is_dir() => Folder::read(text).map(Self::Folder),
            Err(error) => Err(error.into()),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder(_))
    }
}

/// Everyone in the order named. A file that is named alone and in its folder too, as for a
/// gauntlet, plays once: in the first place, and under the name that it has in the folder.
pub fn field(arguments: &[Players]) -> Vec<PlayerSpec> {
    let mut field: Vec<PlayerSpec> = Vec::new();
    for argument in arguments {
        match argument {
            Players::One(spec) => field.push(spec.clone()),
            Players::Folder(Folder { bots, left_out }) => {
                tell_of(left_out);
                let named: Vec<_> = field.iter().map(plain_file).collect();
                for bot in bots {
                    let file = file_of(bot);
                    match named.iter().position(|own| own.is_some() && *own == file) {
                        Some(place) => field[place] = bot.clone(),
                        None => field.push(bot.clone()),
                    }
                }
            }
        }
    }
    field
}

fn plain_file(spec: &PlayerSpec) -> Option<PathBuf> {
    file_of(spec).filter(|_| spec.label().is_none() && Path::new(spec.name()).is_file())
}

fn file_of(spec: &PlayerSpec) -> Option<PathBuf> {
    match spec.kind() {
        PlayerKind::Kaggle { path, .. } | PlayerKind::Matlab { path, .. } => {
            path.canonicalize().ok()
        }
        _ => None,
    }
}

fn tell_of(left_out: &[PathBuf]) {
    if !left_out.is_empty() {
        let names: Vec<_> = left_out.iter().map(|path| path.display().to_string()).collect();
        output::note(format_args!(
            "left out, since a bot is a .py or .m file whose name does not start with _: {}",
            names.join(", ")
        ));
    }
}

impl Folder {
    fn read(folder: &str) -> Result<Self> {
        let (mut bots, mut left_out) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') || name == "__pycache__" {
                continue;
            }
            match PlayerSpec::of_file(&path).filter(|_| path.is_file() && !name.starts_with('_')) {
                Some(bot) => bots.push(bot),
                None => left_out.push(path),
            }
        }
        ensure!(!bots.is_empty(), "the folder has no .py or .m file");
        bots.sort_by_cached_key(PlayerSpec::to_string);
        left_out.sort();
        Ok(Self { bots, left_out })
    }
}
