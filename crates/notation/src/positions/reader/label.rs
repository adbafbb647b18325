//! Where the moves or the cells of a line end, and whether what follows is only a label.

use super::{Caption, Cause, Kind, Parser, Piece, drawing, marks};
use crate::positions::text::{is_quote, split_while};
use crate::positions::write::is_wide;
use crate::positions::{Format, moves};

/// The piece of a line that is words between white space and punctuation.
pub fn split(parser: &Parser, number: usize, text: &str) -> Piece {
    let words: Vec<_> = words(text).collect();
    if words.first().is_none_or(|first| !first.joint.chars().all(is_quote)) {
        return Piece::new(number, text, Kind::Fault(Cause::NoPosition));
    }
    let line = Words { parser, text, words: &words };
    let (count, kind) = match line.position_length() {
        Ok(count) => (count, line.kind(count)),
        Err(cause) => (words.len(), Kind::Fault(cause)),
    };
    let label = text[words[count - 1].end..].to_owned();
    let caption = Caption { text: label.clone(), is_binding: true };
    Piece { label, caption, ..Piece::new(number, line.span(0, count), kind) }
}

/// Whether `text` is numbered moves, and not the first of numbered positions.
pub fn is_numbered_game(parser: &Parser, text: &str) -> bool {
    let is_move = |word: Word<'_>| word.text.split('-').all(|part| shape(parser, part).is_some());
    let is_round = moves::split_number(text).is_some_and(|(_, round)| words(round).all(is_move));
    let mut numbers = words(text).filter_map(|word| moves::split_number(word.text));
    moves::is_numbered(text) && (is_round || numbers.nth(1).is_some())
}

pub fn is_score(parser: &Parser, word: &str) -> bool {
    word.parse::<f64>().is_ok_and(|score| score <= parser.rules.cells().div_ceil(2) as f64)
}

/// What a word is, if it is one move at most.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Number,
    Letter,
    Square,
}

fn shape(parser: &Parser, word: &str) -> Option<Shape> {
    let has_long_numbers = is_wide(parser.rules) || parser.format == Some(Format::Numbers);
    let word = word.trim_end_matches(moves::is_mark);
    let (letters, digits) = split_while(word, |c| c.is_ascii_alphabetic());
    match (letters.len(), is_digits(digits).then_some(digits.len())?) {
        (0, 1) => Some(Shape::Number),
        (0, 2) if has_long_numbers => Some(Shape::Number),
        (1, 0) => Some(Shape::Letter),
        (1, 1 | 2) => Some(Shape::Square),
        _ => None,
    }
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

#[derive(Clone, Copy)]
struct Word<'t> {
    /// What joins it to the word before it, without spaces.
    joint: &'t str,
    text: &'t str,
    end: usize,
}

fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    let is_gap = |c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';' | '|' | ':');
    let mut end = 0;
    std::iter::from_fn(move || {
        let (gap, rest) = split_while(&line[end..], is_gap);
        let text = split_while(rest, |c| !is_gap(c)).0;
        end += gap.len() + text.len();
        (!text.is_empty()).then_some(Word { joint: gap.trim_matches(' '), text, end })
    })
}

/// A line that has at least one word.
struct Words<'t> {
    parser: &'t Parser,
    text: &'t str,
    words: &'t [Word<'t>],
}

impl Words<'_> {
    /// How many of the words are the position.
    fn position_length(&self) -> Result<usize, Cause> {
        let (rules, all, moves) = (self.parser.rules, self.words.len(), self.moves());
        let is_board = |from: usize, to: usize| {
            let text = self.span(from, to).replace('/', " ").to_ascii_lowercase();
            let marks = marks::spaced(rules, &text);
            marks.len() == rules.cells() && marks::kinds(&marks).len() <= rules.seats() + 1
        };
        if is_numbered_game(self.parser, self.text) {
            let is_label = |word: &&Word<'_>| {
                ["1-0", "0-1", "1/2-1/2"].contains(&word.text)
                    || word.text.starts_with('-')
                    || word.text.len() > 2 && word.text.chars().all(char::is_alphabetic)
            };
            return Ok(all - self.words.iter().rev().take_while(is_label).count());
        } else if moves == 1 && self.is_numbered_row() {
            return Err(Cause::NoPosition);
        } else if self.text.len() < rules.cells() || all - moves < 3 && self.is_position(0, moves) {
            return Ok(moves);
        }
        match (1..=all.min(rules.cells() + rules.rows()))
            .rev()
            .take(48)
            .find(|&count| is_board(0, count))
        {
            Some(count) if count < all && is_board(1, count + 1) => Err(Cause::WhichCells),
            None if drawing::resembles(rules, self.text) => Ok(all),
            count => Ok(count.unwrap_or(moves)),
        }
    }

    /// Whether the first word is the number of a drawing's row, as in `6 . . . x . . .`.
    fn is_numbered_row(&self) -> bool {
        let is_scored = matches!(self.words, [_, label] if is_score(self.parser, label.text));
        self.words[0].text.len() == 1 && !is_scored && drawing::is_row(self.parser.rules, self.text)
    }

    /// How many words the moves take. What stands between two moves is a slip, and no label.
    fn moves(&self) -> usize {
        let (parser, words) = (self.parser, self.words);
        let first = shape(parser, words[0].text).filter(|_| parser.format != Some(Format::Digits));
        let (Some(first), Some(second)) = (first, words.get(1)) else { return 1 };
        let is_move = |word: &Word<'_>| {
            shape(parser, word.text) == Some(first)
                || first == Shape::Number && word.joint == "," && is_digits(word.text)
        };
        let is_joined = |word: &&Word<'_>| {
            word.joint == second.joint || word.joint == ",," || first == Shape::Square
        };
        let joined = words[1..].iter().take_while(is_joined).count();
        let moves = words[..=joined].iter().rposition(is_move).unwrap_or(0) + 1;
        let may_be_label = first != Shape::Square && !second.joint.contains(',');
        if moves == 2 && may_be_label && parser.format.is_none() { 1 } else { moves }
    }

    /// What the line is, if the first `count` words are its position.
    fn kind(&self, count: usize) -> Kind {
        let (parser, first, label) = (self.parser, self.words[0].text, &self.words[count..]);
        let is_run = count > 2 && is_digits(first);
        let Some(next) = label.first() else {
            return if is_run { Kind::Run } else { Kind::Position };
        };
        let is_lettered = |word: &str| word.starts_with(char::is_alphabetic);
        let is_alike = |word: &str| is_lettered(word) == is_lettered(first) && first != "start";
        let is_rival = |word: &str| match parser.parse_plain(word) {
            _ if is_score(parser, word) || shape(parser, word).is_some() => false,
            Ok(rival) => rival.game.ply() > 3 || is_alike(word),
            Err(_) => word.len() >= 8 && is_digits(word),
        };
        // Moves in groups, as in `44 12` or `d1-d2 e1`, have words that are like each other.
        let is_column = |c: char| moves::column(parser, &c.to_string()).is_some() || c == '0';
        let has_square = |word: &str| is_lettered(word) && word.contains(char::is_numeric);
        let is_group = count <= 2
            && (parser.format.is_none() || label.len() > 1)
            && is_alike(next.text)
            && (next.text.len() == first.len() && next.text.chars().all(is_column)
                || has_square(first) && has_square(next.text));
        let scores = label.iter().filter(|word| is_score(parser, word.text)).count();
        if label.iter().take(64).any(|word| is_rival(word.text))
            || label.len() > 2 && is_digits(first) && self.is_position(count, self.words.len())
        {
            Kind::Doubtful { is_score: false }
        } else if is_group {
            Kind::Doubtful { is_score: scores == label.len() }
        } else if scores > usize::from(!is_run || next.joint != self.words[1].joint) {
            Kind::LabelledLikeRun
        } else {
            Kind::Labelled
        }
    }

    fn span(&self, from: usize, to: usize) -> &str {
        &self.text[self.words[from].end - self.words[from].text.len()..self.words[to - 1].end]
    }

    fn is_position(&self, from: usize, to: usize) -> bool {
        self.parser.recognises(self.span(from, to))
    }
}
