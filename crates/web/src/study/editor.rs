//! A board that somebody has put together by hand.

use connect4_engine::notation::parse_position;
use connect4_engine::{Game, Host, Rules, Seat};

use crate::position::{Position, WireRules};
use crate::requests::Request;
use crate::view::{Disc, View};
use crate::{Engine, Result, wire};

wire! {
    pub struct Arrange {
        rules: WireRules,
        /// For each column, the seat of each disc from the bottom.
        stacks: Vec<Vec<usize>>,
    }

    pub struct Arranged {
        view: View,
        /// A game that reaches the board, if there is one.
        position: Option<Position>,
        /// Why there is none.
        problem: Option<String>,
    }
}

impl Request for Arrange {
    type Answer = Arranged;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Arranged> {
        let rules = self.rules.checked()?;
        let fits = |stack: &Vec<usize>| {
            stack.len() <= rules.rows()
                && stack.iter().all(|seat| (1..=rules.seats()).contains(seat))
        };
        if self.stacks.len() != rules.columns() || !self.stacks.iter().all(fits) {
            return Err("the discs do not fit the board".into());
        }
        let game = self.game(rules);
        let mut view = View::of(game.as_ref().unwrap_or(&Game::new(rules)))?;
        view.discs = self.discs().collect();
        let position = game.as_ref().ok().map(Position::from);
        Ok(Arranged { view, position, problem: game.err() })
    }
}

impl Arrange {
    fn discs(&self) -> impl Iterator<Item = Disc> {
        self.stacks.iter().zip(1..).flat_map(|(stack, column)| {
            stack.iter().zip(1..).map(move |(&seat, row)| Disc { column, row, seat })
        })
    }

    fn game(&self, rules: Rules) -> Result<Game, String> {
        let total = self.discs().count();
        let has_its_share = |seat: Seat| {
            let turns = (total + rules.seats() - seat.number()) / rules.seats();
            self.discs().filter(|disc| disc.seat == seat.number()).count() == turns
        };
        if !rules.all_seats().all(has_its_share) {
            return Err("players take turns and Red starts, so it has as many discs as the \
                        others, or one more"
                .into());
        }
        let rows = (0..rules.rows()).rev();
        let cells = rows.flat_map(|row| self.stacks.iter().map(move |stack| stack.get(row)));
        let board: Vec<_> = cells.map(|seat| seat.copied().unwrap_or(0)).collect();
        let text = serde_json::json!({ "board": board }).to_string();
        parse_position(&text, rules).map_err(|error| error.to_string())
    }
}
