//! The cells of a line, however they are spelt: `x`, `-1.0`, `'R'`, `None`, `🔴` or `:red_circle:`.
//!
//! A mark is the usual name of what a cell shows. Text must be in lower case.

use alloc::vec::Vec;

use connect4_rules::Rules;

use crate::positions::text::{is_quote, split_while};

/// A cell that shows nothing.
pub const BLANK: &str = " ";

/// Each mark, and then its other spellings.
#[rustfmt::skip]
const SPELLINGS: &[&[&str]] = &[
    &[".", "·", "_", "none", "null", "nil", "nan", "empty", "blank"],
    &["x", "❌", "✖", "×"], &["o", "⭕"],
    &["red", "🔴", "🟥"], &["yellow", "🟡", "🟨"], &["orange", "🟠", "🟧"],
    &["green", "🟢", "🟩"], &["purple", "🟣", "🟪"],
    &["white", "⚪"], &["black", "⚫"], &["blue", "🔵"],
    &["white square", "⬜"], &["black square", "⬛"], &["blue square", "🟦"],
    &["0", "zero"], &["1", "one"], &["2", "two"], &["3", "three"], &["4", "four"],
    &["5", "five"], &["6", "six"], &["7", "seven"], &["8", "eight"], &["9", "nine"],
];

/// The discs that usually belong to the first seat, the second, and so on.
const SEATS: [&[&str]; 4] = [
    &["x", "r", "red", "●"],
    &["o", "y", "yellow", "orange", "○", "◉", "-1"],
    &["green"],
    &["purple"],
];

/// Whether `mark` is an empty cell in every drawing.
pub fn is_empty(mark: &str) -> bool {
    mark == "." || mark == BLANK
}

/// Whether `mark` is an empty cell in many drawings, and a disc in others.
pub fn is_neutral(mark: &str) -> bool {
    matches!(mark, "0" | "-" | "b" | "*")
        || ["white", "black", "blue"].iter().any(|colour| mark.starts_with(colour))
}

/// Whether `mark` is the name of a colour.
pub fn is_colour(mark: &str) -> bool {
    mark.len() > 2 && mark.is_ascii() && (is_neutral(mark) || usual_seat(mark).is_some())
}

/// The index of the seat that `mark` usually stands for.
pub fn usual_seat(mark: &str) -> Option<usize> {
    match *mark.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'1')),
        _ => SEATS.iter().position(|discs| discs.contains(&mark)),
    }
}

/// Whether boards are commonly drawn with `mark`.
pub fn is_usual(rules: Rules, mark: &str) -> bool {
    let is_seat = |seat| seat < rules.seats() || mark.len() > 1;
    is_empty(mark) || is_neutral(mark) || usual_seat(mark).is_some_and(is_seat)
}

/// Each kind of mark with its count, in the order of first appearance. It stops at more kinds
/// than a board can have.
pub fn kinds<'t>(marks: &[&'t str]) -> Vec<(&'t str, usize)> {
    let mut kinds: Vec<(&str, usize)> = Vec::new();
    for &mark in marks {
        match kinds.iter().position(|&(kind, _)| kind == mark) {
            Some(index) => kinds[index].1 += 1,
            None if kinds.len() > 2 * Rules::MAX_SEATS => break,
            None => kinds.push((mark, 1)),
        }
    }
    kinds
}

/// The marks of `line`, where white space and punctuation only part them.
pub fn spaced(rules: Rules, line: &str) -> Vec<&str> {
    let words = words(line);
    let mut marks = Vec::new();
    for &word in &words {
        // Alone on a line, `1.` and `12` are two cells each.
        match number(word).filter(|_| words.len() > 1).or_else(|| name(rules, word)) {
            Some(mark) => marks.push(mark),
            None => marks.extend(characters(word)),
        }
    }
    marks
}

/// The marks of `line`, if each stands between bars, tabs or commas, where a cell may be blank.
/// What lies outside the outer bars counts as a cell too.
pub fn boxed(rules: Rules, line: &str) -> Option<Vec<&str>> {
    let walls = ["|", "] [", "][", ") (", ")(", "\t", ",", ";"];
    let wall = walls.into_iter().find(|wall| line.contains(wall))?;
    line.split(wall).map(|text| cell(rules, text)).collect()
}

/// The mark of `text`, if it is one cell, which may be underlined or drawn wide.
pub fn cell(rules: Rules, text: &str) -> Option<&str> {
    let [word] = words(text)[..] else { return words(text).is_empty().then_some(BLANK) };
    let word = Some(word.trim_matches('_')).filter(|word| !word.is_empty()).unwrap_or("_");
    number(word).or_else(|| name(rules, word)).or_else(|| {
        let first = characters(word).next()?;
        characters(word).all(|mark| mark == first).then_some(first)
    })
}

/// An emoji's name keeps its colons. The name of a call, as in `np.int64(1)`, is left out.
fn words(line: &str) -> Vec<&str> {
    let is_punctuation = |c: char| c.is_ascii_punctuation() && ",;:|&[](){}".contains(c);
    let is_gap = |c: char| c.is_whitespace() || is_quote(c) || is_punctuation(c);
    let (mut words, mut rest, mut quote) = (Vec::new(), line, None);
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        if let Some((emoji, after)) = emoji(rest) {
            words.push(emoji);
            rest = after;
        } else if is_gap(c) {
            if matches!(c, '[' | '(')
                && after.starts_with(' ')
                && after.trim_start().starts_with([']', ')'])
            {
                words.push(BLANK);
            }
            if quote.take_if(|quote| *quote == c).is_none() && matches!(c, '"' | '\'') {
                quote = Some(c);
                if after.trim_start().starts_with(c) {
                    words.push(BLANK);
                }
            }
            rest = after;
        } else {
            let word;
            (word, rest) = split_while(rest, |c| !is_gap(c));
            if !(rest.starts_with('(') && word.len() > 2 && c.is_ascii_alphabetic()) {
                words.push(word);
            }
        }
    }
    words
}

/// The `:name:` that `text` starts with, or that of Discord's `<:name:123>`, and the rest.
fn emoji(text: &str) -> Option<(&str, &str)> {
    let custom = text.strip_prefix("<a").or_else(|| text.strip_prefix('<'));
    let text = custom.unwrap_or(text);
    let (name, rest) = split_while(text.strip_prefix(':')?, |c| c.is_alphanumeric() || c == '_');
    let rest = rest.strip_prefix(':').filter(|_| name.starts_with(char::is_alphabetic))?;
    let rest = if custom.is_some() { split_while(rest, char::is_numeric).1 } else { rest };
    Some((&text[..name.len() + 2], rest.strip_prefix('>').unwrap_or(rest)))
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true).map(|character| spelt(character).unwrap_or(character))
}

fn spelt(word: &str) -> Option<&'static str> {
    SPELLINGS.iter().find(|spellings| spellings.contains(&word)).map(|spellings| spellings[0])
}

/// The mark of a small whole number, with any sign and decimals.
fn number(word: &str) -> Option<&str> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let digits = split_while(unsigned, |c| c.is_ascii_digit()).0;
    if !matches!(digits.as_bytes(), [_] | [b'1'..=b'9', _]) {
        return None;
    }
    let value: f64 = word.parse().ok()?;
    match (-1..=9_i8).find(|&whole| f64::from(whole) == value) {
        Some(-1) => Some("-1"),
        Some(digit) => Some(&"0123456789"[digit as usize..=digit as usize]),
        None => Some(word),
    }
}

/// The mark of a word that is one cell, and no row of them.
fn name(rules: Rules, word: &str) -> Option<&str> {
    if let Some(emoji) = word.strip_prefix(':') {
        let parts = || emoji.split(['_', ':']);
        let colour = parts().find_map(spelt);
        let square = SPELLINGS.iter().map(|spellings| spellings[0]).find(|mark| {
            parts().any(|part| part == "square") && mark.strip_suffix(" square") == colour
        });
        let letter = emoji.strip_prefix("regional_indicator_").and_then(|rest| rest.get(..1));
        return letter.or(colour.and(square)).or(colour).or(Some(word));
    }
    let is_identifier = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
    let is_row = || {
        let marks: Vec<_> = characters(word).collect();
        marks.iter().all(|mark| is_usual(rules, mark))
            || marks.len() >= rules.columns().min(rules.rows())
                && kinds(&marks).len() <= rules.seats() + 1
    };
    // An enum's member is named after its last dot.
    let member = || word.rsplit('.').next().and_then(spelt).unwrap_or(word);
    spelt(word).or_else(|| (is_identifier && !is_row()).then(member))
}
