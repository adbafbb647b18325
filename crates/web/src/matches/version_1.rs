//! The one match that version 1 of the page's storage kept.

use std::time::Duration;

use connect4_session::{Action, Participant, Session, Setup};

use super::players;
use crate::position::{WireRules, columns};
use crate::{Result, Settings, wire};

wire! {
    pub struct Version1 {
        rules: WireRules,
        /// By their seats in the first game.
        players: Vec<String>,
        best_of: usize,
        /// The moves of each finished game.
        earlier: Vec<Vec<usize>>,
        moves: Vec<usize>,
        /// The number of `moves` on the board. The others were undone.
        cursor: usize,
        paused: bool,
    }
}

impl Version1 {
    pub fn session(self, settings: &Settings, now: Duration) -> Result<Session> {
        // A bot that is not offered today keeps its seat, under the name that version 1 had for it.
        let player = |id: &String| {
            players::participant(settings, id).unwrap_or_else(|_| Participant::outside(id))
        };
        let players = self.players.iter().map(player).collect();
        let setup = Setup::new(self.rules.checked()?, players);
        let mut session = Session::new(Setup { best_of: Some(self.best_of), ..setup }, now)?;
        for moves in &self.earlier {
            session.replay(&columns(moves)?)?;
            session.apply(0, Action::NextGame, now)?;
        }
        session.replay(&columns(&self.moves)?)?;
        if self.cursor < self.moves.len() {
            let line = session.round().line();
            let node = self.cursor.checked_sub(1).and_then(|last| line[last].1);
            session.apply(0, Action::Visit { node: node.unwrap_or_default() }, now)?;
        }
        if self.paused {
            session.apply(0, Action::Pause, now)?;
        }
        Ok(session)
    }
}
