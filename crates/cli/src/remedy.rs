//! The flags that put right what the position reader complains of.

use std::fmt::Display;

use connect4_engine::notation::{Entry, Format, Note, ParseError, Remedy};

use crate::output;

/// The cause of `error`, and the flag that may cure it.
pub fn of_error(error: &ParseError) -> String {
    with_flag(error, error.remedy())
}

/// The line and the text of `note`, and the flag that settles its doubt.
pub fn of_note(note: &Note) -> String {
    format!("line {}: {}", note.line(), with_flag(note, note.remedy()))
}

/// Warns of what had to be assumed about a position that was given as an argument.
pub fn warn_of_doubt(entry: &Entry) {
    if let Some(doubt) = entry.doubt() {
        output::warning(with_flag(doubt, doubt.remedy()));
    }
}

fn with_flag(cause: impl Display, remedy: Option<Remedy>) -> String {
    let advice = match remedy {
        Some(Remedy::ZeroBased) => "if your columns count from 0, pass --zero-based".into(),
        Some(Remedy::ZeroBasedDigits) => {
            "if each digit is a move that counts from 0, pass --format digits --zero-based".into()
        }
        Some(Remedy::Format(Format::Digits)) => {
            "if each digit is a move, pass --format digits".into()
        }
        Some(Remedy::Format(format)) => format!("to read it as {format}, pass --format {format}"),
        Some(Remedy::Field) => "pick a column with --field, by its heading or its number".into(),
        Some(Remedy::First) => "if another disc moved first, name it with --first".into(),
        Some(Remedy::Size { columns, rows }) => format!("pass --columns {columns} --rows {rows}"),
        Some(Remedy::Connect(length)) => format!("pass --connect {length}"),
        Some(Remedy::Seats(seats)) => format!("pass --seats {seats}"),
        _ => return cause.to_string(),
    };
    format!("{cause}: {advice}")
}
