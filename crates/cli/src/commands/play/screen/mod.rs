//! Full-screen play. An `App` holds the state and takes inputs; the other modules draw it.

mod app;
mod board;
mod holding;
mod input;
mod layout;
mod mode;
mod panel;
mod searches;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod tournament;
mod view;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use connect4_engine::notation::{Parser, format_position};
use connect4_machine::play_time::PlayTime;

use self::app::App;
use self::holding::Holding;
use self::input::{Controls, Input};
use self::theme::Theme;
pub use self::tournament::ScreenVisit;
use super::help::Help;
use super::table::Table;
use super::{transcript, words};
use crate::terminal::FullScreen;
use crate::{exit, interrupt, output};

const BUSY_FRAME: Duration = Duration::from_millis(15);
const CLOCK_FRAME: Duration = Duration::from_millis(50);
const IDLE_FRAME: Duration = Duration::from_millis(200);

pub fn play(table: &mut Table, help: Help, parser: Parser, time: &PlayTime) -> Result<()> {
    let played = take_over().and_then(|mut screen| {
        run(&mut screen, App::new(table, help, time.now()), Controls::new(parser), time, |_| false)
    });
    // The screen is gone, so leave the game where it can be read and copied.
    let (session, mut out) = (table.session(), io::stdout().lock());
    let situation = session.situation();
    if situation.game().ply() > 0 {
        let (grid, indices) = transcript::board(situation);
        writeln!(out, "{grid}\n{indices}\nPosition {}", format_position(situation.game()))?;
    }
    if let Some(ending) =
        words::early_ending(situation, |player| transcript::player(session, player))
    {
        writeln!(out, "{ending}")?;
    }
    if situation.ending().is_some() {
        writeln!(out, "{}", transcript::result(session, situation))?;
    }
    played.map(drop)
}

fn take_over() -> Result<FullScreen> {
    FullScreen::enter().context("cannot take over the terminal; try --plain")
}

/// Runs until `is_done`. False if the person quits before.
fn run(
    screen: &mut FullScreen,
    mut app: App<'_>,
    mut controls: Controls,
    time: &PlayTime,
    mut is_done: impl FnMut(&Table) -> bool,
) -> Result<bool> {
    let theme = Theme::new(output::colour_is_allowed());
    let (mut holding, start) = (Holding::default(), Instant::now());
    while !interrupt::is_requested() {
        app.advance(time.now())?;
        if is_done(app.table) {
            return Ok(true);
        }
        let mut layout = None;
        screen.draw(|frame| layout = view::draw(frame, &app, theme))?;
        let mut wait = match app.session().running_clock() {
            _ if app.is_busy() || holding.is_in_doubt() => BUSY_FRAME,
            Some(_) => CLOCK_FRAME,
            None if app.table.remote().is_some() => CLOCK_FRAME,
            None => IDLE_FRAME,
        };
        let mut inputs = Vec::new();
        while let Some((event, came)) = screen.timed_event(std::mem::take(&mut wait))? {
            let input = controls.input(&event, layout.as_ref());
            inputs.extend(input.into_iter().flat_map(|input| holding.press(input, came - start)));
        }
        for input in inputs.into_iter().chain(holding.settle(start.elapsed())) {
            match input {
                Input::Quit => return Ok(false),
                Input::Interrupt => return Err(exit::interrupted()),
                _ => {
                    app.advance(time.now())?;
                    app.act(input)?;
                }
            }
        }
    }
    Err(exit::interrupted())
}
