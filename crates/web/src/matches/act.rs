//! What people and programs do in a match.

use std::time::Duration;

use connect4_engine::{Host, Player};
use connect4_session::{Action, Venue};

use super::table::Table;
use super::{load, players};
use crate::idle_players::Engagement;
use crate::requests::Request;
use crate::{Engine, Result, wire};

wire! {
    /// Without an action it only looks at the match, whose clocks may have run out.
    pub struct Act {
        session: String,
        action: Option<Action>,
        /// The program that acts. Without one it is the people at the screen.
        program: Option<usize>,
        /// Since when nobody could play, which is charged to nobody.
        idle_since: Option<u64>,
        now: u64,
    }

    /// Asks the program whose turn it is.
    pub struct Think {
        session: String,
        seed: u64,
        now: u64,
    }

    pub struct Thought {
        action: Action,
        /// Whether the limit on every search cut this one short.
        hurried: bool,
    }
}

impl Request for Act {
    type Answer = Table;

    fn answer(self, engine: &Engine, _: &dyn Host) -> Result<Table> {
        let (mut session, now) = (load(&self.session)?, Duration::from_millis(self.now));
        if let Some(since) = self.idle_since {
            session.wake(Duration::from_millis(since), now);
        }
        if let (None, Some(action)) = (session.tick(now), self.action) {
            match self.program {
                Some(program) => session.apply(program, action, now)?,
                None => session.act(&Venue::Screen, action, now)?,
            };
        }
        Table::of(&engine.settings, &session, &Venue::Screen, now)
    }
}

impl Request for Think {
    type Answer = Thought;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Thought> {
        let session = load(&self.session)?;
        let player =
            &session.players()[session.program_to_act().ok_or("no computer is to move")?];
        let spec = players::program(&engine.settings, player)?;
        let engagement = Engagement {
            match_started: session.started(),
            game_index: session.rounds().len() - 1,
            name: player.name().into(),
            spec: spec.to_string(),
        };
        let budget = session.budget(Duration::from_millis(self.now)).with_host(host);
        let build = || engine.player(&spec, session.rules());
        let question =
            |program: &mut dyn Player| Ok(session.situation().ask(program, &budget, self.seed)?);
        let action =
            engine.idle_players.ask(engagement, build, session.game(), self.seed, question)?;
        Ok(Thought { action, hurried: host.should_stop() })
    }
}
