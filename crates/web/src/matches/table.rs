//! All that the page shows of a match, so that it has nothing to decide.

use std::time::Duration;

use connect4_engine::Host;
use connect4_engine::players::Level;
use connect4_session::{self as session, Ending, GameResult, Session, Variation, Venue};

use super::link::{LinkTerms, linked_players, linked_terms};
use super::setup::WireSetup;
use super::summary::MatchSummary;
use super::{load, players};
use crate::position::numbers;
use crate::requests::Request;
use crate::view::View;
use crate::{Engine, Result, Settings, wire};

wire! {
    /// The session's view, and what else the page needs to draw it.
    pub struct Table {
        #[serde(flatten)]
        view: session::View,
        /// The whole match, to be kept and sent back.
        session: String,
        summary: MatchSummary,
        setup: WireSetup,
        rematch: WireSetup,
        /// By player.
        profiles: Vec<Profile>,
        /// Whether a level has to play by MCTS here.
        falls_back: bool,
        /// The players as a link to the board names them.
        linked_players: String,
        link_terms: LinkTerms,
        board: View,
        /// Whether the actor is a program that should be asked now.
        thinking: bool,
        /// Why a player forfeited.
        cause: Option<String>,
        /// Whether anything has happened in the game on the board.
        begun: bool,
        /// Whether the board shows the end of the line that counts.
        at_end: bool,
        live: bool,
        /// The moves of the line on the board, undone ones included.
        moves: Vec<usize>,
        /// For each of them, the node to visit; null in the opening.
        nodes: Vec<Option<usize>>,
        variations: Vec<GameVariation>,
    }

    pub struct Profile {
        assisted: bool,
        level: Option<u8>,
    }

    /// Shows a session as it stands at a time, and changes nothing.
    pub struct AskTable {
        session: String,
        venue: Venue,
        now: u64,
    }

    /// Asks for every line of a game but the one that counts.
    pub struct AskVariations {
        session: String,
        game: usize,
    }

    pub struct GameVariation {
        node: usize,
        /// The number of moves that it shares with the line on the board.
        shared: usize,
        moves: Vec<usize>,
        result: Option<GameResult>,
    }
}

impl Table {
    pub fn of(
        settings: &Settings,
        session: &Session,
        venue: &Venue,
        now: Duration,
    ) -> Result<Self> {
        let (situation, round) = (session.situation(), session.round());
        let (moves, nodes): (Vec<_>, _) = round.line().into_iter().unzip();
        let profiles = Vec::from_iter(session.players().iter().map(|player| Profile {
            assisted: player.is_assisted(),
            level: players::level(player),
        }));
        let has_level = profiles.iter().any(|profile| profile.level.is_some());
        Ok(Self {
            view: session.view(venue, now),
            session: session.to_json(),
            summary: MatchSummary::of(settings, session),
            setup: WireSetup::of(settings, session.setup()),
            rematch: WireSetup::of(settings, &session.rematch()),
            profiles,
            falls_back: has_level && !Level::uses_solver(session.rules()),
            linked_players: linked_players(settings, session, situation),
            link_terms: linked_terms(session, situation),
            board: View::of(situation.game())?,
            thinking: session.program_to_act().is_some(),
            cause: match situation.ending() {
                Some(Ending::Forfeit { cause, .. }) => Some(cause.clone()),
                _ => None,
            },
            begun: round.has_begun(),
            at_end: round.is_at_end(),
            live: session.is_live(),
            moves: numbers(moves),
            nodes,
            variations: round.variations().iter().map(GameVariation::of).collect(),
        })
    }
}

impl Request for AskTable {
    type Answer = Table;

    fn answer(self, engine: &Engine, _: &dyn Host) -> Result<Table> {
        let now = Duration::from_millis(self.now);
        Table::of(&engine.settings, &load(&self.session)?, &self.venue, now)
    }
}

impl Request for AskVariations {
    type Answer = Vec<GameVariation>;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Self::Answer> {
        let session = load(&self.session)?;
        let round = session.rounds().get(self.game).ok_or("the match has no such game")?;
        Ok(round.other_lines().map(|line| GameVariation::of(&line)).collect())
    }
}

impl GameVariation {
    fn of(variation: &Variation) -> Self {
        Self {
            node: variation.node,
            shared: variation.shared,
            moves: numbers(variation.situation.game().moves().iter().copied()),
            result: variation.situation.result(),
        }
    }
}
