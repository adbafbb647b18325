//! What can be asked of a search.

use connect4_rules::bitboard::Word;
use connect4_rules::{Node, Score};

use super::tree::{INFINITE, MAX_DEPTH, PLY, PROVED, Search};

/// The best move of a search, with the last depth that it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    pub column: usize,
    pub value: i32,
    pub depth: i32,
}

impl Found {
    /// For a proved win or loss, the slowest that it can be.
    pub fn score(&self) -> Option<Score> {
        let margin = self.value.abs() - PROVED;
        (margin >= 0).then(|| Score::new((margin * self.value.signum()) as i16))
    }
}

impl Search<'_> {
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Deepens until the budget ends, the result is proved, or `goes_on`, which is also told the
    /// nodes spent, declines. The mover must have a safe move, and no win in one.
    ///
    /// Only moves into `cells` are tried, so all others must be known to lose.
    pub fn deepen(
        &mut self,
        position: &Node<u128>,
        cells: u128,
        mut goes_on: impl FnMut(&Found, u64) -> bool,
    ) -> Found {
        let (safe, hash) = (position.safe, self.hash(position));
        let (moves, mut entry) = (safe & cells, self.entry(position, hash, safe));
        let column = self.ordered(position, &entry, moves).1[0].into();
        let mut found = Found { column, value: entry.guess.into(), depth: 0 };
        while found.depth < MAX_DEPTH && found.value.abs() < PROVED {
            let depth = found.depth + PLY;
            self.root_best = None;
            self.branch::<true>(position, moves, &mut entry, depth, -INFINITE, INFINITE);
            if self.stopped {
                // A loss is only proved once every move has been tried.
                if let Some((column, value)) = self.root_best.filter(|best| best.1 > -PROVED) {
                    found = Found { column, value, ..found };
                }
                break;
            }
            // The moves left out may lose more slowly, which would make the score wrong.
            if moves != safe && i32::from(entry.value) <= -PROVED {
                entry.value = -(PROVED + 1) as i16;
            }
            self.table.put(hash, entry);
            found = Found { column: entry.best.into(), value: entry.value.into(), depth };
            if !goes_on(&found, self.nodes) {
                break;
            }
        }
        found
    }

    /// The safe moves' columns, the likeliest best first, as far as is known without a search.
    pub fn order(&mut self, position: &Node<u128>) -> impl Iterator<Item = usize> + use<> {
        let moves = position.safe;
        let entry = self.entry(position, self.hash(position), moves);
        self.ordered(position, &entry, moves).1.into_iter().map(usize::from)
    }

    /// The play that the table expects from `position`, whose mover must have no win in one.
    pub fn line(&self, mut position: Node<u128>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let moves = position.safe;
            let cell = match moves.count() {
                0 => return None,
                1 => moves,
                _ => {
                    moves
                        & self
                            .shape
                            .cells_of(usize::from(self.table.get(self.hash(&position))?.best))
                }
            };
            position = position.play(self.shape, cell);
            (cell != 0).then(|| self.shape.index_of(cell))
        })
    }
}
