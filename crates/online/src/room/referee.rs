//! A tournament's room runs itself: it begins each game, and does not wait for ever for a move.

use std::time::Duration;

use connect4_club::{GameResult, Outcome, Series, Stoppage};
use connect4_session::{Action, Ending, Event, Presence, Round, Situation, milliseconds};
use serde::{Deserialize, Serialize};

use super::Room;
use crate::Limits;
use crate::api::RoomPairing;

/// The pairing that is played in a room.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    pub tournament: String,
    round: usize,
    series: Series,
    /// When the turn began, or the game ended.
    since: Duration,
    /// By seat, in the game on the board.
    has_moved: [bool; 2],
    /// It is stored with whatever ended the last game, and the tournament takes it from here.
    outcome: Option<Outcome>,
}

impl Fixture {
    pub fn new(tournament: String, round: usize, series: Series, now: Duration) -> Self {
        Self { tournament, round, series, since: now, has_moved: [false; 2], outcome: None }
    }
}

impl Room {
    pub fn outcome(&self) -> Option<Outcome> {
        self.terms.fixture.as_ref()?.outcome
    }

    /// When the referee will step in, unless somebody does something before.
    pub fn call_time(&self, presence: &[Presence], limits: &Limits) -> Option<Duration> {
        let fixture = self.terms.fixture.as_ref().filter(|it| it.outcome.is_none())?;
        let patience = match (self.session.situation().actor(), self.session.setup().clock) {
            (None, _) => limits.pause,
            (Some(_), None) => limits.away_time,
            // No clock runs before the first move.
            (Some(_), Some(clock)) if fixture.has_moved == [false; 2] => {
                limits.away_time.min(clock.time())
            }
            (Some(seat), _) if !fixture.has_moved[seat] || presence[seat] == Presence::Away => {
                limits.away_time
            }
            _ => return None,
        };
        Some(fixture.since.saturating_add(patience))
    }

    /// Begins the next game, or gives the game to the player who is waiting.
    pub(super) fn call(&mut self, now: Duration) -> Vec<Event> {
        let called = match self.session.situation().actor() {
            None => self.session.apply(0, Action::NextGame, now),
            Some(mover) => self.session.apply(1 - mover, Action::Claim, now),
        };
        called.unwrap_or_default()
    }

    /// Ends the pairing before its time.
    pub fn stop(&mut self, stoppage: Stoppage, now: Duration, presence: &[Presence]) {
        let ending = match stoppage {
            Stoppage::Forfeit(seat) => self.session.apply(seat, Action::Resign, now),
            Stoppage::CutShort => self.session.apply(0, Action::Abort, now),
        };
        // Between two games there is none to end.
        self.follow(ending.unwrap_or_default(), now, presence);
        let games = self.results();
        let Some(fixture) = &mut self.terms.fixture else { return };
        fixture.outcome = Some(match stoppage {
            Stoppage::Forfeit(seat) => fixture.series.forfeited(&games, seat),
            Stoppage::CutShort => Series::cut_short(&games),
        });
    }

    pub(super) fn keep_score(&mut self, event: Event, now: Duration, presence: &[Presence]) {
        let games = if event == Event::Ended { self.results() } else { Vec::new() };
        let Some(fixture) = &mut self.terms.fixture else { return };
        match event {
            Event::Moved { player, .. } | Event::ChoseSide { player, .. } => {
                fixture.has_moved[player] = true;
            }
            Event::GameStarted => fixture.has_moved = [false; 2],
            Event::Ended => {
                fixture.outcome = match self.session.situation().ending() {
                    Some(
                        &(Ending::Forfeit { player, .. } | Ending::Abandonment { player, .. }),
                    ) if !fixture.has_moved[player] || presence[player] == Presence::Away => {
                        Some(fixture.series.forfeited(&games, player))
                    }
                    _ => fixture.series.outcome(&games),
                };
            }
            _ => return,
        }
        fixture.since = now;
    }

    pub(super) fn pairing(
        &self,
        now: Duration,
        presence: &[Presence],
        limits: &Limits,
    ) -> Option<RoomPairing> {
        let fixture = self.terms.fixture.as_ref()?;
        let call = self.call_time(presence, limits);
        let call = call.map(|time| self.deadline(now).map_or(time, |clock| clock.min(time)));
        let call = call.map(|time| milliseconds(time.saturating_sub(now)));
        Some(RoomPairing {
            tournament: fixture.tournament.clone(),
            round: fixture.round,
            games: fixture.series.games,
            points: fixture.outcome.map_or_else(|| Series::points(&self.results()), |it| it.points),
            ended: fixture.outcome.is_some(),
            forfeit_ms: call.filter(|_| self.is_playing()),
            next_game_ms: call.filter(|_| !self.is_playing()),
        })
    }

    /// Those of a tournament's games that have one.
    fn results(&self) -> Vec<GameResult> {
        let result = |round: &Round| {
            let situation = Some(round.result()).filter(Situation::has_result)?;
            let (winner, ply) = (situation.winner(), situation.game().ply());
            let discs = winner.map_or(0, |it| (ply + 1 - situation.seat_of(it).index()) / 2);
            Some(GameResult { winner, discs })
        };
        let rounds = self.session.rounds().iter();
        rounds.filter(|_| self.terms.fixture.is_some()).filter_map(result).collect()
    }
}
