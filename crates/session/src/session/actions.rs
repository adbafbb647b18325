//! What each action does to a session.

use std::time::Duration;

use connect4_engine::{Budget, Column, Player, PlayerError};

use super::Session;
use crate::step::{Fault, Step};
use crate::stopwatch::Stopwatch;
use crate::{Action, Event, NodeId, OfferKind, Refusal, Situation, Stage, swap};

impl Session {
    /// Does what `player` asks at the time `now`, or refuses and stays as it was.
    ///
    /// If a clock has run out by then, the game ends on time instead.
    pub fn apply(
        &mut self,
        player: usize,
        action: Action,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        if let Some(event) = self.tick(now) {
            return Ok(vec![event]);
        }
        self.check(player, &action)?;
        let starts_clock = action == Action::Resume;
        let events = match action {
            Action::Move { column } => self.take_turn(player, Step::Move(column), now)?,
            Action::Swap => self.take_turn(player, Step::Swap, now)?,
            Action::Stay => self.take_turn(player, Step::Stay, now)?,
            Action::Resign => self.end(Step::Resign(player), now)?,
            Action::Abort => self.end(Step::Abort(player), now)?,
            Action::Claim => self.end(Step::Claim(player), now)?,
            Action::Forfeit(error) => {
                let (fault, cause) = (Fault::of(&error), error.to_string());
                self.end(Step::Forfeit { player, fault, cause }, now)?
            }
            Action::OfferDraw => self.make_offer(player, OfferKind::Draw, now)?,
            Action::OfferUndo => self.make_offer(player, OfferKind::Undo, now)?,
            Action::OfferRematch => self.make_offer(player, OfferKind::Rematch, now)?,
            Action::Accept => self.accept_offer(player, now)?,
            Action::Decline => self.drop_offer(Event::Declined { player }),
            Action::Withdraw => self.drop_offer(Event::Withdrew { player }),
            Action::React { reaction } => vec![Event::Reacted { player, reaction }],
            Action::Undo => self.visit(self.undo_target(|player| self.stops_for(player))),
            Action::Redo => self.visit(self.redo_target()),
            Action::Visit { node } => self.visit(Some(node)),
            Action::Pause => {
                self.is_paused = true;
                Vec::new()
            }
            Action::Resume => {
                self.resume();
                Vec::new()
            }
            Action::NextGame => self.start_next_game().map(|()| vec![Event::GameStarted])?,
        };
        self.settle_clock(starts_clock, now);
        Ok(events)
    }

    fn visit(&mut self, node: Option<NodeId>) -> Vec<Event> {
        node.into_iter().for_each(|node| self.show(node));
        vec![Event::CursorMoved]
    }

    /// Makes the line that counts end at the cursor. What came after it stays, as a variation.
    pub(super) fn resume(&mut self) {
        if !self.round().is_at_end() {
            self.round_mut().last = self.round().cursor;
            self.watch = Stopwatch::default();
        }
        self.is_paused = false;
    }

    fn take_turn(
        &mut self,
        player: usize,
        step: Step,
        now: Duration,
    ) -> Result<Vec<Event>, Refusal> {
        let standing_offer = (self.offer.clone())
            .filter(|offer| offer.kind == OfferKind::Draw && !offer.awaited.contains(&player));
        let round = self.round();
        let mut events = match round.next_on_line() {
            Some(node) if round.tree.value(node).step == step => self.follow_line(node),
            _ => {
                let event = event_of(player, &step);
                self.record(step, self.turn_time(now))?;
                event.into_iter().collect()
            }
        };
        self.is_paused = false;
        events.extend(self.situation.ending().map(|_| Event::Ended));
        self.offer = standing_offer.filter(|_| self.is_live());
        Ok(events)
    }

    /// Playing again what was undone is a redo, so the computers' replies come back too.
    fn follow_line(&mut self, node: NodeId) -> Vec<Event> {
        let mut events = Vec::new();
        let mut next = Some(node);
        while let (Some(node), Some(player)) = (next, self.situation.actor()) {
            let Some(event) = event_of(player, &self.round().tree.value(node).step) else {
                // A program that forfeited here gets another try.
                self.resume();
                break;
            };
            events.push(event);
            self.show(node);
            next = self.round().next_on_line().filter(|_| self.person_to_act().is_none());
        }
        events
    }

    pub(super) fn end(&mut self, step: Step, now: Duration) -> Result<Vec<Event>, Refusal> {
        self.record(step, self.turn_time(now))?;
        Ok(vec![Event::Ended])
    }
}

impl Situation {
    /// Asks a program what it does here. No program knows the swap, so the engine places its discs,
    /// in a way that `seed` varies, and chooses its side.
    pub fn ask(
        &self,
        program: &mut dyn Player,
        budget: &Budget<'_>,
        seed: u64,
    ) -> Result<Action, PlayerError> {
        let placed = match self.stage() {
            Stage::ChoosingSide if swap::is_first_ahead(self.game(), budget) => {
                return Ok(Action::Swap);
            }
            Stage::ChoosingSide => return Ok(Action::Stay),
            Stage::Placing(_) => swap::balanced_column(self.game(), budget, seed),
            Stage::Playing | Stage::Ended(_) => None,
        };
        let column = match placed {
            Some(column) => column,
            None => program.choose(self.game(), budget)?.column(),
        };
        self.game().landing(column)?;
        Ok(Action::play(column))
    }
}

/// The event of a turn. An ending is none.
pub(super) fn event_of(player: usize, step: &Step) -> Option<Event> {
    match *step {
        Step::Move(number) => Some(Event::Moved { player, column: Column::from_number(number)? }),
        Step::Stay | Step::Swap => Some(Event::ChoseSide { player, swapped: *step == Step::Swap }),
        _ => None,
    }
}
