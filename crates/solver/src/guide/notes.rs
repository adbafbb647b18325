//! What rehearsals remember of a node. Each note is one word, so threads can share them.
//!
//! ```text
//! 63     44 43       33 32    23 22     15 14          0
//! |  check  |   odds   |  cost  |  grain  |  favourites |
//! ```
//!
//! Two nodes may be taken for one, which can only spoil the order of some moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use connect4_machine::{Pages, prefetch};

use super::forecast::{Forecast, MOST_COST, SURE};

const CHECK_SHIFT: u32 = 44;
/// The grain of a forecast that is the guide's own.
pub const UNREHEARSED: f32 = MOST_COST + 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub forecast: Forecast,
    /// The cost below which the rehearsal took the guide's word.
    pub grain: f32,
    /// The columns that the guide likes best, with repeats if fewer are worth a look.
    pub favourites: [u8; 3],
}

pub struct Notes(Pages);

impl Notes {
    pub fn new(bytes: usize) -> Self {
        Self(Pages::new(bytes / size_of::<AtomicU64>()))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The place for the node with this well-mixed `hash`. It is on its way into the cache.
    #[cfg_attr(optimized, inline(always))]
    pub fn place(&self, hash: u64) -> Place<'_> {
        let words = self.0.words();
        let word = &words[(((hash >> 32) * words.len() as u64) >> 32) as usize];
        prefetch(word);
        Place { word, check: (hash >> 12 | 1) << CHECK_SHIFT }
    }
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    word: &'a AtomicU64,
    check: u64,
}

impl Place<'_> {
    #[cfg_attr(optimized, inline(always))]
    pub fn read(self) -> Option<Note> {
        let word = self.word.load(Relaxed) ^ self.check;
        let field = |shift: u32, bits: u32| (word >> shift) as u16 % (1 << bits);
        (word >> CHECK_SHIFT == 0).then(|| Note {
            forecast: Forecast {
                odds: f32::from(field(33, 11)) / 64.0 - SURE,
                cost: f32::from(field(23, 10)) / 32.0,
            },
            grain: f32::from(field(15, 8)) / 8.0,
            favourites: [0, 5, 10].map(|shift| field(shift, 5) as u8),
        })
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn write(self, Note { forecast, grain, favourites }: Note) {
        let fixed = |number: f32, steps: f32| u64::from((number * steps + 0.5) as u16);
        let [first, second, third] = favourites.map(u64::from);
        let fields = fixed(forecast.odds + SURE, 64.0) << 33
            | fixed(forecast.cost, 32.0) << 23
            | fixed(grain, 8.0) << 15
            | third << 10
            | second << 5
            | first;
        self.word.store(self.check | fields, Relaxed);
    }
}

#[test]
fn a_note_comes_back_only_for_its_own_node() {
    let notes = Notes::new(8);
    for (odds, cost, grain) in
        [(-SURE, 0.0, 0.0), (SURE, MOST_COST, UNREHEARSED), (0.25, 7.5, 3.125)]
    {
        let note = Note { forecast: Forecast { odds, cost }, grain, favourites: [25, 0, 16] };
        notes.place(1 << 20).write(note);
        assert_eq!([1 << 20, 1 << 21].map(|hash| notes.place(hash).read()), [Some(note), None]);
    }
}
