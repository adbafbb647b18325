//! Messages on standard error, JSON lines, and whether to use colour.
//!
//! Commands print results with `writeln!` and `?`, never `println!`, which panics on a closed pipe.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use connect4_arena::inner::printable;
use serde::Serialize;

use crate::progress;

pub const ESTIMATES_NOTE: &str = "A chance is an estimate, in which a draw counts as half a win.";

/// Whether the user allows colour, by `NO_COLOR` and `TERM`.
pub fn colour_is_allowed() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && !is_dumb_terminal()
}

pub fn is_dumb_terminal() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// A console on Windows prints escape sequences as text until it is asked not to, which this does.
pub fn takes_escapes() -> bool {
    #[cfg(windows)]
    return ratatui::crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

/// `style` if `stream` shows colour, and otherwise no style.
pub fn style_for(stream: &impl IsTerminal, style: Style) -> Style {
    if stream.is_terminal() && colour_is_allowed() && takes_escapes() {
        style
    } else {
        Style::new()
    }
}

pub fn error(message: impl Display) {
    report("error", AnsiColor::Red, &message);
}

pub fn warning(message: impl Display) {
    report("warning", AnsiColor::Yellow, &message);
}

pub fn note(message: impl Display) {
    report("note", AnsiColor::Cyan, &message);
}

fn report(kind: &str, colour: AnsiColor, message: &dyn Display) {
    let style = style_for(&io::stderr(), colour.on_default().bold());
    // A message may quote a name or a bot's words, which the terminal must not act on.
    let shown = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
    let message = Vec::from_iter(message.to_string().split('\n').map(shown)).join("\n");
    let line = format!("{style}{kind}:{style:#} {message}\n");
    // If standard error is closed, there is nobody left to tell.
    let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// Writes `value` as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// A count with its noun, as in "1 ply" or "2 plies".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
