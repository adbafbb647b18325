use crate::board::DIRECTIONS;
use crate::{Board, Cell, Column, Game, MoveError, Rules, Seat};

/// What a move builds and what it spoils, counted over the windows through its disc.
///
/// A window is a straight run of as many cells as a winning line has.
///
/// ```
/// use connect4_engine::{Column, Game};
///
/// let centre = Column::from_number(4).unwrap();
/// let value = Game::default().move_value(centre)?;
/// assert_eq!((value.made(1), value.made(2), value.blocked(2)), (7, 0, 0));
/// # Ok::<(), connect4_engine::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    made: [u8; Rules::MAX_SIDE + 1],
    blocked: [u8; Rules::MAX_SIDE + 1],
}

impl MoveValue {
    /// The windows with `length` of the mover's discs, the new one included, and no others.
    /// At the length of a winning line, these are wins.
    pub fn made(&self, length: usize) -> usize {
        self.made.get(length).map_or(0, |&count| count.into())
    }

    /// The windows where the new disc is the mover's only one, beside `length - 1` discs of a
    /// single opponent. At the length of a winning line, these are wins stopped.
    pub fn blocked(&self, length: usize) -> usize {
        self.blocked.get(length).map_or(0, |&count| count.into())
    }
}

impl Game {
    /// Counts what a move in `column` would make and block.
    pub fn move_value(&self, column: Column) -> Result<MoveValue, MoveError> {
        let cell = self.landing(column)?;
        let length = self.rules().connect() as isize;
        let mut value = MoveValue { made: [0; _], blocked: [0; _] };
        // A window of one cell is the same window in every direction.
        let directions = if length == 1 { &DIRECTIONS[..1] } else { &DIRECTIONS[..] };
        for &direction in directions {
            for start in 1 - length..=0 {
                let window = (start..start + length)
                    .map(|steps| self.board().offset(cell, direction, steps));
                match sole_owner(self.board(), window) {
                    Some((Some(seat), discs)) if seat != self.to_move() => {
                        value.blocked[discs + 1] += 1
                    }
                    Some((_, discs)) => value.made[discs + 1] += 1,
                    None => {}
                }
            }
        }
        Ok(value)
    }
}

/// Whose discs a window holds and how many, unless it leaves the board or holds two players' discs.
fn sole_owner(
    board: &Board,
    window: impl Iterator<Item = Option<Cell>>,
) -> Option<(Option<Seat>, usize)> {
    let (mut owner, mut discs) = (None, 0);
    for cell in window {
        let cell = cell?;
        if let Some(seat) = board.disc(cell.column(), cell.row()) {
            if *owner.get_or_insert(seat) != seat {
                return None;
            }
            discs += 1;
        }
    }
    Some((owner, discs))
}
