//! What each input does, in each mode.

use std::sync::Arc;

use anyhow::Result;
use connect4_coach::Analysis;
use connect4_engine::{Column, Seat};
use connect4_session::{Action, Event, Refusal, Stage};

use super::{Analysing, App};
use crate::commands::play::help::Part;
use crate::commands::play::job::Job;
use crate::commands::play::screen::input::Input;
use crate::commands::play::screen::mode::{Mode, Reviewing};
use crate::commands::play::screen::searches;
use crate::commands::play::words;

impl App<'_> {
    pub fn act(&mut self, input: Input) -> Result<()> {
        let (is_asked, has_question) = (self.table.person_asked().is_some(), self.has_question());
        match (&mut self.mode, input) {
            (Mode::Playing, Input::Yes) if is_asked => self.apply(Action::Accept),
            (Mode::Playing, Input::Next | Input::Back) if is_asked => self.apply(Action::Decline),
            (Mode::Playing, _) if has_question => {}
            (Mode::Playing, Input::Next) if self.table.has_ended() => match self.table.remote() {
                Some(_) => self.apply(Action::NextGame),
                None => {
                    self.table.next_game(self.now)?;
                    self.show(&[Event::GameStarted]);
                }
            },
            (Mode::Playing, _) => self.act_in_game(input),

            (Mode::Resigning(_), Input::Yes) => {
                self.mode = Mode::Playing;
                self.apply(Action::Resign);
            }
            (Mode::Resigning(_), Input::Next | Input::Back) => self.mode = Mode::Playing,

            (Mode::Reviewing(reviewing), Input::Left | Input::Right | Input::Next) => {
                self.message = None;
                match input {
                    Input::Next => reviewing.go_to_next_key_move(),
                    _ => reviewing.step(if input == Input::Left { -1 } else { 1 }),
                }
            }
            (&mut Mode::Reviewing(Reviewing { index, .. }), Input::Confirm) => self.retry(index),
            (Mode::Reviewing(_), Input::Review | Input::Back) => self.return_to_game(),

            (Mode::Browsing(_, index), Input::Left | Input::Up) => *index = index.saturating_sub(1),
            (Mode::Browsing(variations, index), Input::Right | Input::Down) => {
                *index = (*index + 1).min(variations.len() - 1);
            }
            (Mode::Browsing(variations, index), Input::Confirm) => {
                let node = variations[*index].node;
                self.mode = Mode::Playing;
                self.apply(Action::Visit { node });
                self.table.play_on(self.now);
            }
            (Mode::Browsing(..), Input::Variations | Input::Back) => self.return_to_game(),
            _ => {}
        }
        Ok(())
    }

    fn act_in_game(&mut self, input: Input) {
        let (session, is_remote) = (self.session(), self.table.remote().is_some());
        let is_choosing = *session.situation().stage() == Stage::ChoosingSide;
        match (input, self.table.person_to_act()) {
            (Input::Left, _) => self.move_cursor(session.rules().columns() - 1),
            (Input::Right, _) => self.move_cursor(1),
            (Input::Drop(column), Some(_)) => {
                self.cursor = column;
                self.drop_disc();
            }
            (Input::Aim(column) | Input::Drop(column), _) => self.cursor = column,
            (Input::Confirm, Some(_)) => self.drop_disc(),
            (Input::Confirm, None) => self.table.play_on(self.now),
            (Input::Swap, Some(_)) if is_choosing => self.apply(Action::Swap),
            (Input::Stay, Some(_)) if is_choosing => self.apply(Action::Stay),
            (Input::Undo, _) => self.apply(Action::Undo),
            (Input::Yes, _) if !is_remote => self.apply(Action::Redo),
            (Input::Resign, _) => {
                self.mode = self.person_who_may_resign().map_or(Mode::Playing, Mode::Resigning)
            }
            (Input::Draw, person) if is_remote || person.is_some() => self.apply(Action::OfferDraw),
            (Input::Withdraw, _) if is_remote => self.apply(Action::Withdraw),
            (Input::Abort, _) if is_remote => self.apply(Action::Abort),
            (Input::Claim, _) if is_remote => self.apply(Action::Claim),
            (Input::Hint | Input::Analysis | Input::Threats | Input::Review, _)
                if !self.table.may_get_help() =>
            {
                self.message = Some(words::NO_HELP_IN_A_ROOM.into())
            }
            (Input::Analysis | Input::Threats | Input::Variations, _) if is_remote => {}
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
        let (session, table) = (self.session(), &self.table);
        let mut people = (0..session.players().len()).filter(|&it| table.is_person_here(it));
        let only =
            people.next().filter(|_| people.next().is_none() && !table.venue().has_free_seat());
        session.situation().actor().and(table.person_to_act().or(only))
    }

    fn drop_disc(&mut self) {
        match self.help.warning(self.table.session().game(), self.cursor, self.names()) {
            Some(warning) => self.message = Some(warning),
            None => self.apply(Action::play(self.cursor)),
        }
    }

    fn apply(&mut self, action: Action) {
        let result = self.table.act(action, self.now);
        self.report(result);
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
                let is_person = |seat: &Seat| self.table.is_person_here(situation.player_in(*seat));
                let people = rules.all_seats().filter(is_person).collect();
                let study = searches::review(situation, solver.ok());
                self.leave_game_for(Mode::Reviewing(Reviewing::new(study, people)));
            }
        }
    }

    /// Stops the clocks and the programs until [`Self::return_to_game`].
    fn leave_game_for(&mut self, mode: Mode) {
        if self.session().is_live() {
            self.apply(Action::Pause);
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
        if self.table.remote().is_some() {
            return self.report(Err(Refusal::NotInRoom));
        }
        let session = self.session();
        let Some(node) = session.round().line()[index].1 else {
            return self.message = Some("That move is part of the opening.".into());
        };
        let mut trial = session.clone();
        let actions = [Action::Visit { node }, Action::Undo];
        if actions.iter().any(|action| trial.apply(0, action.clone(), self.now).is_err()) {
            return self.message = Some("No move of yours comes before this one.".into());
        }
        self.return_to_game();
        actions.into_iter().for_each(|action| self.apply(action));
    }
}
