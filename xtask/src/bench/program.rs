//! The `connect4` command, as the benchmarks of playing strength drive it.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub columns: usize,
    pub rows: usize,
}

impl Board {
    pub const fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows }
    }

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    pub fn flags(self) -> [String; 2] {
        [format!("--columns={}", self.columns), format!("--rows={}", self.rows)]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.columns, self.rows))
    }
}

impl std::str::FromStr for Board {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (columns, rows) = text.split_once('x').context("write columns x rows, as in 8x7")?;
        Ok(Self::new(columns.parse()?, rows.parse()?))
    }
}

/// A match, from the first player's view.
pub struct Score {
    pub wins: f64,
    pub draws: f64,
    pub losses: f64,
    pub elo: f64,
    /// Not a number if every pair of games ended alike.
    pub error: f64,
}

impl Score {
    pub const HEADINGS: &str = "Wins | Draws | Losses | Elo, with its 95% error";
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, elo, error } = self;
        write!(f, "{wins} | {draws} | {losses} | ")?;
        if error.is_nan() { write!(f, "{elo:.0}") } else { write!(f, "{elo:.0} ± {error:.0}") }
    }
}

pub struct PlayedGame {
    /// Columns from 1.
    pub moves: Vec<usize>,
    /// From 0 for the first player's loss to 1 for a win.
    pub result: f64,
}

impl PlayedGame {
    pub fn position(&self, ply: usize) -> String {
        let moves: Vec<_> = self.moves[..ply].iter().map(usize::to_string).collect();
        moves.join(",")
    }
}

pub struct Program<'a> {
    pub shell: &'a Shell,
    pub binary: PathBuf,
    pub seed: u64,
}

impl Program<'_> {
    pub fn command(&self, name: &str, board: Board) -> Cmd<'_> {
        let binary = &self.binary;
        cmd!(self.shell, "{binary} {name} --json").args(board.flags()).quiet()
    }

    /// The answer of `command` to each position. One that it cannot answer has an `error`.
    pub fn answers(&self, command: Cmd<'_>, positions: &[String]) -> Result<Vec<Value>> {
        let command = command.args(["--file", "-"]).stdin(positions.join("\n"));
        let output = command.ignore_status().output()?;
        let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let answers: Vec<Value> = answers.collect::<Result<_, _>>()?;
        ensure!(answers.len() == positions.len(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(answers)
    }

    fn tournament(&self, board: Board, players: [&str; 2], games: u64) -> Cmd<'_> {
        let counts = [format!("--games={games}"), format!("--seed={}", self.seed)];
        self.command("tournament", board).args(players).args(counts)
    }

    /// Fails if a game is forfeited, which would flatter the other side.
    pub fn duel(
        &self,
        board: Board,
        players: [&str; 2],
        games: u64,
        flags: &[&str],
    ) -> Result<Score> {
        let report: Value = self.tournament(board, players, games).args(flags).read()?.parse()?;
        let forfeits = &report["first_forfeits"];
        ensure!(forfeits.as_array().is_some_and(Vec::is_empty), "games were forfeited: {forfeits}");
        let pairing = &report["pairings"][0];
        let is_first =
            |name: &str| players[0] == name || players[0].starts_with(&format!("{name}="));
        let first = pairing["players"][0].as_str();
        ensure!(first.is_some_and(is_first), "the report is not from the first's view");
        Ok(Score {
            wins: number(pairing, "wins")?,
            draws: number(pairing, "draws")?,
            losses: number(pairing, "losses")?,
            elo: number(pairing, "elo")?,
            error: number(pairing, "elo_error").unwrap_or(f64::NAN),
        })
    }

    /// Games from random openings, in the order of their numbers.
    pub fn games(&self, board: Board, players: [&str; 2], games: u64) -> Result<Vec<PlayedGame>> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("games.jsonl");
        let tournament = self.tournament(board, players, games);
        tournament.args(["--openings=random", "--out"]).arg(&file).ignore_stderr().read()?;
        let lines = self.shell.read_file(file)?;
        let mut records =
            lines.lines().skip(1).map(str::parse).collect::<Result<Vec<Value>, _>>()?;
        records.sort_by_key(|record| record["game"].as_u64());
        let rules = connect4_engine::Rules::new(board.columns, board.rows, 4)?;
        let game = |record: &Value| {
            let moves = record["moves"].as_str().context("a game has no moves")?;
            let game = connect4_engine::notation::parse_position(moves, rules)?;
            Ok(PlayedGame {
                moves: game.moves().iter().map(|column| column.number()).collect(),
                result: record["winner"].as_f64().map_or(0.5, |seat| 2.0 - seat),
            })
        };
        records.iter().map(game).collect()
    }
}

pub fn number(object: &Value, key: &str) -> Result<f64> {
    object[key].as_f64().ok_or_else(|| anyhow!("there is no {key} in {object}"))
}
