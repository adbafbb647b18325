//! What people and programs do in a match.

use std::time::Duration;

use connect4_engine::{Host, Player};
use connect4_session::{Action, OfferKind, Refusal, Session};

use super::table::Table;
use super::{load, players};
use crate::idle_players::Engagement;
use crate::position::column;
use crate::requests::Request;
use crate::{Engine, Result, wire};

wire! {
    #[cfg_attr(test, ts(rename = "Action"))]
    pub enum WireAction {
        Move(usize),
        Swap,
        Stay,
        Resign,
        OfferDraw,
        Accept,
        Decline,
        Undo,
        Redo,
        Visit(usize),
        Pause,
        Resume,
        NextGame,
    }

    /// Without an action it only looks at the match, whose clocks may have run out.
    pub struct Act {
        session: String,
        action: Option<WireAction>,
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
        action: WireAction,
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
            let action = action.checked()?;
            let player = self.program.map_or_else(|| person_for(&session, &action), Ok)?;
            session.apply(player, action, now).map_err(|refusal| match refusal {
                Refusal::MissesWin | Refusal::MissesBlock => format!("not a good idea: {refusal}"),
                _ => refusal.to_string(),
            })?;
        }
        Table::of(&engine.settings, &session, now)
    }
}

/// Which of the people who share the screen is meant.
fn person_for(session: &Session, action: &Action) -> Result<usize, Refusal> {
    let any_person = || session.players().iter().position(|player| player.is_person());
    match action {
        Action::Accept | Action::Decline => {
            session.offer().and_then(|offer| offer.awaited.first().copied()).ok_or(Refusal::NoOffer)
        }
        _ if session.situation().ending().is_some() => Ok(0),
        Action::Move(_) | Action::Swap | Action::Stay => {
            session.person_to_act().ok_or(Refusal::NotYourTurn)
        }
        Action::Resign | Action::Offer(_) => {
            session.person_to_act().or_else(any_person).ok_or(Refusal::NotYourTurn)
        }
        _ => Ok(0),
    }
}

impl WireAction {
    fn checked(self) -> Result<Action> {
        Ok(match self {
            Self::Move(number) => Action::Move(column(number)?),
            Self::Swap => Action::Swap,
            Self::Stay => Action::Stay,
            Self::Resign => Action::Resign,
            Self::OfferDraw => Action::Offer(OfferKind::Draw),
            Self::Accept => Action::Accept,
            Self::Decline => Action::Decline,
            Self::Undo => Action::Undo,
            Self::Redo => Action::Redo,
            Self::Visit(node) => Action::Visit(node),
            Self::Pause => Action::Pause,
            Self::Resume => Action::Resume,
            Self::NextGame => Action::NextGame,
        })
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
        let action = match action {
            Action::Move(column) => WireAction::Move(column.number()),
            Action::Swap => WireAction::Swap,
            _ => WireAction::Stay,
        };
        Ok(Thought { action, hurried: host.should_stop() })
    }
}
