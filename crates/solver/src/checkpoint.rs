//! The costly proofs of one long solve, appended to a file as each is found.
//!
//! The file knows nothing of the tables, so a solve can go on with other memory, other threads or a
//! later version. It starts with the line `connect4-checkpoint VERSION COLUMNS ROWS CONNECT POSITION`.
//! Each record after that is a [`Proof`] with a checksum, and a torn or damaged one is passed over.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use connect4_machine::exclusive;
use connect4_notation::positions::{format_position, parse_position};
use connect4_rules::{Bounds, Game, Rules};

use super::search::Proof;
use super::{Solver, SolverError};

const MAGIC: &str = "connect4-checkpoint";
const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 1024;
const RECORD_BYTES: usize = 32;
/// What is written outlives the process at once, and a loss of power after this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(20);

/// Why a checkpoint cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file holds something else.
    #[error("this is not a checkpoint")]
    NotACheckpoint,
    /// A later version of this program wrote the file.
    #[error("the checkpoint has format version {0}, and this program reads version {VERSION}")]
    UnknownVersion(u32),
    /// The file was made for these other rules.
    #[error("the checkpoint is for other rules: {0}")]
    OtherRules(Rules),
    /// The file was made for this other position.
    #[error("the checkpoint is for another position: {0}")]
    OtherPosition(String),
    /// Another solve has the file open.
    #[error("another solve is using this checkpoint")]
    InUse,
    /// The solver does not take the game.
    #[error(transparent)]
    Solver(#[from] SolverError),
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The file in which a [`Solver`] keeps its costly proofs. See [`Solver::keep_checkpoint`].
#[derive(Clone, Debug)]
pub struct Checkpoint {
    journal: Arc<Mutex<Journal>>,
    restored: u64,
}

#[derive(Debug)]
struct Journal {
    /// It is closed at the first failure, since a part of a record would misplace all after it.
    file: Option<File>,
    synced: Instant,
    failure: Option<io::Error>,
}

impl Solver {
    /// Takes in what the file at `path` has proved about `game`, and adds to it from now on. A
    /// missing file is created. It is refused, and left as it is, if it was made for anything else.
    pub fn keep_checkpoint(
        &mut self,
        path: impl AsRef<Path>,
        game: &Game,
    ) -> Result<Checkpoint, CheckpointError> {
        self.check_game(game)?;
        let file =
            exclusive::open(path.as_ref(), File::options().read(true).append(true).create(true))?;
        let mut file = file.ok_or(CheckpointError::InUse)?;
        if !file.metadata()?.is_file() {
            return Err(CheckpointError::NotACheckpoint);
        }
        let mut restored = 0;
        let missing = read(BufReader::new(&file), game, |proof| {
            self.searcher.restore(proof);
            restored += 1;
        })?;
        file.write_all(&missing)?;
        let journal = Journal { file: Some(file), synced: Instant::now(), failure: None };
        let checkpoint = Checkpoint { journal: Arc::new(Mutex::new(journal)), restored };
        let writer = checkpoint.clone();
        self.searcher.record_with(Box::new(move |proof| writer.journal().add(proof)));
        Ok(checkpoint)
    }
}

impl Checkpoint {
    /// The number of proofs that the file held when it was opened.
    pub fn restored(&self) -> u64 {
        self.restored
    }

    /// Gives, once, the error that has ended the writing. The solve itself goes on.
    pub fn take_failure(&self) -> Option<io::Error> {
        self.journal().failure.take()
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Journal {
    fn add(&mut self, proof: Proof) {
        let Some(file) = &mut self.file else { return };
        let mut written = file.write_all(&encode(proof));
        if self.synced.elapsed() >= SYNC_INTERVAL {
            written = written.and_then(|()| file.sync_data());
            self.synced = Instant::now();
        }
        if let Err(error) = written {
            (self.file, self.failure) = (None, Some(error));
        }
    }
}

/// Hands over each proof in the file at `path`, whichever position of `rules` it was made for. A
/// solve may be adding to it meanwhile.
pub fn read_proofs(
    path: &Path,
    rules: Rules,
    take: impl FnMut(Proof),
) -> Result<(), CheckpointError> {
    let mut file = BufReader::new(File::open(path)?);
    parse_header(&first_line(&mut file)?, rules)?;
    Ok(read_records(file, rules, take).map(drop)?)
}

/// Hands over each proof, and gives the bytes that complete a torn header or record.
fn read(
    mut file: impl BufRead,
    game: &Game,
    restore: impl FnMut(Proof),
) -> Result<Vec<u8>, CheckpointError> {
    let line = first_line(&mut file)?;
    if !line.ends_with(b"\n") {
        let missing = header(game).as_bytes().strip_prefix(&line[..]).map(<[u8]>::to_vec);
        return missing.ok_or(CheckpointError::NotACheckpoint);
    }
    let saved = parse_header(&line, game.rules())?;
    if saved.board() != game.board() {
        return Err(CheckpointError::OtherPosition(format_position(&saved)));
    }
    Ok(vec![0; read_records(file, game.rules(), restore)?])
}

fn first_line(file: impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    file.take(LONGEST_HEADER).read_until(b'\n', &mut line).map(|_| line)
}

/// Gives the number of bytes that the last record lacks.
fn read_records(
    mut file: impl BufRead,
    rules: Rules,
    mut take: impl FnMut(Proof),
) -> io::Result<usize> {
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        file.by_ref().take(RECORD_BYTES as u64).read_to_end(&mut bytes)?;
        let Ok(record) = bytes[..].try_into() else {
            return Ok((RECORD_BYTES - bytes.len()) % RECORD_BYTES);
        };
        decode(record, rules).into_iter().for_each(&mut take);
    }
}

fn header(game: &Game) -> String {
    let rules = game.rules();
    let (columns, rows, connect) = (rules.columns(), rules.rows(), rules.connect());
    format!("{MAGIC} {VERSION} {columns} {rows} {connect} {}\n", format_position(game))
}

/// The position that a checkpoint for `rules` was made for.
fn parse_header(line: &[u8], rules: Rules) -> Result<Game, CheckpointError> {
    let line = String::from_utf8_lossy(line);
    let words: Vec<&str> = line.split_whitespace().collect();
    let [MAGIC, version, rest @ ..] = &words[..] else {
        return Err(CheckpointError::NotACheckpoint);
    };
    match version.parse().map_err(|_| CheckpointError::NotACheckpoint)? {
        VERSION => {}
        other => return Err(CheckpointError::UnknownVersion(other)),
    }
    let saved = || {
        let [columns, rows, connect, position] = rest else { return None };
        let rules = Rules::new(columns.parse().ok()?, rows.parse().ok()?, connect.parse().ok()?);
        parse_position(position, rules.ok()?).ok()
    };
    match saved().ok_or(CheckpointError::NotACheckpoint)? {
        saved if saved.rules() == rules => Ok(saved),
        saved => Err(CheckpointError::OtherRules(saved.rules())),
    }
}

/// The key, the nodes, a byte for each of the other fields, and the CRC-32 of all that.
fn encode(Proof { key, empty, bounds, nodes, is_root }: Proof) -> Vec<u8> {
    let small = [empty as u8, bounds.lower as u8, bounds.upper as u8, is_root.into()];
    let fields = [&key.to_le_bytes()[..], &nodes.to_le_bytes(), &small].concat();
    [&fields[..], &crc32fast::hash(&fields).to_le_bytes()].concat()
}

fn decode(record: &[u8; RECORD_BYTES], rules: Rules) -> Option<Proof> {
    let (key, rest) = record.split_first_chunk()?;
    let (nodes, rest) = rest.split_first_chunk()?;
    let &[empty, lower, upper, is_root] = rest.first_chunk()?;
    let proof = Proof {
        key: u128::from_le_bytes(*key),
        empty: empty.into(),
        bounds: Bounds::new((lower as i8).into(), (upper as i8).into()),
        nodes: u64::from_le_bytes(*nodes),
        is_root: is_root == 1,
    };
    let Bounds { lower, upper } = proof.bounds;
    let is_possible = usize::from(empty) <= rules.cells()
        && lower <= upper.min(proof.empty / 2)
        && upper >= -proof.empty / 2;
    (is_possible && encode(proof) == record).then_some(proof)
}
