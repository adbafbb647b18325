//! The console that Windows opens for a double click, and closes the moment that the program ends.

use std::io::{self, IsTerminal, Write};

use ratatui::crossterm::cursor;

use crate::interrupt;

/// To be asked before anything is printed. A shell would have moved the cursor with its prompt.
pub fn is_ours() -> bool {
    cfg!(windows)
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && cursor::position().is_ok_and(|place| place == (0, 0))
}

/// Keeps the last board or the error on show until it has been read.
pub fn hold_open() {
    const FAREWELL: &str = "\nFor other games and commands, run `connect4 --help` in a terminal.\n\
        Press Enter to close this window.";
    if !interrupt::is_requested() && writeln!(io::stdout(), "{FAREWELL}").is_ok() {
        let _ = io::stdin().read_line(&mut String::new());
    }
}
