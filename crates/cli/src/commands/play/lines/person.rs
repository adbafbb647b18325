//! A person's turn in line mode.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use connect4_engine::Seat;
use connect4_engine::notation::format_position;
use connect4_session::{Action, Event, Refusal, Stage};

use super::{Dialogue, Waited, wait};
use crate::commands::play::help::Part;
use crate::commands::play::{transcript, words};
use crate::prompt::{self, Entry};
use crate::{interrupt, reasons};

const HELP: &str =
    "Enter a column's number, or undo, redo, variations, hint, draw, resign or quit.";
const HELP_IN_A_ROOM: &str =
    "Enter a column's number, or undo, draw, withdraw, abort, claim, resign or quit.";
pub const HELP_IN_A_TOURNAMENT: &str =
    "Enter a column's number, or draw or resign. To leave the tournament, enter quit.";
const NOT_VALID: &str = "Not valid. Try again.";

#[derive(PartialEq, Eq)]
pub enum Next {
    AskAgain,
    GoOn,
    Leave,
}

impl Dialogue<'_> {
    /// False if the person leaves.
    pub(super) fn ask_person(&mut self, person: usize) -> Result<bool> {
        self.start_reading()?;
        let is_asked = self.table.person_asked().is_some();
        // In a room, whoever offers may have moved since.
        if !is_asked || self.table.remote().is_some() {
            self.show_board()?;
        }
        let situation = self.session().situation();
        let request = match situation.stage() {
            _ if is_asked => "accept or decline".into(),
            Stage::ChoosingSide => {
                let first = situation.player_in(Seat::FIRST) + 1;
                format!("swap to take the discs marked {first}, or stay")
            }
            _ => "index of column to play".into(),
        };
        loop {
            write!(self.out, "{}, enter {request}: ", self.title(person))?;
            self.out.flush()?;
            let waited = loop {
                match self.next_entry() {
                    // Somebody has only come or gone.
                    Ok(Waited::News(notices))
                        if notices.is_empty()
                            && is_asked == self.table.person_asked().is_some() => {}
                    waited => break waited,
                }
            };
            if !matches!(waited, Ok(Waited::Got(_))) {
                writeln!(self.out)?;
            }
            match self.respond(waited?)? {
                Next::AskAgain => {}
                next => return Ok(next == Next::GoOn),
            }
        }
    }

    fn show_board(&mut self) -> io::Result<()> {
        if let Some(clocks) = transcript::clocks(self.session(), self.time.now()) {
            writeln!(self.out, "{clocks}")?;
        }
        let (grid, indices) = transcript::board(self.session().situation());
        writeln!(self.out, "\n{grid}\n\n{indices}")?;
        let threats = reasons::list_threats(self.session().game(), self.names());
        let threats = threats.filter(|_| self.help.has(Part::Threats));
        threats.iter().try_for_each(|threats| writeln!(self.out, "{threats}"))
    }

    fn help_line(&self) -> &'static str {
        match (self.table.pairing(), self.table.remote()) {
            (Some(_), _) => HELP_IN_A_TOURNAMENT,
            (None, Some(_)) => HELP_IN_A_ROOM,
            (None, None) => HELP,
        }
    }

    fn start_reading(&mut self) -> io::Result<()> {
        if self.entries.is_none() {
            if io::stdin().is_terminal() {
                writeln!(io::stderr(), "{}", self.help_line())?;
            }
            self.entries = Some(prompt::start_reading(self.parser)?);
        }
        Ok(())
    }

    pub(super) fn next_entry(&mut self) -> Result<Waited<Entry>> {
        self.start_reading()?;
        let entries = self.entries.as_ref().context("standard input is not being read")?;
        Ok(match wait(self.table, self.time, entries)? {
            Waited::Got(entry) => Waited::Got(entry.context("cannot read standard input")?),
            Waited::News(notices) => Waited::News(notices),
            Waited::Closed => Waited::Closed,
        })
    }

    pub(super) fn respond(&mut self, waited: Waited<Entry>) -> Result<Next> {
        match waited {
            Waited::Got(Entry::Quit) => self.leave("Game abandoned"),
            Waited::Closed => self.leave("End of input: game abandoned"),
            Waited::News(notices) => self.announce(notices).and(Ok(Next::GoOn)),
            Waited::Got(entry) => match self.obey(entry) {
                Ok(events) => self.announce(events.into_iter().map(Ok)).and(Ok(Next::GoOn)),
                Err(reply) => Ok(writeln!(self.out, "{reply}").and(Ok(Next::AskAgain))?),
            },
        }
    }

    /// What the entry changed, or else the reply to it.
    fn obey(&mut self, entry: Entry) -> Result<Vec<Event>, String> {
        let (is_asked, is_remote) =
            (self.table.person_asked().is_some(), self.table.remote().is_some());
        let action = match entry {
            Entry::Accept if is_asked => Action::Accept,
            Entry::Decline if is_asked => Action::Decline,
            Entry::Draw if is_asked && !is_remote => Action::Accept,
            // At one screen, any other entry could be meant for the player who offers.
            _ if is_asked && !is_remote => return Err(NOT_VALID.into()),
            Entry::Column(column) => {
                match self.help.warning(self.table.session().game(), column, self.names()) {
                    Some(warning) => return Err(reasons::paragraph(&warning)),
                    None => Action::play(column),
                }
            }
            Entry::Swap => Action::Swap,
            Entry::Stay => Action::Stay,
            Entry::Undo => Action::Undo,
            Entry::Redo => Action::Redo,
            Entry::Resign => Action::Resign,
            Entry::Draw => Action::OfferDraw,
            Entry::Withdraw => Action::Withdraw,
            Entry::Abort => Action::Abort,
            Entry::Claim => Action::Claim,
            Entry::Variation(number) => {
                let variations = self.session().round().variations();
                let variation = variations.get(number.wrapping_sub(1));
                Action::Visit {
                    node: variation.ok_or(format!("There is no variation {number}."))?.node,
                }
            }
            Entry::Variations => return Err(transcript::variations(self.session())),
            Entry::Hint => return Err(self.hint()),
            Entry::Help => return Err(self.help_line().into()),
            Entry::Accept | Entry::Decline | Entry::Quit | Entry::Invalid => {
                return Err(NOT_VALID.into());
            }
        };
        let (now, plays_on) = (self.time.now(), matches!(action, Action::Visit { .. }));
        let events = self.table.act(action, now).map_err(|refusal| reply_to(&refusal))?;
        if plays_on {
            self.table.play_on(now);
        }
        Ok(events)
    }

    fn hint(&mut self) -> String {
        if !self.table.may_get_help() {
            return words::NO_HELP_IN_A_ROOM.into();
        }
        if *self.session().situation().stage() == Stage::ChoosingSide {
            return words::NO_HINT_FOR_A_SIDE.into();
        }
        let (game, names) = (self.table.session().game(), self.names());
        let step = self.help.next_step(game).unwrap_or_else(|| {
            self.help.first_step(game, &self.coach.hint(game, interrupt::catch()), names)
        });
        step.0
    }

    /// A game in a room is not abandoned, since the seat is kept.
    fn leave(&mut self, message: &str) -> Result<Next> {
        if self.table.remote().is_none() {
            writeln!(
                self.out,
                "{message} at position {}.",
                format_position(self.session().game())
            )?;
        }
        Ok(Next::Leave)
    }
}

/// Programs read line mode, so two of its replies are fixed.
fn reply_to(refusal: &Refusal) -> String {
    use Refusal::*;
    match refusal {
        ColumnFull { .. } | NoSuchColumn { .. } | SideToChoose | NoSideToChoose => NOT_VALID.into(),
        MissesWin | MissesBlock => "Not a good idea. Try again.".into(),
        other => words::refusal(other),
    }
}
