use arrayvec::ArrayVec;
use connect4_rules::position::Position;
use connect4_rules::{Column, ColumnSet};

use super::evaluation::WIN;
use super::history::History;
use super::state::{MAX_EXTENSION, MAX_PLY, SearchState};
use super::table::{Key, TableEntry};

pub(super) const INFINITY: i32 = WIN + 1;

pub(super) type Variation = ArrayVec<Column, 20>;

/// A position whose moves are being tried. Values are from the view of its mover.
#[derive(Clone)]
struct StackFrame {
    key: Key,
    /// 1 if the mover is the root, else -1: all opponents are one side.
    sign: i32,
    window: (i32, i32),
    best: i32,
    best_column: Column,
    /// The move being searched, or about to be.
    column: Column,
    untried: ColumnSet,
    failed: ColumnSet,
    line: Variation,
}

impl StackFrame {
    #[inline(always)]
    fn new(key: Key, sign: i32, window: (i32, i32), column: Column, mut moves: ColumnSet) -> Self {
        moves.remove(column);
        Self {
            key,
            sign,
            window,
            best: -INFINITY,
            best_column: column,
            column,
            untried: moves,
            failed: ColumnSet::EMPTY,
            line: Variation::new(),
        }
    }
}

/// Fail-soft alpha-beta below one move of the root, which can pause after any node.
#[derive(Clone)]
pub(super) struct Tree<P: Position> {
    position: SearchState<P>,
    frames: ArrayVec<StackFrame, MAX_PLY>,
    history: History,
    depth: u32,
    /// The best play from the position that was last left, if its value lay inside its window.
    line: Variation,
}

impl<P: Position> Tree<P> {
    pub fn new(position: SearchState<P>) -> Self {
        let history = History::new(&position);
        Self { position, frames: ArrayVec::new(), history, depth: 0, line: Variation::new() }
    }

    /// Values the root's move in `column`, unless `fuel` runs out first: then the same call goes on
    /// from there. A value up to `alpha` is only an upper bound.
    pub fn value(
        &mut self,
        table: &mut [TableEntry],
        column: Column,
        depth: u32,
        alpha: i32,
        fuel: &mut u32,
    ) -> Option<(i32, Variation)> {
        if self.frames.is_empty() {
            self.depth = depth;
            let window = (alpha, INFINITY);
            self.frames.push(StackFrame::new(Key::default(), 1, window, column, ColumnSet::EMPTY));
        }
        while *fuel > 0 {
            *fuel -= 1;
            if let Some(value) = self.descend(table).and_then(|value| self.ascend(table, value)) {
                return Some((value, self.line.take()));
            }
        }
        None
    }

    /// Plays the top frame's move. Gives the root's value there, or else opens a frame to find it.
    #[inline(always)]
    fn descend(&mut self, table: &[TableEntry]) -> Option<i32> {
        let ply = self.frames.len() as u32;
        let parent = self.frames.last()?;
        let (mover, cell) = (self.position.mover(), self.position.landing(parent.column));
        self.position.play(parent.column);
        self.line.clear();

        let sign = if self.position.is_roots_turn() { 1 } else { -1 };
        if self.position.mover_can_win() {
            return Some(sign * (WIN - (ply as i32 + 1)));
        }
        if self.position.open_columns().is_empty() {
            return Some(0);
        }
        let blocks = self.position.blocks();
        if ply >= self.depth && (blocks.is_empty() || ply >= self.depth + MAX_EXTENSION) {
            return Some(self.position.guess());
        }

        let (alpha, beta) = (parent.window.0.max(parent.best), parent.window.1);
        let window = if sign == parent.sign { (alpha, beta) } else { (-beta, -alpha) };
        let soonest_win = WIN - (ply as i32 + 2);
        if window.0 >= soonest_win {
            return Some(sign * soonest_win);
        }
        let key = parent.key.after(mover, cell);
        let entry = TableEntry::find(table, key);
        if let Some(value) = entry.and_then(|entry| entry.cutoff(self.depth, window)) {
            return Some(sign * value);
        }
        let moves = if blocks.is_empty() { self.position.open_columns() } else { blocks };
        let hint = entry.and_then(TableEntry::hint).filter(|&column| moves.contains(column));
        let column = hint.or_else(|| self.history.pick(&self.position, moves))?;
        self.frames.push(StackFrame::new(key, sign, window, column, moves));
        None
    }

    /// Takes moves back, from one worth `value` to the root, until a frame has another to try.
    /// If none has, gives the value of the whole tree.
    #[inline(always)]
    fn ascend(&mut self, table: &mut [TableEntry], mut value: i32) -> Option<i32> {
        loop {
            let ply = self.frames.len() as u32;
            let Some(frame) = self.frames.last_mut() else { return Some(value) };
            self.position.undo();
            let own = frame.sign * value;
            if own > frame.best {
                (frame.best, frame.best_column) = (own, frame.column);
                if frame.window.0 < own && own < frame.window.1 {
                    let line = [frame.column].into_iter().chain(self.line.iter().copied());
                    frame.line = line.take(self.line.capacity()).collect();
                }
            }
            if own >= frame.window.1 {
                self.history.reward(&self.position, frame.column, frame.failed);
            } else if let Some(next) = self.history.pick(&self.position, frame.untried) {
                frame.failed.insert(frame.column);
                frame.untried.remove(next);
                frame.column = next;
                return None;
            }
            // The root has tried one move only, and a forced block is quicker to redo than to keep.
            if 1 < ply && ply <= self.depth {
                let StackFrame { key, window, best, best_column, .. } = *frame;
                TableEntry::store(table, key, self.depth, window, best, best_column);
            }
            value = frame.sign * frame.best;
            self.line = frame.line.take();
            self.frames.pop();
        }
    }
}
