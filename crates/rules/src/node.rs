//! A position of two players as the solver and the net search it: the bitboard seen from the side
//! to move, with both sides' threats and the safe moves.
//!
//! Two things hold for every node below a root, and both searches lean on them: the mover cannot
//! win with this move, and only *safe* moves are tried, those after which the opponent cannot win
//! at once. The second keeps the first true for the children, so no search has to test for a line.
//!
//! With `empty` cells left, winning with this move scores `(empty + 1) / 2`, and losing to the
//! reply `-empty / 2`. Each further pair of moves takes one from either.

use crate::bitboard::{Geometry, Lines, Word, safe_moves};
use crate::{Bounds, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node<W> {
    pub mover: W,
    pub occupied: W,
    /// The empty cells that would give the mover a line.
    pub mover_threats: W,
    pub opponent_threats: W,
    /// The cells of the safe moves.
    pub safe: W,
    pub empty: i32,
}

impl<W: Word> Node<W> {
    /// The node for a game that is not over.
    pub fn of<G: Geometry<Word = W>>(geometry: G, game: &Game) -> Self {
        let (mut mover, mut occupied) = (W::ZERO, W::ZERO);
        for column in game.moves() {
            mover ^= occupied;
            occupied |= occupied.plus(geometry.cell(column.index() as u32, 0));
        }
        Self::new(geometry, mover, occupied)
    }

    /// The same, or the game's score if that is decided within two plies.
    pub fn root<G: Geometry<Word = W>>(geometry: G, game: &Game) -> Result<Self, i32> {
        let node = Self::of(geometry, game);
        if node.wins(geometry).any() {
            Err((node.empty + 1) / 2)
        } else if node.safe.any() {
            Ok(node)
        } else {
            Err(node.score_without_safe_move())
        }
    }

    pub fn new<G: Geometry<Word = W>>(geometry: G, mover: W, occupied: W) -> Self {
        let opponent_threats = geometry.threats(mover ^ occupied, occupied);
        Self {
            mover,
            occupied,
            mover_threats: geometry.threats(mover, occupied),
            opponent_threats,
            safe: safe_moves(geometry.playable(occupied), opponent_threats),
            empty: (geometry.cells() - occupied.count()) as i32,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn opponent(&self) -> W {
        self.mover ^ self.occupied
    }

    /// The cells in which the mover wins at once, which only a root can have.
    pub fn wins<G: Geometry<Word = W>>(&self, geometry: G) -> W {
        self.mover_threats & geometry.playable(self.occupied)
    }

    /// The position after the safe move `cell`.
    #[cfg_attr(optimized, inline(always))]
    pub fn play<G: Geometry<Word = W>>(&self, geometry: G, cell: W) -> Self {
        let occupied = self.occupied | cell;
        let threats = geometry.threats(self.mover | cell, occupied);
        self.child(cell, threats, safe_moves(geometry.playable(occupied), threats))
    }

    /// Like [`Self::play`], given the mover's threats and the safe replies after the move.
    #[cfg_attr(optimized, inline(always))]
    pub fn child(&self, cell: W, threats: W, replies: W) -> Self {
        Self {
            mover: self.opponent(),
            occupied: self.occupied | cell,
            mover_threats: self.opponent_threats & !cell,
            opponent_threats: threats,
            safe: replies,
            empty: self.empty - 1,
        }
    }

    /// A number that no other position has: in each column, the sum is a different number for
    /// every height and colouring, and it never carries into the next column.
    #[cfg_attr(optimized, inline(always))]
    pub fn key(&self) -> W {
        self.mover.plus(self.occupied)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn child_key(&self, cell: W) -> W {
        self.opponent().plus(self.occupied).plus(cell)
    }

    /// A loss to the reply, or a draw if the board is full.
    #[cfg_attr(optimized, inline(always))]
    pub fn score_without_safe_move(&self) -> i32 {
        -(self.empty >> 1)
    }

    /// The scores left to a node with a safe move: neither side wins before its second move.
    #[cfg_attr(optimized, inline(always))]
    pub fn range(&self) -> Bounds {
        Bounds::new(-((self.empty - 2).max(0) >> 1), (self.empty - 1) >> 1)
    }

    /// About how many plies it takes until one side is too late to decide the question of `beta`.
    /// This, not the number of empty cells, is the depth of the search below the node.
    #[cfg_attr(optimized, inline(always))]
    pub fn horizon(&self, beta: i32) -> i32 {
        self.empty + 1 - (2 * beta - 1).abs()
    }
}
