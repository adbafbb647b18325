//! The games that an argument names.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use connect4_engine::notation::{self, Entry, Item, Parser};
use connect4_engine::record::{End, Reader, RecordError};
use connect4_engine::{Game, Outcome, Seat};

use crate::omissions::Omissions;
use crate::{output, remedy};

const LARGEST_PIPED: u64 = 256 << 20;

#[derive(Clone)]
pub struct Played {
    pub game: Game,
    /// The game's number in its file.
    pub number: Option<u64>,
    /// If not, the game is just one of those that reach a drawn board.
    pub has_move_order: bool,
    /// The number of moves that were given, and not chosen by the players.
    pub opening: usize,
    /// By seat; empty if unknown.
    pub players: Vec<String>,
    pub winner: Option<Seat>,
    /// How it ended, if the board does not tell.
    pub end: End,
    /// Why the game was forfeited.
    pub forfeit: Option<String>,
}

impl Played {
    fn of(entry: &Entry, number: Option<u64>) -> Result<Self> {
        let game = entry.game().map_err(|error| anyhow!(remedy::of_error(error)))?.clone();
        Ok(Self {
            number,
            has_move_order: entry.has_move_order(),
            opening: 0,
            players: Vec::new(),
            winner: game.outcome().and_then(Outcome::winner),
            end: End::Unfinished,
            forfeit: None,
            game,
        })
    }

    /// Refuses a drawn board, whose moves are made up.
    pub fn require_move_order(&self) -> Result<()> {
        ensure!(
            self.has_move_order,
            "a board does not tell the order of its moves: give the moves, or use `connect4 analyze`"
        );
        Ok(())
    }

    /// Whether the player of this name lost; none if it did not play.
    pub fn is_lost_by(&self, name: &str) -> Option<bool> {
        let seat = self.players.iter().position(|player| player == name)?;
        Some(self.winner.is_some_and(|winner| winner.index() != seat))
    }
}

/// Visits each game of `source`, or only the one numbered `wanted`. A line that is no position
/// goes to `omissions`, and without them is an error.
pub fn for_each_game(
    source: &str,
    parser: Parser,
    wanted: Option<u64>,
    omissions: Option<&Omissions>,
    mut visit: impl FnMut(&Played) -> Result<()>,
) -> Result<()> {
    let mut found = false;
    let mut offer = |number: Option<u64>, played: Result<Played>| {
        if wanted.is_some_and(|wanted| number.unwrap_or(1) != wanted) {
            return Ok(());
        }
        found = true;
        match omissions {
            Some(omissions) => omissions.sift(number, played)?.map_or(Ok(()), |it| visit(&it)),
            None => visit(&played?),
        }
    };
    let path = Path::new(source);
    let entry = parser.parse_entry(source);
    if source == "-" || path.is_file() || (path.exists() && entry.game().is_err()) {
        let name = if source == "-" { "standard input" } else { source };
        let mut file = rereadable(path).with_context(|| format!("cannot read {name}"))?;
        match Reader::new(file.try_clone()?) {
            Err(RecordError::UnknownFormat) => {
                file.rewind()?;
                read_positions(name, notation::Reader::of_file(parser, file), &mut offer)?;
            }
            reader => read_records(name, reader.with_context(|| name.to_owned())?, &mut offer)?,
        }
    } else {
        let is_word =
            |extension: &OsStr| extension.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic);
        if entry.game().is_err() && path.extension().is_some_and(is_word) {
            bail!("there is no file {source}");
        }
        offer(None, Played::of(&entry, None))?;
    }
    match wanted {
        _ if found => Ok(()),
        Some(number) => bail!("{source} has no game {number}"),
        None => bail!("{source} has no games"),
    }
}

/// The format shows only by reading, so what comes through a pipe is kept for a second try.
fn rereadable(path: &Path) -> Result<File> {
    let pipe: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if path.is_file() => return Ok(File::open(path)?),
        _ => Box::new(File::open(path)?),
    };
    let mut copy = tempfile::tempfile()?;
    let length = io::copy(&mut pipe.take(LARGEST_PIPED + 1), &mut copy)?;
    ensure!(length <= LARGEST_PIPED, "a pipe may give {} MiB: name a file", LARGEST_PIPED >> 20);
    copy.rewind()?;
    Ok(copy)
}

fn read_records(
    name: &str,
    mut reader: Reader,
    offer: &mut impl FnMut(Option<u64>, Result<Played>) -> Result<()>,
) -> Result<()> {
    for record in &mut reader {
        let record = record.with_context(|| name.to_owned())?;
        let cause =
            record.cause().and_then(|cause| cause.lines().next()).unwrap_or("no cause is recorded");
        let played = Played {
            game: record.game(),
            number: Some(record.number()),
            has_move_order: true,
            opening: record.opening().len(),
            players: record.players().to_vec(),
            winner: record.winner(),
            end: record.end(),
            forfeit: record.fault().map(|seat| format!("Player {seat} forfeited: {cause}")),
        };
        offer(played.number, Ok(played))?;
    }
    if let Some(line) = reader.torn_line() {
        output::warning(format_args!("{name}: line {line} is cut short, and is left out"));
    }
    Ok(())
}

fn read_positions(
    name: &str,
    reader: notation::Reader<File>,
    offer: &mut impl FnMut(Option<u64>, Result<Played>) -> Result<()>,
) -> Result<()> {
    let mut number = 0;
    for item in reader {
        match item.with_context(|| format!("cannot read {name}"))? {
            Item::Entry(entry) => {
                number += 1;
                let place = || format!("{name}: line {}", entry.line());
                offer(Some(number), Played::of(&entry, Some(number)).with_context(place))?;
            }
            Item::Note(note) => output::warning(remedy::of_note(&note)),
            _ => {}
        }
    }
    Ok(())
}
