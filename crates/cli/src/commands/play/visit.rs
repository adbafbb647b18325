//! The terminal through a whole tournament. One front end has it from the first pairing to the
//! last, since a reader of its input cannot be called back.

use std::io::{self, Write};
use std::thread;

use anyhow::Result;
use connect4_engine::notation::Parser;
use connect4_machine::play_time::PlayTime;

use super::lines::LineVisit;
use super::screen::ScreenVisit;
use super::table::Table;
use super::unattended;
use crate::{interrupt, output};

pub trait Visit {
    /// Shows a line of the tournament's story.
    fn tell(&mut self, line: String) -> Result<()> {
        Ok(writeln!(io::stdout(), "{line}")?)
    }

    /// Says that the server cannot be reached, or with `None` that it can.
    fn show_trouble(&mut self, note: Option<String>) {
        note.into_iter().for_each(output::note);
    }

    /// Plays the games of a pairing. False if the player leaves the tournament.
    fn play(&mut self, table: &mut Table, time: &PlayTime) -> Result<bool>;

    /// Lets a moment pass between pairings.
    fn idle(&mut self) -> Result<Sign>;
}

/// What a moment has shown of the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    None,
    /// A person has pressed Enter. A program or a pipe is always there.
    IsThere,
    Leaves,
}

pub fn by_person(is_full_screen: bool, parser: Parser) -> Result<Box<dyn Visit>> {
    Ok(match is_full_screen {
        true => Box::new(ScreenVisit::begin(parser)?),
        false => Box::new(LineVisit::begin(parser)?),
    })
}

/// A program plays many games, so its moves are not shown.
pub struct ProgramVisit;

impl Visit for ProgramVisit {
    fn play(&mut self, table: &mut Table, time: &PlayTime) -> Result<bool> {
        while !table.has_pairing_ended() {
            let was_in_trouble = table.trouble().is_some();
            unattended::step(table, time)?;
            table.trouble().filter(|_| !was_in_trouble).into_iter().for_each(output::note);
            unattended::take_failure(table).into_iter().for_each(output::warning);
        }
        Ok(true)
    }

    fn idle(&mut self) -> Result<Sign> {
        thread::sleep(interrupt::POLL);
        Ok(Sign::IsThere)
    }
}
