//! A person's tournament on the full screen: the board, and between pairings the story so far.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use connect4_engine::notation::Parser;
use connect4_machine::play_time::PlayTime;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph};

use super::app::App;
use super::input::{Controls, Input};
use super::theme::Theme;
use super::{CLOCK_FRAME, run, status, take_over, view};
use crate::commands::play::help::Help;
use crate::commands::play::table::Table;
use crate::commands::play::visit::{Sign, Visit};
use crate::terminal::FullScreen;
use crate::{exit, output};

/// How long a pairing's last board stays, which is well within the usual pause between rounds.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub struct ScreenVisit {
    // It is dropped first, so that the story is printed on the terminal that it gives back.
    screen: FullScreen,
    story: Story,
    parser: Parser,
    is_cut_off: bool,
}

struct Story(Vec<String>);

impl ScreenVisit {
    pub fn begin(parser: Parser) -> Result<Self> {
        Ok(Self { screen: take_over()?, story: Story(Vec::new()), parser, is_cut_off: false })
    }
}

impl Visit for ScreenVisit {
    fn tell(&mut self, line: String) -> Result<()> {
        self.story.0.push(line);
        Ok(())
    }

    fn show_trouble(&mut self, note: Option<String>) {
        self.is_cut_off = note.is_some();
    }

    fn play(&mut self, table: &mut Table, time: &PlayTime) -> Result<bool> {
        let mut ended_at = None;
        let is_done = |table: &Table| {
            table.has_pairing_ended()
                && ended_at.get_or_insert_with(Instant::now).elapsed() >= LAST_LOOK
        };
        let app = App::new(table, Help::default(), time.now());
        run(&mut self.screen, app, Controls::new(self.parser), time, is_done)
    }

    fn idle(&mut self) -> Result<Sign> {
        self.screen.draw(|frame| self.story.draw(frame, self.is_cut_off))?;
        let Some(event) = self.screen.event(CLOCK_FRAME)? else { return Ok(Sign::None) };
        match (Controls::new(self.parser).input(&event, None), event) {
            (Some(Input::Quit), _) => Ok(Sign::Leaves),
            (Some(Input::Interrupt), _) => Err(exit::interrupted()),
            (_, Event::Key(key)) if key.code == KeyCode::Enter => Ok(Sign::IsThere),
            _ => Ok(Sign::None),
        }
    }
}

impl Story {
    /// As much of its end as fits, with the last line in front.
    fn draw(&self, frame: &mut Frame<'_>, is_cut_off: bool) {
        let theme = Theme::new(output::colour_is_allowed());
        frame.render_widget(Block::new().style(theme.backdrop()), frame.area());
        let heights = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
        let [text, state, keys] = Layout::vertical(heights).areas(frame.area());
        let (text, mut lines) = (text.inner(Margin::new(2, 1)), Vec::new());
        for (number, told) in (1..).zip(&self.0) {
            let style = if number == self.0.len() { theme.accent() } else { Style::new() };
            let parts = textwrap::wrap(told, usize::from(text.width));
            lines.extend(parts.into_iter().map(|part| Line::styled(part, style)));
        }
        lines.drain(..lines.len().saturating_sub(text.height.into()));
        frame.render_widget(Paragraph::new(lines), text);
        let hint = if is_cut_off { status::CUT_OFF } else { "Each game opens by itself." };
        frame.render_widget(Line::styled(hint, theme.quiet()).centered(), state);
        frame.render_widget(
            view::key_line(&[view::LEAVING_KEY], keys.width.into(), theme).centered(),
            keys,
        );
    }
}

impl Drop for Story {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"));
    }
}
