//! All that the page needs in order to draw a position without knowing the rules.

use connect4_coach::{Square, threats};
use connect4_engine::notation::format_position;
use connect4_engine::solver::Solver;
use connect4_engine::{Cell, Column, Game, Host, Outcome, Seat};

use crate::position::{Position, WireRules};
use crate::requests::Request;
use crate::{Engine, Result, wire};

wire! {
    /// Columns, rows and seats count from 1.
    pub struct Disc {
        pub column: usize,
        pub row: usize,
        pub seat: usize,
    }

    pub struct View {
        rules: WireRules,
        notation: String,
        /// In the order of play.
        pub discs: Vec<Disc>,
        to_move: usize,
        over: bool,
        winner: Option<usize>,
        winning_discs: Vec<Disc>,
        /// For each column, where a disc would land; null if it cannot be played.
        landings: Vec<Option<Disc>>,
        /// The empty cells that would complete a line, in a game of two.
        threats: Vec<Disc>,
        why_unsolvable: Option<String>,
    }
}

impl Request for Position {
    type Answer = View;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<View> {
        View::of(&self.game()?)
    }
}

impl View {
    pub fn of(game: &Game) -> Result<Self> {
        let rules = game.rules();
        let winner = game.outcome().and_then(Outcome::winner);
        let landing = |column| Some(disc(game.landing(column).ok()?, game.to_move()));
        Ok(Self {
            rules: rules.into(),
            notation: format_position(game),
            discs: discs(Game::new(rules), game.moves())?,
            to_move: game.to_move().number(),
            over: game.is_over(),
            winner: winner.map(Seat::number),
            winning_discs: game
                .winning_cells()
                .filter_map(|cell| Some(disc(cell, winner?)))
                .collect(),
            landings: rules.all_columns().map(landing).collect(),
            threats: threats(game).iter().map(|it| disc_at(it.square, it.seat)).collect(),
            why_unsolvable: Solver::check_rules(rules).err().map(|error| error.to_string()),
        })
    }
}

/// The discs that `moves` add to `game`.
pub fn discs(mut game: Game, moves: &[Column]) -> Result<Vec<Disc>> {
    let play = |&column| {
        let seat = game.to_move();
        Ok(disc(game.play(column)?, seat))
    };
    moves.iter().map(play).collect()
}

pub fn disc_at(square: Square, seat: Seat) -> Disc {
    let [column, row] = square.numbers();
    Disc { column, row, seat: seat.number() }
}

fn disc(cell: Cell, seat: Seat) -> Disc {
    Disc { column: cell.column().number(), row: cell.row() + 1, seat: seat.number() }
}
