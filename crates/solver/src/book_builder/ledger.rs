//! What is known of a book's positions so far, and what follows from that.

use std::collections::HashMap;

use connect4_rules::{Bounds, Game, Rules};

use super::successors;
use crate::book::{Book, BookError, format, key};

/// By the positions' keys.
#[derive(Default)]
pub struct Ledger(HashMap<u128, Bounds>);

impl Ledger {
    pub fn add(&mut self, key: u128, bounds: Bounds) {
        self.0.entry(key).and_modify(|known| *known = known.and(bounds)).or_insert(bounds);
    }

    fn find(&self, game: &Game) -> Option<Bounds> {
        self.0.get(&key::key(game)).copied().filter(|_| !game.is_over())
    }

    /// A position is worth as much as its best move.
    pub fn back_up(&mut self, game: &Game) {
        let moves =
            successors(game).map(|next| -self.find(&next).unwrap_or(Bounds::possible(&next)));
        let best = moves.reduce(|best, next| {
            Bounds::new(best.lower.max(next.lower), best.upper.max(next.upper))
        });
        if let Some(best) = best.filter(|&best| says_something(best)) {
            self.add(key::key(game), best);
        }
    }

    /// No move is worth more than its position.
    pub fn hand_down(&mut self, game: &Game) {
        let Some(Bounds { upper, .. }) = self.find(game).filter(|known| known.upper <= 0) else {
            return;
        };
        for next in successors(game).filter(|next| !next.is_over()) {
            self.add(
                key::key(&next),
                Bounds::possible(&next).and(Bounds { lower: -upper, ..Bounds::ANY }),
            );
        }
    }

    pub fn into_book(mut self, rules: Rules, plies: usize) -> Result<Book, BookError> {
        self.0.retain(|_, &mut bounds| says_something(bounds));
        if self.0.is_empty() {
            return Err(BookError::NothingProved(plies));
        }
        Book::from_bytes(format::write(rules, plies, self.0.into_iter().collect()))
    }
}

/// Whether the bounds rule out a win for either side.
fn says_something(bounds: Bounds) -> bool {
    bounds.lower >= 0 || bounds.upper <= 0
}
