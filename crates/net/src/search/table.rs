//! The entries of the positions that the search has met.
//!
//! Threads share the table without locks. An entry's first word is its hash mixed with the other
//! words, so one that two threads have each written a part of belongs to no position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use connect4_machine::{Pages, prefetch};

use super::entry::{Entry, WIDE};
use super::moves::Move;
use super::value::{Opinion, Value};

/// A hash of a position's key, which differs from one `salt` to the next. It is never 0.
#[cfg_attr(optimized, inline(always))]
pub fn hash(key: u128, salt: u64) -> u64 {
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    let low = fold(key as u64 ^ salt, 0x9e37_79b9_7f4a_7c15);
    fold(low ^ (key >> 64) as u64, 0xbf58_476d_1ce4_e5b9) | 1
}

/// The check, the other fields, and two moves to a word.
const fn words(moves: usize) -> usize {
    2 + moves / 2
}

/// ```text
/// 63      32 31   20 19    8 7   2 1          0
/// |  visits  | value | guess | age | is capped, is settled |
/// ```
#[cfg_attr(optimized, inline(always))]
fn pack<const MOVES: usize>(entry: &Entry<MOVES>, age: u8) -> u64 {
    let small = entry.opinion.value.0 << 20 | (entry.guess.0 & 0xfff) << 8;
    let flags = age << 2 | u8::from(entry.is_capped) << 1 | u8::from(entry.opinion.is_settled);
    u64::from(entry.visits.to_bits()) << 32 | u64::from(small.cast_unsigned()) | u64::from(flags)
}

#[cfg_attr(optimized, inline(always))]
fn unpack<const MOVES: usize>(fields: u64, moves: [Move; MOVES]) -> Entry<MOVES> {
    Entry {
        guess: Value((fields as i32) << 12 >> 20),
        opinion: Opinion { value: Value(fields as i32 >> 20), is_settled: fields & 1 == 1 },
        is_capped: fields & 2 == 2,
        visits: f32::from_bits((fields >> 32) as u32),
        moves,
    }
}

pub struct Table {
    pages: Pages,
    age: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self { pages: Pages::new(bytes / size_of::<AtomicU64>()), age: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.pages.words())
    }

    /// Makes all that is stored so far less worth keeping.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// Two places, of which a new entry takes the one that is less worth keeping.
    #[cfg_attr(optimized, inline(always))]
    fn bucket<const MOVES: usize>(&self, hash: u64) -> [&[AtomicU64]; 2] {
        let (all, size) = (self.pages.words(), words(MOVES));
        let index = (((hash >> 32) * (all.len() / (2 * size)) as u64) >> 32) as usize;
        all[index * 2 * size..][..2 * size].split_at(size).into()
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn prefetch<const MOVES: usize>(&self, hash: u64) {
        self.bucket::<MOVES>(hash).into_iter().for_each(|place| prefetch(&place[0]));
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn get<const MOVES: usize>(&self, hash: u64) -> Option<Entry<MOVES>> {
        let [first, second] = self.bucket::<MOVES>(hash);
        let place = std::hint::select_unpredictable(is_for(first, hash), first, second);
        let (mut copy, mut owner) = ([0; words(WIDE)], 0);
        for (word, stored) in copy.iter_mut().zip(place) {
            *word = stored.load(Relaxed);
        }
        copy[1..words(MOVES)].iter().for_each(|word| owner ^= word);
        let moves =
            std::array::from_fn(|index| Move((copy[2 + index / 2] >> (index % 2 * 32)) as u32));
        (copy[0] == check(hash, owner)).then(|| unpack(copy[1], moves))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn put<const MOVES: usize>(&self, hash: u64, entry: &Entry<MOVES>) {
        let [first, second] = self.bucket::<MOVES>(hash);
        let worth = |place: &[AtomicU64]| {
            let fields = place[1].load(Relaxed);
            // Each search since the entry's last visit counts as halving its visits twice.
            let searches = (self.age << 2).wrapping_sub(fields as u8 & !3) >> 2;
            let worth = (fields >> 32) as i64 - (i64::from(searches) << 24);
            std::hint::select_unpredictable(is_for(place, hash), i64::MIN, worth)
        };
        let place = std::hint::select_unpredictable(worth(first) <= worth(second), first, second);
        let mut mixed = pack(entry, self.age);
        place[1].store(mixed, Relaxed);
        for (stored, [low, high]) in place[2..].iter().zip(entry.moves.as_chunks().0) {
            let word = u64::from(high.0) << 32 | u64::from(low.0);
            stored.store(word, Relaxed);
            mixed ^= word;
        }
        place[0].store(check(hash, mixed), Relaxed);
    }
}

/// The hash, with the other words mixed into all but its lowest bits.
#[cfg_attr(optimized, inline(always))]
fn check(hash: u64, mixed: u64) -> u64 {
    hash ^ mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) & !u64::from(u16::MAX)
}

#[cfg_attr(optimized, inline(always))]
fn is_for(place: &[AtomicU64], hash: u64) -> bool {
    place[0].load(Relaxed) as u16 == hash as u16
}

#[test]
fn an_entry_comes_back_whole_and_only_for_its_own_position() {
    let table = Table::new(2 * words(WIDE) * size_of::<u64>());
    let entry = Entry::<WIDE> {
        guess: Value(-1920),
        opinion: Opinion::proved(-64),
        is_capped: true,
        visits: 1e9,
        moves: std::array::from_fn(|column| Move(u32::MAX - column as u32)),
    };
    let [own, other] = [1, 2].map(|key| hash(key, 0));
    table.put(own, &entry);
    assert_eq!(format!("{:?}", table.get::<WIDE>(own)), format!("{:?}", Some(entry)));
    assert!(table.get::<WIDE>(other).is_none());
    // As if another thread had written one word of its own entry.
    table.bucket::<WIDE>(own)[0][5].store(7, Relaxed);
    assert!(table.get::<WIDE>(own).is_none());
}
