//! The book file, as docs/book.md specifies it. It is searched in place, without being unpacked.

use connect4_rules::{Rules, Score};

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
}

impl BookHeader {
    pub fn parse(bytes: &[u8]) -> Result<Self, BookError> {
        let fields = bytes.strip_prefix(MAGIC).ok_or(BookError::NotABook)?;
        let &[version, columns, rows, connect, plies, count @ ..]: &[u8; HEADER_BYTES
             - MAGIC.len()] = fields.first_chunk().ok_or(BookError::Damaged("it is cut short"))?;
        if version != VERSION {
            return Err(BookError::Version(version));
        }
        let rules = Rules::new(columns.into(), rows.into(), connect.into()).ok();
        let rules = rules.filter(|&rules| usize::from(plies) <= Self::max_plies(rules));
        let rules = rules.ok_or(BookError::Damaged("its rules are impossible"))?;
        Ok(Self { rules, plies: plies.into(), positions: u32::from_be_bytes(count) as usize })
    }

    /// The depth at which keys would outgrow 128 bits.
    pub fn max_plies(rules: Rules) -> usize {
        (128 - key::bits(rules, 0)) / 2
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let Self { rules, plies, positions } = self;
        let fields =
            [rules.columns(), rules.rows(), rules.connect(), plies].map(|field| field as u8);
        [MAGIC, &[VERSION], &fields, &(positions as u32).to_be_bytes()].concat()
    }

    fn key_bytes(self) -> usize {
        key::bits(self.rules, self.plies).div_ceil(8)
    }

    pub fn file_bytes(self) -> u64 {
        (HEADER_BYTES + CHECKSUM_BYTES) as u64
            + self.positions as u64 * (self.key_bytes() as u64 + 1)
    }

    pub fn record(self, file: &[u8], index: usize) -> (u128, Score) {
        let width = self.key_bytes();
        let record = &file[HEADER_BYTES + index * (width + 1)..];
        let key = record[..width].iter().fold(0, |key, &byte| key << 8 | u128::from(byte));
        (key, Score::new((record[width] as i8).into()))
    }

    pub fn find(self, file: &[u8], key: u128) -> Option<Score> {
        let (mut start, mut end) = (0, self.positions);
        while start < end {
            let middle = start.midpoint(end);
            match self.record(file, middle) {
                (found, score) if found == key => return Some(score),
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
    Ok(header)
}

pub fn write(rules: Rules, plies: usize, mut records: Vec<(u128, Score)>) -> Vec<u8> {
    records.sort_unstable();
    let header = BookHeader { rules, plies, positions: records.len() };
    let mut file = header.to_bytes();
    for (key, score) in records {
        file.extend(&key.to_be_bytes()[size_of::<u128>() - header.key_bytes()..]);
        file.push(score.value() as u8);
    }
    file.extend(crc32fast::hash(&file).to_be_bytes());
    file
}
