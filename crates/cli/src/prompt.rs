//! What a person types in line mode, and in a lesson.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use connect4_engine::Column;
use connect4_engine::notation::Parser;

/// No entry is this long, so the rest of such a line need not be kept.
const MAX_ENTRY: usize = 1024;

pub enum Entry {
    Column(Column),
    Undo,
    Redo,
    Swap,
    Stay,
    Resign,
    Draw,
    Accept,
    Decline,
    Withdraw,
    Abort,
    Claim,
    /// Lists the variations.
    Variations,
    /// Goes to the variation with this number.
    Variation(usize),
    Hint,
    Help,
    Quit,
    Invalid,
}

/// A thread reads the entries, so that Ctrl-C or a clock can end the wait for one.
pub fn start_reading(parser: Parser) -> io::Result<Receiver<io::Result<Entry>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || {
        let mut entries = std::iter::from_fn(|| read(&parser, &mut io::stdin().lock()).transpose());
        entries.try_for_each(|entry| sender.send(entry))
    })?;
    Ok(receiver)
}

fn read(parser: &Parser, input: &mut impl BufRead) -> io::Result<Option<Entry>> {
    let mut line = Vec::new();
    if input.take(MAX_ENTRY as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() == MAX_ENTRY && !line.ends_with(b"\n") {
        return input.skip_until(b'\n').and(Ok(Some(Entry::Invalid)));
    }
    let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
    Ok(Some(match (parser.parse_column(&text), text.as_str()) {
        (Some(column), _) => Entry::Column(column),
        (_, "undo" | "u") => Entry::Undo,
        (_, "redo") => Entry::Redo,
        (_, "swap") => Entry::Swap,
        (_, "stay") => Entry::Stay,
        (_, "resign") => Entry::Resign,
        (_, "draw") => Entry::Draw,
        (_, "accept" | "yes" | "y") => Entry::Accept,
        (_, "decline" | "no" | "n") => Entry::Decline,
        (_, "withdraw") => Entry::Withdraw,
        (_, "abort") => Entry::Abort,
        (_, "claim") => Entry::Claim,
        (_, "variations" | "variation") => Entry::Variations,
        (_, "hint" | "h") => Entry::Hint,
        (_, "help" | "?") => Entry::Help,
        (_, "quit" | "q" | "exit") => Entry::Quit,
        _ => {
            let number =
                text.strip_prefix("variation").and_then(|number| number.trim().parse().ok());
            number.map_or(Entry::Invalid, Entry::Variation)
        }
    }))
}
