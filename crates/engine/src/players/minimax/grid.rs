use super::evaluation::{lucky_rows, threat_worth};
use super::state::Discs;
use crate::board::DIRECTIONS;
use crate::{Board, Cell, Column, ColumnSet, Rules, Seat};

/// Discs on a board of any size.
#[derive(Clone)]
pub(super) struct GridDiscs {
    board: Board,
    rules: Rules,
    /// For each column and seat, the rows that were threats while they were empty.
    threats: [[u32; Rules::MAX_SEATS]; Rules::MAX_SIDE],
    /// The columns with anything in `threats`, so that the rest need no look.
    threatened: ColumnSet,
    lucky: [u32; Rules::MAX_SEATS],
}

#[derive(Clone)]
pub(super) struct Undo {
    /// A disc can make a threat at either end of its run, in each direction.
    made: [Option<Cell>; 2 * DIRECTIONS.len()],
    threatened: ColumnSet,
}

impl GridDiscs {
    pub fn new(rules: Rules) -> Self {
        Self {
            board: Board::new(rules.columns(), rules.rows()),
            rules,
            threats: [[0; _]; _],
            threatened: ColumnSet::EMPTY,
            lucky: core::array::from_fn(|index| lucky_rows(rules, Seat::at(index))),
        }
    }

    fn is_threat(&self, cell: Cell, direction: (isize, isize), seat: Seat) -> bool {
        cell.row() >= self.board.height(cell.column()) && {
            let (behind, ahead) = self.board.runs(cell, direction, seat);
            behind + 1 + ahead >= self.rules.connect()
        }
    }
}

impl Discs for GridDiscs {
    type Undo = Undo;

    fn place(&mut self, seat: Seat, column: Column, _: u32) -> Undo {
        let mut undo = Undo { made: [None; _], threatened: self.threatened };
        let Some(cell) = self.board.landing(column) else { return undo };
        self.board.place(cell, seat);
        for (direction, made) in DIRECTIONS.into_iter().zip(undo.made.chunks_mut(2)) {
            let (behind, ahead) = self.board.runs(cell, direction, seat);
            for (steps, made) in [-1 - behind as isize, 1 + ahead as isize].into_iter().zip(made) {
                let Some(end) = self.board.offset(cell, direction, steps) else { continue };
                let (index, row) = (end.column().index(), 1 << end.row());
                if self.threats[index][seat.index()] & row == 0
                    && self.is_threat(end, direction, seat)
                {
                    self.threats[index][seat.index()] |= row;
                    self.threatened.insert(end.column());
                    *made = Some(end);
                }
            }
        }
        undo
    }

    fn lift(&mut self, seat: Seat, column: Column, _: u32, undo: Undo) {
        self.board.lift(self.board.top(column));
        for cell in undo.made.into_iter().flatten() {
            self.threats[cell.column().index()][seat.index()] ^= 1 << cell.row();
        }
        self.threatened = undo.threatened;
    }

    fn winning_columns(&self, seat: Seat) -> ColumnSet {
        let wins = |&column: &Column| {
            self.threats[column.index()][seat.index()] >> self.board.height(column) & 1 == 1
        };
        self.threatened.iter().filter(wins).collect()
    }

    fn threat_worths(&self, seat: Seat) -> (i32, i32) {
        let mut worths = [0; 2];
        for column in self.threatened.iter() {
            let threats = &self.threats[column.index()][..self.rules.seats()];
            let empty = u32::MAX << self.board.height(column);
            let all = threats.iter().fold(0, |all, rows| all | rows) & empty;
            if all == 0 {
                continue;
            }
            for (index, (rows, lucky)) in threats.iter().zip(self.lucky).enumerate() {
                worths[usize::from(index != seat.index())] +=
                    threat_worth::<u64>((rows & all).into(), all.into(), lucky.into());
            }
        }
        worths.into()
    }
}
