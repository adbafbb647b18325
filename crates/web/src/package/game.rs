//! The calls of the class `Game`, which holds the last state that it was given.

use connect4_engine::notation::{Parser, draw_board, format_position};
use connect4_engine::{Game, Host, Outcome, Seat};
use connect4_picture::Picture;

use super::position::{Played, Position, indices, place, play, rules_of};
use super::{Call, Code, Fault, Kept};
use crate::position::WireRules;
use crate::wire;

wire! {
    pub struct Read {
        position: Position,
        rules: WireRules,
        zero_based: bool,
        first: Option<String>,
    }

    pub struct Play {
        game: Played,
        column: i64,
    }

    pub struct Undo(Played);
    pub struct Draw(Played);
    pub struct DrawSvg(Played);

    pub struct GameState {
        played: Played,
        position: String,
        to_move: usize,
        is_over: bool,
        winner: Option<usize>,
        legal_columns: Vec<usize>,
        winning_cells: Vec<[usize; 2]>,
        grid: Vec<Vec<usize>>,
    }
}

impl GameState {
    fn of(game: &Game, has_move_order: bool) -> Self {
        let (rules, moves) = (game.rules(), indices(game.moves().iter().copied()));
        let mut grid = vec![vec![0; rules.columns()]; rules.rows()];
        for (&column, seat) in moves.iter().zip((1..=rules.seats()).cycle()) {
            let lowest_empty = grid.iter_mut().map(|row| &mut row[column]).rfind(|it| **it == 0);
            *lowest_empty.expect("the move was legal") = seat;
        }
        Self {
            played: Played { rules: rules.into(), moves, has_move_order },
            position: format_position(game),
            to_move: game.to_move().number(),
            is_over: game.is_over(),
            winner: game.outcome().and_then(Outcome::winner).map(Seat::number),
            legal_columns: indices(game.legal_columns().iter()),
            winning_cells: game
                .winning_cells()
                .map(|it| place(rules, it.row(), it.column()))
                .collect(),
            grid,
        }
    }
}

impl Call for Read {
    type Answer = GameState;

    fn answer(self, _: &mut Kept, _: &dyn Host) -> Result<GameState, Fault> {
        let mut parser = Parser::new(rules_of(self.rules)?).with_zero_based(self.zero_based);
        if let Some(first) = &self.first {
            parser = parser.with_first(first).map_err(Code::Argument.fault())?;
        }
        Ok(GameState::of(&self.position.game(parser)?, self.position.has_move_order(parser)))
    }
}

impl Call for Play {
    type Answer = GameState;

    fn answer(self, _: &mut Kept, _: &dyn Host) -> Result<GameState, Fault> {
        let mut game = self.game.game()?;
        play(&mut game, self.column).map_err(Code::Move.fault())?;
        Ok(GameState::of(&game, self.game.has_move_order))
    }
}

impl Call for Undo {
    type Answer = GameState;

    fn answer(self, _: &mut Kept, _: &dyn Host) -> Result<GameState, Fault> {
        let mut game = self.0.game()?;
        game.undo().ok_or_else(|| Code::Move.because("there is no move to take back"))?;
        Ok(GameState::of(&game, self.0.has_move_order))
    }
}

impl Call for Draw {
    type Answer = String;

    fn answer(self, _: &mut Kept, _: &dyn Host) -> Result<String, Fault> {
        Ok(draw_board(&self.0.game()?))
    }
}

impl Call for DrawSvg {
    type Answer = String;

    fn answer(self, _: &mut Kept, _: &dyn Host) -> Result<String, Fault> {
        Ok(Picture::of(&self.0.game()?).with_move_order(self.0.has_move_order).svg())
    }
}
