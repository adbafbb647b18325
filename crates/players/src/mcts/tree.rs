//! The nodes of a search, in one vector that never outgrows its cap.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Index, IndexMut, Range};

use connect4_rules::{Column, ColumnSet, Outcome, Rng, Rules};

pub(super) const ROOT: usize = 0;

/// A move, and what is known of it from the view of the player who makes it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The average result, from 0 to 1; the exact one once there is a proof.
    pub mean: f64,
    /// `1 / sqrt(visits)`, kept so that selection needs no division and no root for each child.
    pub spread: f32,
    pub visits: u32,
    first_child: u32,
    children: u8,
    /// The place of the child to try next.
    pub next: u8,
    pub column: Column,
    pub proof: Option<Outcome>,
}

impl Node {
    const fn new(column: Column) -> Self {
        // The mean puts a move that was never tried before all others.
        let mean = f32::MAX as f64;
        Self {
            mean,
            spread: 0.0,
            visits: 0,
            first_child: 0,
            children: 0,
            next: 0,
            column,
            proof: None,
        }
    }

    #[inline(always)]
    pub fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.children)
    }
}

#[derive(Clone)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    cap: usize,
}

impl Tree {
    pub fn new(bytes: usize) -> Self {
        #[cfg(feature = "std")]
        let bytes = connect4_machine::memory_limit::modest(bytes);
        let cap = (bytes / size_of::<Node>()).clamp(1 + Rules::MAX_SIDE, u32::MAX as usize);
        Self { nodes: Vec::new(), cap }
    }

    /// Leaves only a root whose children are `columns`.
    pub fn restart(&mut self, columns: ColumnSet, rng: &mut Rng) {
        self.nodes.clear();
        self.nodes.reserve_exact(1 + Rules::MAX_SIDE);
        self.nodes.push(Node { mean: 0.0, visits: 1, ..Node::new(Column::FIRST) });
        self.expand(ROOT, columns, rng);
    }

    /// Gives `parent` its children, in the random order in which they will first be tried.
    /// Says whether there was room.
    #[inline]
    pub fn expand(&mut self, parent: usize, columns: ColumnSet, rng: &mut Rng) -> bool {
        let first = self.nodes.len();
        let needed = first + columns.len();
        if needed > self.nodes.capacity() && !self.grow(needed) {
            return false;
        }
        self.nodes.extend(columns.iter().map(Node::new));
        let children = &mut self.nodes[first..];
        for last in 1..children.len() {
            let other = rng.below(last + 1);
            (children[last].column, children[other].column) =
                (children[other].column, children[last].column);
        }
        self.nodes[parent].first_child = first as u32;
        self.nodes[parent].children = (needed - first) as u8;
        true
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> bool {
        let wanted = needed.saturating_mul(2).min(self.cap);
        needed <= wanted && self.nodes.try_reserve_exact(wanted - self.nodes.len()).is_ok()
    }

    /// The child that `parent` tries next. Its siblings are fetched for the choice after that.
    #[inline(always)]
    pub fn descend(&self, parent: usize) -> usize {
        let parent = &self.nodes[parent];
        #[cfg(feature = "std")]
        if let family @ [first, .., last] = self.children(parent) {
            let between = [&family[family.len() / 3], &family[2 * family.len() / 3]];
            [first, last].into_iter().chain(between).for_each(connect4_machine::prefetch);
        }
        parent.children().start + usize::from(parent.next)
    }

    #[inline(always)]
    pub fn children(&self, parent: &Node) -> &[Node] {
        &self.nodes[parent.children()]
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    #[inline(always)]
    fn index(&self, index: usize) -> &Node {
        &self.nodes[index]
    }
}

impl IndexMut<usize> for Tree {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut Node {
        &mut self.nodes[index]
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
