//! The grid on which the coach tries moves, and the cells that it speaks of.

use connect4_engine::{Column, ColumnSet, Game, Rules, Seat};
use connect4_rules::DIRECTIONS;
use connect4_rules::position::{Grid, Position};

/// A place on the board, whether or not a disc could land there yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub column: Column,
    /// From 0 at the bottom.
    pub row: usize,
}

impl Square {
    /// The column and the row as people count them, from 1.
    pub fn numbers(self) -> [usize; 2] {
        [self.column.number(), self.row + 1]
    }

    pub(crate) fn above(self) -> Self {
        Self { row: self.row + 1, ..self }
    }
}

/// An empty cell that would complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub seat: Seat,
    pub square: Square,
    pub is_playable: bool,
}

/// The threats of both players, the first player's first. A game that is over has none, and
/// neither has one with more players.
pub fn threats(game: &Game) -> Vec<Threat> {
    let Some(grid) = TrialGrid::of_live(game) else { return Vec::new() };
    let threat = |seat, square: Square| Threat {
        seat,
        square,
        is_playable: grid.landing(square.column) == square,
    };
    let of_seat = |seat| grid.threats(seat).map(move |square| threat(seat, square));
    game.rules().all_seats().flat_map(of_seat).collect()
}

pub(crate) fn rival(seat: Seat) -> Seat {
    if seat == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
}

/// A position of two players, with the moves that led to it.
#[derive(Clone)]
pub(crate) struct TrialGrid {
    position: Grid<2>,
    moves: Vec<Column>,
    undos: Vec<<Grid<2> as Position>::Undo>,
}

impl TrialGrid {
    pub fn new(rules: Rules) -> Self {
        Self { position: Grid::new(rules), moves: Vec::new(), undos: Vec::new() }
    }

    /// The grid of a game of two that is not over.
    pub fn of_live(game: &Game) -> Option<Self> {
        (game.rules().seats() == 2 && !game.is_over()).then(|| {
            let position = Grid::new(game.rules()).after(game.moves());
            Self { position, moves: game.moves().to_vec(), undos: Vec::new() }
        })
    }

    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    pub fn mover(&self) -> Seat {
        self.position.to_move()
    }

    /// In a full column this is above the board.
    pub fn landing(&self, column: Column) -> Square {
        Square { column, row: self.position.height(column) }
    }

    /// The columns that are not full, from the centre.
    pub fn open_columns(&self) -> Vec<Column> {
        self.centre_first(self.position.open_columns())
    }

    /// The moves that leave the opponent no win at once, from the centre.
    pub fn safe_columns(&self) -> Vec<Column> {
        self.centre_first(self.position.safe_columns())
    }

    fn centre_first(&self, columns: ColumnSet) -> Vec<Column> {
        self.rules().columns_from_centre().filter(|&column| columns.contains(column)).collect()
    }

    pub fn is_threat(&self, seat: Seat, square: Square) -> bool {
        self.position.threats(seat, square.column) >> square.row & 1 == 1
    }

    pub fn threats(&self, seat: Seat) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&square| self.is_threat(seat, square))
    }

    /// The columns in which a disc of `seat` would win now.
    pub fn wins(&self, seat: Seat) -> ColumnSet {
        self.position.winning_columns(seat)
    }

    /// The cells of each possible line.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = Square> + Clone> {
        let rules = self.rules();
        self.squares().flat_map(move |start| {
            DIRECTIONS.into_iter().filter_map(move |(right, up)| {
                let square = move |step: usize| {
                    let column =
                        rules.all_columns().nth(start.column.index() + right as usize * step)?;
                    let row = start.row.checked_add_signed(up * step as isize)?;
                    (row < rules.rows()).then_some(Square { column, row })
                };
                square(rules.connect() - 1).map(|_| (0..rules.connect()).filter_map(square))
            })
        })
    }

    /// The mover's possible lines in which a disc in `column` would take part.
    pub fn possible_lines(&self, column: Column) -> Vec<Vec<Square>> {
        let is_free = |square| self.owner(square) != Some(rival(self.mover()));
        let lines = self.lines().filter(|line| {
            line.clone().any(|square| square == self.landing(column)) && line.clone().all(is_free)
        });
        lines.map(Iterator::collect).collect()
    }

    /// Every cell, in the order of [`Self::index`].
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let rules = self.rules();
        rules
            .all_columns()
            .flat_map(move |column| (0..rules.rows()).map(move |row| Square { column, row }))
    }

    pub fn index(&self, square: Square) -> usize {
        square.column.index() * self.rules().rows() + square.row
    }

    pub fn owner(&self, square: Square) -> Option<Seat> {
        self.position.board().disc(square.column, square.row)
    }

    /// Drops the mover's disc into an open column.
    pub fn play(&mut self, column: Column) {
        self.undos.push(self.position.play(column));
        self.moves.push(column);
    }

    /// Takes back a move of [`Self::play`].
    pub fn undo(&mut self) {
        if let Some(undo) = self.undos.pop() {
            self.position.undo(undo);
            self.moves.pop();
        }
    }

    /// What `look` finds after a move, which is then taken back.
    pub fn trying<T>(&mut self, column: Column, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(column);
        let found = look(self);
        self.undo();
        found
    }
}
