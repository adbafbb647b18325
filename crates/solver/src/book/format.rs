//! The book file, as docs/book.md specifies it. It is searched in place, without being unpacked.

use connect4_rules::{Bounds, Rules};

use super::error::VERSION;
use super::{BookError, key};

const MAGIC: &[u8] = b"connect4-book\n";
pub const HEADER_BYTES: usize = MAGIC.len() + 9;
const CHECKSUM_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookHeader {
    pub rules: Rules,
    pub plies: usize,
    pub positions: usize,
    /// Whether a record has one score, as in version 1, in place of two bounds.
    pub is_exact: bool,
}

impl BookHeader {
    pub fn parse(bytes: &[u8]) -> Result<Self, BookError> {
        let fields = bytes.strip_prefix(MAGIC).ok_or(BookError::NotABook)?;
        let &[version, columns, rows, connect, plies, count @ ..]: &[u8; HEADER_BYTES
             - MAGIC.len()] = fields.first_chunk().ok_or(BookError::Damaged("it is cut short"))?;
        if !(1..=VERSION).contains(&version) {
            return Err(BookError::Version(version));
        }
        let rules = Rules::new(columns.into(), rows.into(), connect.into()).ok();
        let rules = rules.filter(|&rules| usize::from(plies) <= Self::max_plies(rules));
        let rules = rules.ok_or(BookError::Damaged("its rules are impossible"))?;
        let positions = u32::from_be_bytes(count) as usize;
        Ok(Self { rules, plies: plies.into(), positions, is_exact: version == 1 })
    }

    /// The depth at which keys would outgrow 128 bits.
    pub fn max_plies(rules: Rules) -> usize {
        (128 - key::bits(rules, 0)) / 2
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let Self { rules, plies, positions, is_exact } = self;
        let fields =
            [rules.columns(), rules.rows(), rules.connect(), plies].map(|field| field as u8);
        [MAGIC, &[if is_exact { 1 } else { VERSION }], &fields, &(positions as u32).to_be_bytes()]
            .concat()
    }

    fn key_bytes(self) -> usize {
        key::bits(self.rules, self.plies).div_ceil(8)
    }

    fn score_bytes(self) -> usize {
        if self.is_exact { 1 } else { 2 }
    }

    pub fn file_bytes(self) -> u64 {
        (HEADER_BYTES + CHECKSUM_BYTES) as u64
            + self.positions as u64 * (self.key_bytes() + self.score_bytes()) as u64
    }

    pub fn record(self, file: &[u8], index: usize) -> (u128, Bounds) {
        let width = self.key_bytes() + self.score_bytes();
        let (key, scores) =
            file[HEADER_BYTES + index * width..][..width].split_at(self.key_bytes());
        let [lower, upper] = [0, scores.len() - 1].map(|end| scores[end].cast_signed().into());
        (key.iter().fold(0, |key, &byte| key << 8 | u128::from(byte)), Bounds::new(lower, upper))
    }

    pub fn find(self, file: &[u8], key: u128) -> Option<Bounds> {
        let (mut start, mut end) = (0, self.positions);
        while start < end {
            let middle = start.midpoint(end);
            match self.record(file, middle) {
                (found, bounds) if found == key => return Some(bounds),
                (found, _) if found < key => start = middle + 1,
                _ => end = middle,
            }
        }
        None
    }
}

/// Checks a whole file.
pub fn check(file: &[u8]) -> Result<BookHeader, BookError> {
    let header = BookHeader::parse(file)?;
    if file.len() as u64 != header.file_bytes() {
        return Err(BookError::Damaged("its length is wrong"));
    }
    let (contents, checksum) = file.split_at(file.len() - CHECKSUM_BYTES);
    if crc32fast::hash(contents).to_be_bytes() != checksum {
        return Err(BookError::Damaged("its checksum is wrong"));
    }
    let mut records = (0..header.positions).map(|index| header.record(file, index).1);
    if records.any(|bounds| bounds.lower > bounds.upper) {
        return Err(BookError::Damaged("it contradicts itself"));
    }
    Ok(header)
}

pub fn write(rules: Rules, plies: usize, mut records: Vec<(u128, Bounds)>) -> Vec<u8> {
    records.sort_unstable_by_key(|&(key, _)| key);
    let is_exact = records.iter().all(|(_, bounds)| bounds.lower == bounds.upper);
    let header = BookHeader { rules, plies, positions: records.len(), is_exact };
    let mut file = header.to_bytes();
    for (key, Bounds { lower, upper }) in records {
        file.extend(&key.to_be_bytes()[size_of::<u128>() - header.key_bytes()..]);
        file.extend(&[lower as u8, upper as u8][..header.score_bytes()]);
    }
    file.extend(crc32fast::hash(&file).to_be_bytes());
    file
}
