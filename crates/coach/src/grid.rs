//! A board of any size for two players, which keeps count of its winning cells as it is played.

use connect4_engine::{Column, ColumnSet, Game, Rules, Seat};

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
    let Some(grid) = Grid::of_live(game) else { return Vec::new() };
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

/// A row of cells as long as a winning line.
#[derive(Clone)]
struct Window {
    cells: Vec<usize>,
    discs: [usize; 2],
    /// The sum of the empty cells, which names the last one.
    empty: usize,
}

#[derive(Clone)]
pub(crate) struct Grid {
    rules: Rules,
    moves: Vec<Column>,
    heights: Vec<usize>,
    owners: Vec<Option<Seat>>,
    windows: Vec<Window>,
    /// For each cell, the windows that hold it.
    through: Vec<Vec<usize>>,
    /// For each seat and cell, how many lines it would complete.
    completions: [Vec<i8>; 2],
}

impl Grid {
    pub fn new(rules: Rules) -> Self {
        let mut grid = Self {
            rules,
            moves: Vec::new(),
            heights: vec![0; rules.columns()],
            owners: vec![None; rules.cells()],
            windows: Vec::new(),
            through: vec![Vec::new(); rules.cells()],
            completions: [vec![0; rules.cells()], vec![0; rules.cells()]],
        };
        for cells in windows(rules) {
            let window = grid.windows.len();
            cells.iter().for_each(|&cell| grid.through[cell].push(window));
            grid.windows.push(Window { empty: cells.iter().sum(), cells, discs: [0; 2] });
            grid.count_completion(window, 1);
        }
        grid
    }

    pub fn after(rules: Rules, moves: &[Column]) -> Self {
        let mut grid = Self::new(rules);
        moves.iter().for_each(|&column| grid.play(column));
        grid
    }

    /// The grid of a game of two that is not over.
    pub fn of_live(game: &Game) -> Option<Self> {
        (game.rules().seats() == 2 && !game.is_over())
            .then(|| Self::after(game.rules(), game.moves()))
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn moves(&self) -> &[Column] {
        &self.moves
    }

    pub fn mover(&self) -> Seat {
        if self.moves.len().is_multiple_of(2) { Seat::FIRST } else { Seat::SECOND }
    }

    /// In a full column this is above the board.
    pub fn landing(&self, column: Column) -> Square {
        Square { column, row: self.heights[column.index()] }
    }

    /// The columns that are not full, from the centre.
    pub fn open_columns(&self) -> Vec<Column> {
        let is_open = |column: &Column| self.heights[column.index()] < self.rules.rows();
        self.rules.columns_from_centre().filter(is_open).collect()
    }

    pub fn is_threat(&self, seat: Seat, square: Square) -> bool {
        square.row < self.rules.rows() && self.completions[seat.index()][self.index(square)] > 0
    }

    pub fn threats(&self, seat: Seat) -> impl Iterator<Item = Square> {
        let rows = 0..self.rules.rows();
        let of_column = move |column| rows.clone().map(move |row| Square { column, row });
        self.rules.all_columns().flat_map(of_column).filter(move |&at| self.is_threat(seat, at))
    }

    /// The columns in which a disc of `seat` would win now.
    pub fn wins(&self, seat: Seat) -> ColumnSet {
        self.rules.all_columns().filter(|&each| self.is_threat(seat, self.landing(each))).collect()
    }

    /// The moves that leave the opponent no win at once, from the centre.
    pub fn safe_columns(&self) -> Vec<Column> {
        let opponent = rival(self.mover());
        let (open, mut columns) = (self.wins(opponent), self.open_columns());
        columns.retain(|&column| {
            open.iter().all(|threat| threat == column)
                && !self.is_threat(opponent, self.landing(column).above())
        });
        columns
    }

    /// How many of the mover's possible lines a disc in `column` would take part in.
    pub fn reach(&self, column: Column) -> usize {
        let is_possible =
            |&&window: &&usize| self.windows[window].discs[rival(self.mover()).index()] == 0;
        self.through[self.index(self.landing(column))].iter().filter(is_possible).count()
    }

    /// The cells of each possible line, as [`Self::index`] numbers them.
    pub fn lines(&self) -> impl Iterator<Item = &[usize]> {
        self.windows.iter().map(|window| &window.cells[..])
    }

    /// Whose disc each cell holds.
    pub fn owners(&self) -> &[Option<Seat>] {
        &self.owners
    }

    pub fn index(&self, square: Square) -> usize {
        square.column.index() * self.rules.rows() + square.row
    }

    /// Drops the mover's disc into an open column.
    pub fn play(&mut self, column: Column) {
        self.set(self.index(self.landing(column)), Some(self.mover()));
        self.heights[column.index()] += 1;
        self.moves.push(column);
    }

    pub fn undo(&mut self) {
        if let Some(column) = self.moves.pop() {
            self.heights[column.index()] -= 1;
            self.set(self.index(self.landing(column)), None);
        }
    }

    /// What `look` finds after a move, which is then taken back.
    pub fn trying<T>(&mut self, column: Column, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(column);
        let found = look(self);
        self.undo();
        found
    }

    fn set(&mut self, cell: usize, owner: Option<Seat>) {
        let former = std::mem::replace(&mut self.owners[cell], owner);
        for place in 0..self.through[cell].len() {
            let index = self.through[cell][place];
            self.count_completion(index, -1);
            let window = &mut self.windows[index];
            if let Some(seat) = owner {
                window.discs[seat.index()] += 1;
                window.empty -= cell;
            } else if let Some(seat) = former {
                window.discs[seat.index()] -= 1;
                window.empty += cell;
            }
            self.count_completion(index, 1);
        }
    }

    fn count_completion(&mut self, window: usize, change: i8) {
        let Window { discs, empty, .. } = self.windows[window];
        for seat in 0..2 {
            if discs[seat] + 1 == self.rules.connect() && discs[1 - seat] == 0 {
                self.completions[seat][empty] += change;
            }
        }
    }
}

fn windows(rules: Rules) -> impl Iterator<Item = Vec<usize>> {
    let (columns, rows) = (rules.columns(), rules.rows());
    (0..rules.cells()).flat_map(move |start| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().filter_map(move |(right, up)| {
            let cell = |step: usize| {
                let column = start / rows + right * step;
                let row = (start % rows).checked_add_signed(up * step as isize)?;
                (column < columns && row < rows).then_some(column * rows + row)
            };
            (0..rules.connect()).map(cell).collect()
        })
    })
}
