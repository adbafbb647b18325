//! The ways in which a match begins. Each makes a new session, and leaves every other as it is.

use std::time::Duration;

use connect4_engine::{Host, Seat};
use connect4_session::{Session, Venue};

use super::link::Link;
use super::load;
use super::setup::{WireSetup, playable};
use super::table::Table;
use super::version_1::Version1;
use crate::position::Position;
use crate::requests::Request;
use crate::{Engine, Result, wire};

wire! {
    pub struct Start {
        from: Origin,
        /// In milliseconds since 1970, as every `now` is.
        now: u64,
    }

    pub enum Origin {
        Setup(WireSetup),
        Link(Link),
        /// A move of an earlier game, to be tried again.
        Retry { session: String, game: usize, ply: usize },
        /// A position to play on from, against the players of a session.
        Practice { session: String, position: Position },
        /// A session to play on in, without changing it.
        Copy(String),
        Version1(Version1),
    }

    pub struct Started {
        table: Table,
        /// What could not be had as it was asked for.
        notes: Vec<String>,
    }
}

impl Request for Start {
    type Answer = Started;

    fn answer(self, Engine { settings, .. }: &Engine, _: &dyn Host) -> Result<Started> {
        let now = Duration::from_millis(self.now);
        let mut notes = Vec::new();
        let session = match self.from {
            Origin::Setup(setup) => Session::new(setup.checked(settings)?, now)?,
            Origin::Link(link) => link.session(settings, now, &mut notes)?,
            Origin::Retry { session, game, ply } => {
                let session = load(&session)?;
                let round = session.rounds().get(game).ok_or("the match has no such game")?;
                Session::new(playable(settings, session.retry(round, ply), &mut notes), now)?
            }
            Origin::Practice { session, position } => {
                let session = load(&session)?;
                let first = session.situation().player_in(Seat::FIRST);
                let setup = session.setup().practice(position.game()?, first);
                Session::new(playable(settings, setup, &mut notes), now)?
            }
            Origin::Copy(session) => load(&session)?.copied_at(now),
            Origin::Version1(stored) => stored.session(settings, now)?,
        };
        Ok(Started { table: Table::of(settings, &session, &Venue::Screen, now)?, notes })
    }
}
