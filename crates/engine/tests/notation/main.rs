//! Positions in every form, alone and in files.

mod files;
mod forms;
mod printed;
mod properties;
mod tables;

use connect4_engine::Rules;
use connect4_engine::notation::{Item, Parser, Reader, format_position};

const STANDARD: Parser = Parser::new(Rules::STANDARD);

fn parser(columns: usize, rows: usize) -> Parser {
    Parser::new(Rules::new(columns, rows, 4).unwrap())
}

/// The position in its output form, or the error's message.
fn parsed(parser: Parser, text: &str) -> String {
    parser.parse(text).map_or_else(|error| error.to_string(), |game| format_position(&game))
}

/// Each item in a word: its position, `error` or `note`; and `failed` for a failure to read.
fn summary(parser: Parser, input: impl std::io::Read) -> String {
    let word = |item| match item {
        Ok(Item::Entry(entry)) => entry.game().map_or("error".into(), format_position),
        Ok(_) => "note".into(),
        Err(_) => "failed".into(),
    };
    Reader::new(parser, input).map(word).collect::<Vec<_>>().join(" ")
}
