//! What a line is by itself: a position, with or without a label, or a title.

use super::{Cause, Kind, Line, Parser, Piece, drawing, label};
use crate::encoding::UNREADABLE;
use crate::positions::text::{split_while, uncommented};
use crate::positions::{Format, brackets, fen, link, moves};

pub fn piece(parser: &Parser, line: &Line) -> Piece {
    let text = line.text.trim();
    let whole = |text: &str| Piece::new(line.number, text, Kind::Position);
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    let is_all_moves = parser.format == Some(Format::Moves);
    let is_scored = rest.strip_prefix(' ').is_some_and(|it| label::is_score(parser, it));
    if line.is_cut {
        return Piece::fault(line, Cause::LineTooLong);
    } else if rest.is_empty() || line.is_failed_formula() {
        return whole(text);
    } else if digits.len() > 2 && is_scored && !is_all_moves {
        // The usual line of a large file needs no further search.
        return Piece::new(line.number, digits, Kind::Labelled);
    }
    let code = uncommented(text);
    let list = brackets::bracketed(text).filter(|_| text.starts_with(['{', '[']));
    let mut links = code.split_whitespace().filter(|word| link::is_link(word));
    let is_fen = parser.format == Some(Format::Fen) || fen::resembles(parser.rules, code);
    match (list, links.next(), links.next()) {
        (Some((_, label)), ..) if !label.contains(['{', '[']) => {
            whole(&text[..text.len() - label.len()])
        }
        (None, Some(link), None) => whole(link),
        (None, _, Some(_)) => Piece::fault(line, Cause::TwoPositions),
        _ if is_fen || is_all_moves || brackets::start(code).is_some() => whole(code),
        _ if is_sentence(parser, code) => Piece::fault(line, Cause::NoPosition),
        _ => label::split(parser, line.number, code),
    }
}

/// Whether `line` starts with a position, and has no other.
pub fn is_position(parser: &Parser, line: &Line) -> bool {
    let piece = piece(parser, line);
    !line.is_filler()
        && !matches!(piece.kind, Kind::Fault(_) | Kind::Doubtful { is_score: false })
        && parser.recognises(&piece.text)
}

/// Whether `line` is words, rather than a position or a slip in writing one.
pub fn is_title(parser: &Parser, line: &Line) -> bool {
    let (rules, text) = (parser.rules, line.text.trim());
    let from_first_word =
        text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != UNREADABLE);
    let word = split_while(from_first_word, |c| c.is_alphabetic() || c == UNREADABLE).0;
    let is_column = |c: char| moves::column(parser, c.encode_utf8(&mut [0; 4])).is_some();
    let is_words = from_first_word.is_empty() || !word.chars().all(is_column);
    let is_data = line.is_cut
        || line.is_failed_formula()
        || text.trim_start_matches(['[', ' ']).starts_with('{')
        || link::is_link(text)
        || drawing::resembles(rules, text);
    (is_words || is_sentence(parser, text)) && !is_data && !is_position(parser, line)
}

/// Whether `text` is prose that starts like moves: `A list`, `12 hard games`, `7x6 games` or `b =`.
fn is_sentence(parser: &Parser, text: &str) -> bool {
    let (first, rest) = split_while(text, |c| !matches!(c, ' ' | ',' | ':' | '='));
    let is_word =
        |word: &&str| word.trim_end_matches(['.', ':', '!']).chars().all(char::is_alphabetic);
    let words: Vec<_> =
        rest.split([' ', ',']).filter(|it| !it.is_empty()).take_while(is_word).collect();
    let words = if words.first().is_some_and(|word| word.len() > 1) { words.len() } else { 0 };
    let is_capitalised = first.rfind(char::is_uppercase) == Some(0);
    let is_short =
        (1..=if first.contains(char::is_numeric) { 2 } else { 4 }).contains(&first.len());
    let (columns, rows) = (parser.rules.columns(), parser.rules.rows());
    let is_size =
        [format!("{columns}x{rows}"), format!("{rows}x{columns}")].contains(&first.into());
    (is_capitalised || is_size) && words > 0
        || is_short && (words > 1 || rest.ends_with(['=', ':']))
}
