//! A person's tournament in line mode.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::RecvTimeoutError;

use anyhow::{Context, Result};
use connect4_engine::notation::Parser;
use connect4_machine::play_time::PlayTime;

use super::person::HELP_IN_A_TOURNAMENT;
use super::{Dialogue, Entries};
use crate::commands::play::help::Help;
use crate::commands::play::table::Table;
use crate::commands::play::visit::{ProgramVisit, Sign, Visit};
use crate::commands::play::words;
use crate::interrupt;
use crate::prompt::{self, Entry};

pub struct LineVisit {
    parser: Parser,
    /// A pairing's dialogue borrows them.
    entries: Option<Entries>,
}

impl LineVisit {
    pub fn begin(parser: Parser) -> io::Result<Self> {
        if io::stdin().is_terminal() {
            writeln!(io::stderr(), "{HELP_IN_A_TOURNAMENT}")?;
        }
        Ok(Self { parser, entries: Some(prompt::start_reading(parser)?) })
    }
}

impl Visit for LineVisit {
    fn play(&mut self, table: &mut Table, time: &PlayTime) -> Result<bool> {
        let mut dialogue = Dialogue::new(table, Help::default(), self.parser, time);
        dialogue.entries = self.entries.take();
        let played = dialogue.play_pairing();
        self.entries = dialogue.entries;
        played
    }

    fn idle(&mut self) -> Result<Sign> {
        // A pipe's entries are moves for the games to come.
        let Some(entries) = self.entries.as_ref().filter(|_| io::stdin().is_terminal()) else {
            return ProgramVisit.idle();
        };
        Ok(match entries.recv_timeout(interrupt::POLL) {
            Err(RecvTimeoutError::Timeout) => Sign::None,
            Err(RecvTimeoutError::Disconnected) | Ok(Ok(Entry::Quit)) => Sign::Leaves,
            Ok(entry) => entry.context("cannot read standard input").and(Ok(Sign::IsThere))?,
        })
    }
}

impl Dialogue<'_> {
    /// False if the person leaves.
    fn play_pairing(&mut self) -> Result<bool> {
        let (mut introduced, mut concluded) = (0, 0);
        loop {
            let game = self.session().rounds().len();
            if let Some(pairing) = self.table.pairing().filter(|_| introduced != game) {
                introduced = game;
                writeln!(self.out, "\n{}", words::game_of_pairing(pairing, game))?;
                self.introduce_game()?;
            }
            if self.table.has_ended() && std::mem::replace(&mut concluded, game) != game {
                self.conclude()?;
            }
            let stays = match self.table.has_ended() {
                _ if self.table.has_pairing_ended() => return Ok(true),
                true => self.listen(true)?,
                false => self.take_turn()?,
            };
            if !stays {
                return Ok(false);
            }
        }
    }
}
