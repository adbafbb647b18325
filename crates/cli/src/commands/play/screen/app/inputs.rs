//! What each input does, in each mode.

use std::sync::Arc;

use anyhow::Result;
use connect4_coach::Analysis;
use connect4_engine::{Column, MoveError, Seat};
use connect4_session::{Action, Event, OfferKind, Refusal, Stage};

use super::{Analysing, App};
use crate::commands::play::help::Part;
use crate::commands::play::job::Job;
use crate::commands::play::screen::input::Input;
use crate::commands::play::screen::mode::{Mode, Reviewing};
use crate::commands::play::screen::searches;
use crate::commands::play::words;

impl App<'_> {
    pub fn act(&mut self, input: Input) -> Result<()> {
        let awaited = self.session().offer().and_then(|offer| offer.awaited.first().copied());
        match (&mut self.mode, input, awaited) {
            (Mode::Playing, Input::Yes, Some(player)) => self.apply(player, Action::Accept),
            (Mode::Playing, Input::Next | Input::Back, Some(player)) => {
                self.apply(player, Action::Decline)
            }
            (Mode::Playing, _, Some(_)) => {}
            (Mode::Playing, Input::Next, None) if self.table.has_ended() => {
                self.table.next_game(self.now)?;
                self.show(&[Event::GameStarted]);
            }
            (Mode::Playing, _, None) => self.act_in_game(input),

            (&mut Mode::Resigning(player), Input::Yes, _) => self.concede(player, Action::Resign),
            (Mode::Resigning(_), Input::Next | Input::Back, _) => self.mode = Mode::Playing,

            (Mode::Reviewing(reviewing), Input::Left | Input::Right | Input::Next, _) => {
                self.message = None;
                match input {
                    Input::Next => reviewing.go_to_next_key_move(),
                    _ => reviewing.step(if input == Input::Left { -1 } else { 1 }),
                }
            }
            (&mut Mode::Reviewing(Reviewing { index, .. }), Input::Confirm, _) => self.retry(index),
            (Mode::Reviewing(_), Input::Review | Input::Back, _) => self.return_to_game(),

            (Mode::Browsing(_, index), Input::Left | Input::Up, _) => {
                *index = index.saturating_sub(1)
            }
            (Mode::Browsing(variations, index), Input::Right | Input::Down, _) => {
                *index = (*index + 1).min(variations.len() - 1);
            }
            (Mode::Browsing(variations, index), Input::Confirm, _) => {
                let node = variations[*index].node;
                self.mode = Mode::Playing;
                self.steer(Action::Visit(node));
                self.table.play_on(self.now);
            }
            (Mode::Browsing(..), Input::Variations | Input::Back, _) => self.return_to_game(),
            _ => {}
        }
        Ok(())
    }

    fn act_in_game(&mut self, input: Input) {
        let session = self.session();
        let is_choosing = *session.situation().stage() == Stage::ChoosingSide;
        match (input, session.person_to_act()) {
            (Input::Left, _) => self.move_cursor(session.rules().columns() - 1),
            (Input::Right, _) => self.move_cursor(1),
            (Input::Drop(column), Some(person)) => {
                self.cursor = column;
                self.drop_disc(person);
            }
            (Input::Aim(column) | Input::Drop(column), _) => self.cursor = column,
            (Input::Confirm, Some(person)) => self.drop_disc(person),
            (Input::Confirm, None) => self.table.play_on(self.now),
            (Input::Swap, Some(person)) if is_choosing => self.apply(person, Action::Swap),
            (Input::Stay, Some(person)) if is_choosing => self.apply(person, Action::Stay),
            (Input::Undo, _) => self.steer(Action::Undo),
            (Input::Yes, _) => self.steer(Action::Redo),
            (Input::Resign, _) => {
                self.mode = self.person_who_may_resign().map_or(Mode::Playing, Mode::Resigning)
            }
            (Input::Draw, Some(person)) => self.concede(person, Action::Offer(OfferKind::Draw)),
            (Input::Hint, Some(_)) if is_choosing => {
                self.message = Some(words::NO_HINT_FOR_A_SIDE.into())
            }
            (Input::Hint, Some(_)) => self.start_hint(),
            (Input::Analysis, _) => {
                let is_off = matches!(self.analysing, Analysing::Off);
                self.analysing = if is_off { Analysing::Due } else { Analysing::Off };
            }
            (Input::Threats, _) => self.help.toggle(Part::Threats),
            (Input::Review, _) => self.start_review(),
            (Input::Variations, _) => match session.round().variations() {
                variations if variations.is_empty() => {
                    self.message = Some("This game has no variations.".into())
                }
                variations => self.leave_game_for(Mode::Browsing(variations, 0)),
            },
            _ => {}
        }
    }

    /// The person at the keyboard: the one to move, or else the only one.
    pub fn person_who_may_resign(&self) -> Option<usize> {
        let session = self.session();
        let mut people =
            (0..session.players().len()).filter(|&player| session.players()[player].is_person());
        let only = people.next().filter(|_| people.next().is_none());
        session.situation().actor().and(session.person_to_act().or(only))
    }

    fn drop_disc(&mut self, person: usize) {
        match self.help.warning(self.table.session().game(), self.cursor, self.names()) {
            Some(warning) => self.message = Some(warning),
            None => self.apply(person, Action::Move(self.cursor)),
        }
    }

    fn apply(&mut self, player: usize, action: Action) {
        let result = self.table.act(player, action, self.now);
        self.report(result);
    }

    fn steer(&mut self, action: Action) {
        let result = self.table.steer(action, self.now);
        self.report(result);
    }

    fn concede(&mut self, player: usize, action: Action) {
        self.mode = Mode::Playing;
        let result = self.table.concede(player, action, self.now);
        self.report(result);
    }

    fn report(&mut self, result: Result<Vec<Event>, Refusal>) {
        self.message = Some(match result {
            Ok(events) => return self.show(&events),
            Err(Refusal::Illegal(MoveError::ColumnFull(column))) => {
                format!("Column {column} is full.")
            }
            Err(refusal @ (Refusal::MissesWin | Refusal::MissesBlock)) => {
                format!("Not a good idea: {refusal}.")
            }
            Err(Refusal::SideToChoose) => "Choose first: s swaps, and k keeps your colour.".into(),
            Err(refusal) => words::sentence(refusal),
        });
    }

    fn move_cursor(&mut self, steps_right: usize) {
        let index = (self.cursor.index() + steps_right) % self.session().rules().columns();
        self.cursor = Column::from_index(index).unwrap_or(self.cursor);
    }

    fn start_hint(&mut self) {
        if let Some(step) = self.help.next_step(self.table.session().game()) {
            return self.show_hint(step);
        }
        let known =
            self.analysis().cloned().unwrap_or_else(|| Analysis::new(self.session().game()));
        let coach = Arc::clone(&self.coach);
        self.hint = Some(Job::start(move |host, send| send(coach.hint_after(known, host))));
        self.message = Some("Looking for a hint…".into());
    }

    fn start_review(&mut self) {
        let situation = self.session().situation();
        let rules = self.session().rules();
        match self.coach.solver(rules) {
            Err(error) if rules.seats() > 2 => self.message = Some(format!("No review: {error}.")),
            _ if situation.game().ply() == 0 => {
                self.message = Some("There is no move to review.".into())
            }
            solver => {
                let is_person =
                    |seat: &Seat| self.session().players()[situation.player_in(*seat)].is_person();
                let people = rules.all_seats().filter(is_person).collect();
                let study = searches::review(situation, solver.ok());
                self.leave_game_for(Mode::Reviewing(Reviewing::new(study, people)));
            }
        }
    }

    /// Stops the clocks and the programs until [`Self::return_to_game`].
    fn leave_game_for(&mut self, mode: Mode) {
        if self.session().is_live() {
            self.steer(Action::Pause);
        }
        self.show(&[Event::CursorMoved]);
        self.mode = mode;
    }

    fn return_to_game(&mut self) {
        (self.mode, self.message) = (Mode::Playing, None);
        self.table.start_clocks(self.now);
    }

    /// Goes back to before the move with `index` or, if a program made it, to a person's last turn.
    /// That only moves the session's cursor, so the game stays.
    fn retry(&mut self, index: usize) {
        let session = self.session();
        let Some(node) = session.round().line()[index].1 else {
            return self.message = Some("That move is part of the opening.".into());
        };
        let mut trial = session.clone();
        let actions = [Action::Visit(node), Action::Undo];
        if actions.iter().any(|action| trial.apply(0, action.clone(), self.now).is_err()) {
            return self.message = Some("No move of yours comes before this one.".into());
        }
        self.return_to_game();
        actions.into_iter().for_each(|action| self.steer(action));
    }
}
