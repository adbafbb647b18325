//! Games that are stepped together. Each has a lane, in which one game follows another.

use connect4_rules::position::Position;
use connect4_rules::{Column, ColumnSet, Rules, with_empty_position};

use super::{Observations, place};

pub trait Lanes: Send + Sync {
    /// Puts the unfinished game of `moves` in a lane.
    fn set(&mut self, lane: usize, moves: &[Column]);
    fn moves(&self, lane: usize) -> &[Column];
    fn open_columns(&self, lane: usize) -> ColumnSet;
    /// Plays a column in each lane. Where that ends the game, the lane is emptied, and `ended` is
    /// told its index and the mover's reward. A full column loses.
    fn step(&mut self, columns: &[Column], ended: &mut dyn FnMut(usize, f32));
    fn observe(&self, seen: &mut Observations);
}

/// `size` empty boards.
pub fn lanes(rules: Rules, size: usize) -> Box<dyn Lanes> {
    with_empty_position!(rules, 2, |empty| Box::new(Batch {
        rules,
        positions: vec![Clone::clone(&empty); size],
        empty,
        plies: vec![0; size],
        moves: vec![Column::FIRST; size * rules.cells()],
        cells: vec![0; size * rules.cells()],
        masks: vec![true; size * rules.columns()],
    }))
}

/// About the memory that one lane takes.
pub fn lane_bytes(rules: Rules) -> usize {
    with_empty_position!(rules, 2, |empty| size_of_val(&empty))
        + 3 * rules.cells()
        + rules.columns()
}

struct Batch<P> {
    rules: Rules,
    empty: P,
    positions: Vec<P>,
    plies: Vec<u16>,
    moves: Vec<Column>,
    /// The observations, kept up move by move. The low byte of a cell is the mover's plane.
    cells: Vec<u16>,
    masks: Vec<bool>,
}

impl<P: Position> Batch<P> {
    fn clear(&mut self, lane: usize) {
        let (cells, columns) = (self.rules.cells(), self.rules.columns());
        self.positions[lane] = self.empty.clone();
        self.plies[lane] = 0;
        self.cells[lane * cells..][..cells].fill(0);
        self.masks[lane * columns..][..columns].fill(true);
    }

    /// Writes the disc into its cell as `mark`. Gives the mover's reward, if the move ends the game.
    #[inline(always)]
    fn play(&mut self, lane: usize, column: Column, mark: u16) -> Option<f32> {
        let (rules, position) = (self.rules, &mut self.positions[lane]);
        let (row, start) = (position.height(column), lane * rules.cells());
        if row == rules.rows() {
            return Some(-1.0);
        }
        self.cells[start + place(rules, column.index(), row)] = mark;
        self.masks[lane * rules.columns() + column.index()] = row + 1 < rules.rows();
        self.moves[start + usize::from(self.plies[lane])] = column;
        self.plies[lane] += 1;
        position.play(column);
        position.outcome().map(|outcome| f32::from(outcome.winner().is_some()))
    }
}

impl<P: Position> Lanes for Batch<P> {
    fn set(&mut self, lane: usize, moves: &[Column]) {
        self.clear(lane);
        for (ply, &column) in moves.iter().enumerate() {
            let is_movers = (moves.len() - ply).is_multiple_of(2);
            self.play(lane, column, if is_movers { 1 } else { 1 << 8 });
        }
    }

    fn moves(&self, lane: usize) -> &[Column] {
        &self.moves[lane * self.rules.cells()..][..self.plies[lane].into()]
    }

    fn open_columns(&self, lane: usize) -> ColumnSet {
        self.positions[lane].open_columns()
    }

    fn step(&mut self, columns: &[Column], ended: &mut dyn FnMut(usize, f32)) {
        for (lane, &column) in columns.iter().enumerate() {
            if let Some(reward) = self.play(lane, column, 1) {
                self.clear(lane);
                ended(lane, reward);
            }
        }
        // The turn passes in every lane, so one sweep changes all the points of view.
        self.cells.iter_mut().for_each(|cell| *cell = cell.swap_bytes());
    }

    fn observe(&self, seen: &mut Observations) {
        let planes = |cell: &u16| cell.to_le_bytes().map(u8::cast_signed);
        seen.planes.extend(self.cells.iter().flat_map(planes));
        seen.masks.extend_from_slice(&self.masks);
    }
}
