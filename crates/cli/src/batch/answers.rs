use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use connect4_engine::Game;
use connect4_engine::notation::{Entry, Item};
use serde::Serialize;

use super::Batches;
use crate::{exit, interrupt, output, progress, remedy};

/// Standard output for a batch: whole lines, written together, with one for each failure too.
pub struct Answers {
    lines: Vec<u8>,
    flushed: Instant,
    json: bool,
    names_lines: bool,
    has_failed: bool,
    was_interrupted: bool,
}

#[derive(Serialize)]
struct Failure<'a> {
    input: &'a str,
    error: &'a str,
}

impl Answers {
    pub fn new(input: &Batches, json: bool) -> Self {
        let names_lines = input.has_lines();
        Self {
            lines: Vec::new(),
            flushed: Instant::now(),
            json,
            names_lines,
            has_failed: false,
            was_interrupted: false,
        }
    }

    /// Reports `item` if it is a note or a bad line, and otherwise gives its position.
    pub fn position<'i>(&mut self, item: &'i Item) -> io::Result<Option<(&'i Entry, &'i Game)>> {
        match item {
            Item::Entry(entry) => match entry.game() {
                Ok(game) => return Ok(Some((entry, game))),
                Err(error) => self.fail(entry, remedy::of_error(error))?,
            },
            Item::Note(note) => {
                self.flush()?;
                output::warning(remedy::of_note(note));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Writes `answer` as JSON or as text, whichever was asked for.
    pub fn write(&mut self, answer: &(impl Serialize + Display)) -> io::Result<()> {
        if self.json {
            output::json_line(&mut self.lines, answer)
        } else {
            writeln!(self.lines, "{answer}")
        }
    }

    pub fn fail(&mut self, entry: &Entry, cause: impl Display) -> io::Result<()> {
        self.has_failed = true;
        self.was_interrupted = interrupt::is_requested();
        self.write(&Failure { input: entry.input(), error: &cause.to_string() })?;
        self.flush()?;
        if self.names_lines {
            output::error(format_args!("line {}: {cause}", entry.line()));
        } else {
            output::error(format_args!("{}: {cause}", entry.input()));
        }
        Ok(())
    }

    /// Whether a position has failed since Ctrl-C. Its line is the last to be written.
    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        if !self.lines.is_empty() {
            progress::suspend(|| io::stdout().write_all(&self.lines))?;
            self.lines.clear();
        }
        Ok(())
    }

    /// Answers each position of `input` in turn, and finishes.
    pub fn answer_each<A: Serialize + Display>(
        mut self,
        input: Batches,
        mut answer: impl FnMut(&Game) -> Result<A>,
    ) -> Result<()> {
        for batch in input {
            for item in &batch? {
                let Some((entry, game)) = self.position(item)? else { continue };
                match answer(game) {
                    Ok(answer) => self.write(&answer)?,
                    Err(cause) => self.fail(entry, cause)?,
                }
                if interrupt::is_requested() {
                    return self.finish();
                }
                if self.flushed.elapsed() > super::TICK {
                    self.flush()?;
                }
            }
            self.flush()?;
        }
        self.finish()
    }

    /// Fails if any line did.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if self.has_failed { Err(exit::failed()) } else { Ok(()) }
    }
}

impl Display for Failure<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} error", self.input)
    }
}
