//! Opening books: what is proved of the positions up to some number of plies.

mod built_in;
mod error;
pub mod format;
pub mod key;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use connect4_rules::{Bounds, Game, Rng, Rules, Score};
use format::BookHeader;

pub use error::{BookError, MAX_POSITIONS};

/// The scores of unfinished positions up to some number of plies, or bounds on them. Clones share
/// the data.
///
/// ```
/// use connect4_engine::{Game, solver::Book};
///
/// assert_eq!(Book::built_in().score(&Game::default()).map(|score| score.value()), Some(1));
/// ```
#[derive(Clone)]
pub struct Book {
    header: BookHeader,
    /// The whole file.
    bytes: Arc<Cow<'static, [u8]>>,
}

impl Book {
    /// The book for the standard rules that is part of the library.
    pub fn built_in() -> Self {
        Self::built_in_for(Rules::STANDARD).expect("the standard rules have a book")
    }

    /// The book for `rules` that is part of the library, if there is one.
    pub fn built_in_for(rules: Rules) -> Option<Self> {
        built_in::FILES.iter().find_map(|&bytes| {
            // A test checks the whole files, so that no run has to read all of one.
            let header = BookHeader::parse(bytes).ok().filter(|header| header.rules == rules)?;
            Some(Self { header, bytes: Arc::new(Cow::Borrowed(bytes)) })
        })
    }

    /// Reads and checks a book file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(format::HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        file.take(BookHeader::parse(&bytes)?.file_bytes()).read_to_end(&mut bytes)?;
        Self::from_bytes(bytes)
    }

    /// Checks the contents of a book file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        Ok(Self { header: format::check(&bytes)?, bytes: Arc::new(Cow::Owned(bytes)) })
    }

    /// The contents of the book's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The rules that the book is for.
    pub fn rules(&self) -> Rules {
        self.header.rules
    }

    /// The number of moves in the deepest positions.
    pub fn plies(&self) -> usize {
        self.header.plies
    }

    /// The number of positions, counting mirror images as one.
    pub fn positions(&self) -> usize {
        self.header.positions
    }

    /// The score for the side to move, if the book has it exactly.
    pub fn score(&self, game: &Game) -> Option<Score> {
        self.find(game)?.within(Bounds::ANY)
    }

    /// The scores that the book leaves possible for the side to move, if it has the position.
    pub fn scores(&self, game: &Game) -> Option<RangeInclusive<Score>> {
        self.find(game).map(Bounds::scores)
    }

    pub(crate) fn find(&self, game: &Game) -> Option<Bounds> {
        if game.ply() > self.plies() || game.rules() != self.rules() || game.is_over() {
            return None;
        }
        self.header.find(&self.bytes, key::key(game))
    }

    /// Up to `count` different positions of the book with their possible scores, picked by `seed`.
    pub fn sample(
        &self,
        count: usize,
        seed: u64,
    ) -> impl Iterator<Item = (Game, RangeInclusive<Score>)> {
        let mut indices: Vec<usize> = (0..self.positions()).collect();
        Rng::new(seed).shuffle(&mut indices);
        indices.into_iter().take(count).filter_map(|index| {
            let (key, bounds) = self.header.record(&self.bytes, index);
            Some((key::game(self.rules(), key)?, bounds.scores()))
        })
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.header.fmt(f)
    }
}
