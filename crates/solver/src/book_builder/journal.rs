//! The scores that a build has found so far, appended as each is found.
//!
//! After a header like the book's, each record is the position's index among the deepest ones, its
//! score, and a checksum of both. A torn or damaged record is just solved again.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use connect4_machine::exclusive;
use connect4_rules::Score;

use crate::book::BookError;
use crate::book::format::BookHeader;

const RECORD_BYTES: usize = 9;

pub struct Journal(File);

impl Journal {
    /// Opens or starts the journal of a build, and gives the scores in it by index.
    pub fn open(path: &Path, header: BookHeader) -> Result<(Self, Vec<Option<Score>>), BookError> {
        let file = exclusive::open(path, File::options().read(true).append(true).create(true))?;
        let mut file = file.ok_or(BookError::InUse)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let start = header.to_bytes();
        let mut scores = vec![None; header.positions];
        if let Some(missing) = start.strip_prefix(&bytes[..]) {
            file.write_all(missing)?;
            return Ok((Self(file), scores));
        }
        let (records, torn) = bytes
            .strip_prefix(&start[..])
            .ok_or(BookError::OtherBuild)?
            .as_chunks::<RECORD_BYTES>();
        if !torn.is_empty() {
            // Filled up, the torn record fails its checksum, and the next one starts in its place.
            file.write_all(&[0; RECORD_BYTES][torn.len()..])?;
        }
        for record @ &[a, b, c, d, score, ..] in records {
            let (index, score) =
                (u32::from_be_bytes([a, b, c, d]) as usize, Score::new((score as i8).into()));
            if *record == encode(index, score) && index < scores.len() {
                scores[index] = Some(score);
            }
        }
        Ok((Self(file), scores))
    }

    pub fn add(&mut self, index: usize, score: Score) -> Result<(), BookError> {
        Ok(self.0.write_all(&encode(index, score))?)
    }
}

fn encode(index: usize, score: Score) -> [u8; RECORD_BYTES] {
    let mut record = [0; RECORD_BYTES];
    record[..4].copy_from_slice(&(index as u32).to_be_bytes());
    record[4] = score.value() as u8;
    let checksum = crc32fast::hash(&record[..5]);
    record[5..].copy_from_slice(&checksum.to_be_bytes());
    record
}
