//! What keyboards, editors and terminals add to a text without changing its meaning.

use alloc::borrow::Cow;
use alloc::string::String;

/// Drops invisible marks and colour codes, and turns typographic characters into plain ones.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1b') && !text.contains('\0') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '\x1b' if chars.as_str().starts_with('[') => {
                chars.find(char::is_ascii_alphabetic);
            }
            '\0' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => {}
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '‐'..='—' | '−' => plain.push('-'),
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => plain.push('|'),
            '①'..='⑨' => plain.push(char::from((c as u32 - '①' as u32) as u8 + b'1')),
            // The full-width forms lie in the order of ASCII.
            '！'..='～' => plain.push(char::from((c as u32 - '！' as u32) as u8 + b'!')),
            _ if c.is_whitespace() && !c.is_ascii() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    Cow::Owned(plain)
}

pub(super) const fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

/// Whether `text` has bytes that were not Unicode.
pub(super) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// `text` up to the first character that fails `keep`, and the rest.
pub(super) fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// A line without its `#` comment and outer white space.
pub(super) fn uncommented(line: &str) -> &str {
    split_while(line, |c| c != '#').0.trim()
}

/// The start of `text`, fit to be quoted on one line of a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut chars = printable(text);
    let mut excerpt: String = chars.by_ref().take(LENGTH).collect();
    if chars.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}

/// `text` without the characters that would break a line or steer a terminal.
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        '\n' => '/',
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    })
}
