//! The reader's remedies, in the words of the page.

use std::fmt::Display;

use connect4_engine::notation::Remedy;

pub fn with_remedy(cause: impl Display, remedy: Option<Remedy>) -> String {
    let advice = match remedy {
        Some(Remedy::ZeroBased) => {
            "if its columns count from 0, tick the box for that under Open".into()
        }
        Some(Remedy::ZeroBasedDigits) => {
            "put commas between the moves, and tick “Its columns count from 0” under Open".into()
        }
        Some(Remedy::Field) => "head the column of positions with “moves”".into(),
        Some(Remedy::First) => "to change that, use Edit board in Analysis".into(),
        Some(Remedy::Connect(length)) => format!("choose lines of {length} in Setup first"),
        Some(Remedy::Seats(seats)) => format!("choose {seats} players in Setup first"),
        Some(Remedy::Size { columns, rows }) => format!("choose {columns}×{rows} in Setup first"),
        _ => return cause.to_string(),
    };
    format!("{cause}; {advice}")
}
