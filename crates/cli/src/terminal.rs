//! The whole terminal as a screen, with its keys and mouse.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};

use crate::{console_font, interrupt, output};

/// The terminal is given back as it was when this is dropped. Signals only set the flag of
/// [`interrupt`], so look at it between frames.
pub struct FullScreen {
    /// Its own drop panics if the terminal has been closed.
    terminal: ManuallyDrop<DefaultTerminal>,
    events: Receiver<io::Result<(Event, Instant)>>,
    /// The thread that reads events ends with this.
    is_open: Arc<()>,
}

impl FullScreen {
    pub fn is_possible() -> bool {
        io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && !output::is_dumb_terminal()
            && output::takes_escapes()
    }

    pub fn enter() -> io::Result<Self> {
        interrupt::catch();
        let terminal = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        let (sender, events) = mpsc::sync_channel(64);
        let screen = Self { terminal: ManuallyDrop::new(terminal), events, is_open: Arc::new(()) };
        let is_open = Arc::downgrade(&screen.is_open);
        // Once the terminal has been closed, reading from it never returns.
        thread::Builder::new().spawn(move || forward_events(&sender, &is_open))?;
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        let drawn = self.terminal.draw(|frame| {
            render(frame);
            if console_font::is_in_use() {
                console_font::put_stand_ins(frame.buffer_mut());
            }
        });
        drawn.map(drop)
    }

    /// The next event, if one comes in time.
    pub fn event(&self, wait: Duration) -> io::Result<Option<Event>> {
        Ok(self.timed_event(wait)?.map(|(event, _)| event))
    }

    /// The same, and when it came, which a slow frame does not change.
    pub fn timed_event(&self, wait: Duration) -> io::Result<Option<(Event, Instant)>> {
        self.events.recv_timeout(wait).ok().transpose()
    }
}

fn forward_events(sender: &SyncSender<io::Result<(Event, Instant)>>, is_open: &Weak<()>) {
    while is_open.strong_count() > 0 {
        // A read that outlasted the screen would take the key that closes a window of our own.
        if cfg!(windows) && event::poll(interrupt::POLL).is_ok_and(|has_come| !has_come) {
            continue;
        }
        if sender.send(event::read().map(|event| (event, Instant::now()))).is_err() {
            return;
        }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // A terminal that has been closed needs no restoring.
        let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
    }
}
