//! A match in progress, and all that can be asked about it. `actions` has what changes it.

mod actions;
mod checks;
mod clocks;
mod copies;
mod offers;
mod replay;

use std::time::Duration;

use connect4_engine::record::unique_names;
use connect4_engine::{Game, Match, Rules, Seat};

use crate::step::{Step, TimedStep};
use crate::stopwatch::{Stopwatch, milliseconds};
use crate::{NodeId, Offer, Participant, Refusal, Round, Setup, SetupError, Situation};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub(crate) setup: Setup,
    /// In milliseconds since 1970.
    pub(crate) started: u64,
    /// Never empty. Only the last can change.
    pub(crate) rounds: Vec<Round>,
    /// The score before the last round, so that a long match is not counted again at each move.
    earlier: Match,
    pub(crate) watch: Stopwatch,
    pub(crate) is_paused: bool,
    pub(crate) offer: Option<Offer>,
    /// At the last round's cursor.
    pub(crate) situation: Situation,
}

impl Session {
    /// Every `now` is the time since 1970. The clocks stand until the first move or `Resume`.
    pub fn new(mut setup: Setup, now: Duration) -> Result<Self, SetupError> {
        setup.check()?;
        let names = unique_names(&setup.players.iter().map(Participant::name).collect::<Vec<_>>());
        for (player, name) in setup.players.iter_mut().zip(names) {
            player.name = name;
        }
        let situation = Situation::start(&setup, 0);
        Ok(Self {
            earlier: no_score(&setup),
            setup,
            started: milliseconds(now),
            rounds: vec![Round::new(situation.clone())],
            watch: Stopwatch::default(),
            is_paused: false,
            offer: None,
            situation,
        })
    }

    /// Gives a length to a match whose file stated none, unless it would have ended before the
    /// game on the board.
    pub fn with_best_of(mut self, games: usize) -> Option<Self> {
        self.setup.best_of = Some(games);
        let earlier = &self.rounds[..self.rounds.len() - 1];
        self.earlier = earlier.iter().fold(no_score(&self.setup), with_result);
        (!self.earlier.is_over()).then_some(self)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn rules(&self) -> Rules {
        self.setup.rules()
    }

    pub fn players(&self) -> &[Participant] {
        &self.setup.players
    }

    /// When the match began, as the time since 1970. It is zero if a file did not say.
    pub fn started(&self) -> Duration {
        Duration::from_millis(self.started)
    }

    /// The games so far, with the one on the board last.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The game on the board.
    pub fn round(&self) -> &Round {
        self.rounds.last().expect("a session has a game")
    }

    /// How things stand on the board, which shows an earlier position after an undo.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    pub fn game(&self) -> &Game {
        self.situation.game()
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()
    }

    /// Whether play goes on by itself: the clocks may run, and a computer may move.
    pub fn is_live(&self) -> bool {
        !self.is_paused && self.round().is_at_end() && self.situation.actor().is_some()
    }

    /// The person whom the board waits for.
    pub fn person_to_act(&self) -> Option<usize> {
        self.situation.actor().filter(|&player| self.players()[player].is_person())
    }

    /// The program that should be asked for its move now.
    pub fn program_to_act(&self) -> Option<usize> {
        self.situation.actor().filter(|_| self.is_live() && self.person_to_act().is_none())
    }

    /// The score by player. Each game counts with the line that was played last in it.
    pub fn standings(&self) -> Match {
        with_result(self.earlier.clone(), self.round())
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target(|player| self.stops_for(player)).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.redo_target().is_some()
    }

    /// The setup of another match like this one, which the next player starts.
    pub fn rematch(&self) -> Setup {
        let starter = self.setup.player_in(Seat::SECOND, 0);
        Setup { starter, ..self.setup.clone() }
    }

    /// A game in which a person tries again the move after `ply` moves of `round`, or else the
    /// last move of theirs before it. Everybody keeps their discs.
    pub fn retry(&self, round: &Round, ply: usize) -> Setup {
        let result = round.result();
        let (rules, moves) = (self.rules(), result.game().moves());
        let is_persons = |ply: &usize| {
            let seat = Seat::from_index(ply % rules.seats());
            seat.is_some_and(|seat| self.players()[result.player_in(seat)].is_person())
        };
        let wanted = ply.min(moves.len().saturating_sub(1));
        let own = (0..=wanted).rev().chain(wanted..moves.len()).find(is_persons);
        let mut position = result.game().clone();
        while position.ply() > own.unwrap_or(wanted) {
            position.undo();
        }
        self.setup.practice(position, result.player_in(Seat::FIRST))
    }

    /// Among computers alone, undo and redo stop at every move.
    fn stops_for(&self, player: usize) -> bool {
        self.players()[player].is_person() || !self.setup.has_person()
    }

    fn undo_target(&self, stops_for: impl Fn(usize) -> bool) -> Option<NodeId> {
        let round = self.round();
        let mut earlier = round.turns().into_iter().filter(|&(node, _)| node < round.cursor);
        earlier.rfind(|&(_, actor)| actor.is_some_and(&stops_for)).map(|(node, _)| node)
    }

    fn redo_target(&self) -> Option<NodeId> {
        let round = self.round();
        let later: Vec<_> =
            round.turns().into_iter().filter(|&(node, _)| node > round.cursor).collect();
        let stop = later.iter().find(|(_, actor)| actor.is_some_and(|actor| self.stops_for(actor)));
        stop.or(later.last()).map(|&(node, _)| node)
    }

    pub(crate) fn round_mut(&mut self) -> &mut Round {
        self.rounds.last_mut().expect("a session has a game")
    }

    /// Takes a step at the cursor, which begins a new turn.
    pub(crate) fn record(&mut self, step: Step, milliseconds: u64) -> Result<(), Refusal> {
        self.round_mut().take(TimedStep { step, milliseconds })?;
        self.watch = Stopwatch::default();
        self.show(self.round().cursor);
        Ok(())
    }

    pub(crate) fn show(&mut self, node: NodeId) {
        self.round_mut().cursor = node;
        self.situation = self.round().situation(node);
        self.offer = None;
    }

    fn check_next_game(&self) -> Result<(), Refusal> {
        match self.round().result().ending() {
            None => Err(Refusal::GameNotOver),
            Some(_) if self.standings().is_over() => Err(Refusal::MatchOver),
            Some(_) => Ok(()),
        }
    }

    pub(crate) fn start_next_game(&mut self) -> Result<(), Refusal> {
        self.check_next_game()?;
        self.earlier = self.standings();
        self.show(self.round().last);
        self.situation = Situation::start(&self.setup, self.rounds.len());
        self.rounds.push(Round::new(self.situation.clone()));
        (self.watch, self.is_paused) = (Stopwatch::default(), false);
        Ok(())
    }
}

fn no_score(setup: &Setup) -> Match {
    Match::best_of(setup.rules(), setup.best_of.unwrap_or(usize::MAX)).with_fixed_seats()
}

fn with_result(mut score: Match, round: &Round) -> Match {
    let result = round.result();
    if result.has_result() {
        score.count(result.winner().and_then(Seat::from_index));
    }
    score
}
