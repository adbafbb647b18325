//! All that the page shows of a match, so that it has nothing to decide.

use std::time::Duration;

use connect4_engine::Host;
use connect4_engine::players::Level;
use connect4_session::{Ending, OfferKind, Session, Stage, Variation};

use super::setup::WireSetup;
use super::summary::{GameResult, MatchSummary, linked_players};
use super::{load, milliseconds, players};
use crate::position::numbers;
use crate::requests::Request;
use crate::view::View;
use crate::{Engine, Result, Settings, wire};

wire! {
    /// Players are named by their index in `players`, which a match never changes.
    pub struct Table {
        /// The whole match, to be kept and sent back.
        session: String,
        summary: MatchSummary,
        setup: WireSetup,
        rematch: WireSetup,
        players: Vec<PlayerState>,
        /// The players as a link to the board names them.
        linked_players: String,
        /// Of the game on the board, from 0.
        game_index: usize,
        view: View,
        /// Whom the board waits for.
        actor: Option<usize>,
        /// The discs that the actor has yet to place before a swap.
        placing: usize,
        choosing_side: bool,
        swapped: bool,
        /// Whether the actor is a program that should be asked now.
        thinking: bool,
        running_clock: Option<usize>,
        result: Option<GameResult>,
        /// Why a player forfeited.
        cause: Option<String>,
        draw_offer: Option<DrawOffer>,
        /// Whether anything has happened in the game on the board.
        begun: bool,
        /// Whether the board shows the end of the line that counts.
        at_end: bool,
        live: bool,
        can_undo: bool,
        can_redo: bool,
        can_resign: bool,
        can_offer_draw: bool,
        can_play_next: bool,
        /// The moves of the line on the board, undone ones included.
        moves: Vec<usize>,
        /// For each of them, the node to visit; null in the opening.
        nodes: Vec<Option<usize>>,
        variations: Vec<GameVariation>,
    }

    pub struct PlayerState {
        name: String,
        seat: usize,
        person: bool,
        assisted: bool,
        level: Option<u8>,
        /// Whether it is a level that has to play by MCTS here.
        falls_back: bool,
        /// In milliseconds.
        clock: Option<u64>,
    }

    pub struct DrawOffer {
        by: usize,
        /// The player who answers next.
        to: usize,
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
    pub fn of(settings: &Settings, session: &Session, now: Duration) -> Result<Self> {
        let (situation, round) = (session.situation(), session.round());
        let (moves, nodes): (Vec<_>, _) = round.line().into_iter().unzip();
        let player = |index| PlayerState::of(session, index, now);
        let is_running = round.is_at_end() && situation.ending().is_none();
        Ok(Self {
            session: session.to_json(),
            summary: MatchSummary::of(settings, session),
            setup: WireSetup::of(settings, session.setup()),
            rematch: WireSetup::of(settings, &session.rematch()),
            players: (0..session.players().len()).map(player).collect(),
            linked_players: linked_players(settings, session, situation),
            game_index: session.rounds().len() - 1,
            view: View::of(situation.game())?,
            actor: situation.actor(),
            placing: if let Stage::Placing(left) = *situation.stage() { left } else { 0 },
            choosing_side: *situation.stage() == Stage::ChoosingSide,
            swapped: situation.has_swapped(),
            thinking: session.program_to_act().is_some(),
            running_clock: session.running_clock(),
            result: GameResult::of(situation),
            cause: match situation.ending() {
                Some(Ending::Forfeit { cause, .. }) => Some(cause.clone()),
                _ => None,
            },
            draw_offer: session.offer().filter(|offer| offer.kind == OfferKind::Draw).and_then(
                |offer| Some(DrawOffer { by: offer.player, to: *offer.awaited.first()? }),
            ),
            begun: round.has_begun(),
            at_end: round.is_at_end(),
            live: session.is_live(),
            can_undo: session.can_undo(),
            can_redo: session.can_redo(),
            can_resign: is_running && round.has_begun() && session.setup().has_person(),
            can_offer_draw: round.has_begun()
                && session
                    .person_to_act()
                    .is_some_and(|player| session.check_offer(player, OfferKind::Draw).is_ok()),
            can_play_next: round.result().ending().is_some() && !session.standings().is_over(),
            moves: numbers(moves),
            nodes,
            variations: round.variations().iter().map(GameVariation::of).collect(),
        })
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
            result: GameResult::of(&variation.situation),
        }
    }
}

impl PlayerState {
    fn of(session: &Session, index: usize, now: Duration) -> Self {
        let player = &session.players()[index];
        let level = players::level(player);
        Self {
            name: players::display_name(session.players(), index),
            seat: session.situation().seat_of(index).number(),
            person: player.is_person(),
            assisted: player.is_assisted(),
            level,
            falls_back: level.is_some() && !Level::uses_solver(session.rules()),
            clock: session.time_left(index, now).map(milliseconds),
        }
    }
}
