//! What the search remembers of a position: the net's answer, and its own.
//!
//! Threads share the table without locks. An entry's first word is its hash mixed with the other
//! words, so one that two threads have each written a part of belongs to no position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use connect4_machine::{Pages, prefetch};

use crate::lane::FEW;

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

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// The net's value.
    pub guess: i16,
    /// How far the rank of each of the first columns lies below the best.
    pub doubts: [u8; FEW],
    pub value: i16,
    pub depth: u8,
    /// Whether the true value is at least `value`, and whether it is at most that.
    pub is_floor: bool,
    pub is_cap: bool,
    pub best: u8,
}

type Words = [u64; 4];

impl Entry {
    #[cfg_attr(optimized, inline(always))]
    fn to_words(self, hash: u64, age: u8) -> Words {
        let ([a, b], [c, d]) = (self.guess.to_le_bytes(), self.value.to_le_bytes());
        let bounds = u8::from(self.is_floor) | u8::from(self.is_cap) << 1;
        let fields = u64::from_le_bytes([a, b, c, d, self.depth, bounds, self.best, age]);
        let doubts = u128::from_le_bytes(self.doubts);
        let (low, high) = (doubts as u64, (doubts >> 64) as u64);
        [hash ^ fields ^ low ^ high, fields, low, high]
    }

    /// With its age.
    #[cfg_attr(optimized, inline(always))]
    fn from_words([_, fields, low, high]: Words) -> (Self, u8) {
        let [a, b, c, d, depth, bounds, best, age] = fields.to_le_bytes();
        let entry = Self {
            guess: i16::from_le_bytes([a, b]),
            doubts: (u128::from(high) << 64 | u128::from(low)).to_le_bytes(),
            value: i16::from_le_bytes([c, d]),
            depth,
            is_floor: bounds & 1 != 0,
            is_cap: bounds & 2 != 0,
            best,
        };
        (entry, age)
    }
}

type Place = [AtomicU64; 4];

#[cfg_attr(optimized, inline(always))]
fn read(place: &Place) -> Words {
    place.each_ref().map(|word| word.load(Relaxed))
}

#[cfg_attr(optimized, inline(always))]
fn write(place: &Place, words: Words) {
    place.iter().zip(words).for_each(|(place, word)| place.store(word, Relaxed));
}

#[cfg_attr(optimized, inline(always))]
fn owner([check, fields, low, high]: Words) -> u64 {
    check ^ fields ^ low ^ high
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

    /// Lets the next search overwrite all that is stored so far.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// One cache line, with a place for the deepest search and one for the latest.
    #[cfg_attr(optimized, inline(always))]
    fn bucket(&self, hash: u64) -> &[Place; 2] {
        let buckets = self.pages.words().as_chunks().0.as_chunks().0;
        &buckets[(((hash >> 32) * buckets.len() as u64) >> 32) as usize]
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let own = self.bucket(hash).iter().map(read).find(|&words| owner(words) == hash);
        Some(Entry::from_words(own?).0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn put(&self, hash: u64, entry: Entry) {
        let [deep, latest] = self.bucket(hash);
        let (old, new) = (read(deep), entry.to_words(hash, self.age));
        let (Entry { depth, .. }, age) = Entry::from_words(old);
        if owner(old) == hash {
            write(deep, new);
        } else if age != self.age || depth <= entry.depth {
            write(latest, old);
            write(deep, new);
        } else {
            write(latest, new);
        }
    }
}
