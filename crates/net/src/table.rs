//! What the search remembers of a position: the net's answer, and its own.

use connect4_machine::prefetch;

use super::shape::MAX_SIDE;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    None,
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    hash: u64,
    /// The net's value.
    pub guess: i16,
    /// How far each column's rank lies below the best.
    pub doubts: [u8; MAX_SIDE],
    pub value: i16,
    pub depth: u8,
    pub bound: Bound,
    pub best: u8,
    age: u8,
}

/// One cache line, with a place for the deepest search and one for the latest.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self { buckets: vec![Bucket::default(); bytes / size_of::<Bucket>()], age: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Lets the next search overwrite all that is stored so far.
    pub fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[cfg_attr(optimized, inline(always))]
    fn index(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets[self.index(hash)]);
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        self.buckets[self.index(hash)].0.iter().find(|entry| entry.hash == hash).copied()
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn put(&mut self, hash: u64, entry: Entry) {
        let (index, age) = (self.index(hash), self.age);
        let [deep, latest] = &mut self.buckets[index].0;
        let entry = Entry { hash, age, ..entry };
        if deep.hash == hash {
            *deep = entry;
        } else if deep.age != age || deep.depth <= entry.depth {
            *latest = std::mem::replace(deep, entry);
        } else {
            *latest = entry;
        }
    }
}

impl Entry {
    pub fn unsearched(guess: i32, doubts: [u8; MAX_SIDE], best: usize) -> Self {
        Self { guess: guess as i16, doubts, best: best as u8, ..Self::default() }
    }
}
