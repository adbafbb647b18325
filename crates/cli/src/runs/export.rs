use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use connect4_arena::Standings;

use super::explain;
use crate::{files, overwrite};

// The forms in which `tournament` and `report` give their table.
#[derive(clap::Args)]
pub struct Export {
    /// Print the table as one JSON object
    #[arg(long, help_heading = "Results")]
    json: bool,
    /// Also write the table to this file as CSV
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    csv: Option<PathBuf>,
    /// Also write one web page with a rating plot, the cross table and the forfeits
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    html: Option<PathBuf>,
    /// Hold a player at this rating, so that tables can be compared; may be repeated
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor, help_heading = "Results")]
    anchor: Vec<(String, f64)>,
}

/// A name may hold `=` itself.
fn anchor(text: &str) -> Result<(String, f64), &'static str> {
    let split = |(name, elo): (&str, &str)| Some((name.trim().into(), elo.trim().parse().ok()?));
    text.rsplit_once('=').and_then(split).ok_or("expected a player and its Elo, such as random=0")
}

impl Export {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.csv, &self.html].into_iter().flatten().map(PathBuf::as_path)
    }

    /// Refuses, before any work is done, files that cannot be written or that hold games.
    pub fn check(&self, results: Option<&Path>) -> Result<()> {
        overwrite::keep_apart(results.into_iter().chain(self.paths()))?;
        for path in self.paths().filter(|path| !files::is_windows_device(path)) {
            let (name, whole) = (path.display(), path::absolute(path)?);
            ensure!(!path.is_dir(), "{name} is a folder");
            ensure!(whole.parent().is_some_and(Path::is_dir), "{name}: there is no such folder");
            overwrite::spare_games(path)?;
            files::check_writable(path)?;
        }
        Ok(())
    }

    pub fn check_anchors(&self, players: &[&str]) -> Result<()> {
        Standings::check_anchors(players, &self.anchor).map_err(explain)
    }

    /// A failure of one form does not cost the others.
    pub fn show(&self, standings: &Standings) -> Result<()> {
        let standings = &standings.clone().anchored(&self.anchor).map_err(explain)?;
        let write = |path: &Option<PathBuf>, form: fn(&Standings) -> String| {
            path.iter().try_for_each(|path| files::write_whole(path, form(standings).as_bytes()))
        };
        let files = write(&self.csv, Standings::to_csv).and(write(&self.html, Standings::to_html));
        let text = if self.json { standings.to_json() + "\n" } else { standings.to_string() };
        let printed = io::stdout().write_all(text.as_bytes());
        files.and(printed.map_err(Into::into))
    }
}
