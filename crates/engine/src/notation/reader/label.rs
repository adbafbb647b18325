//! Where the position on a line ends, and whether what follows it is only a label.

use crate::notation::text::{closing_bracket, excerpt, is_quote, split_while, uncommented};
use crate::notation::write::is_wide;
use crate::notation::{Format, Parser, Remedy, drawing, fen, link, lists, moves, uci};

/// A line's position, and the text before and after it.
pub(super) struct Labelled<'t> {
    pub before: &'t str,
    pub position: &'t str,
    pub after: &'t str,
}

/// What the user should hear about a line.
pub(super) enum Remark {
    /// The line has two readings.
    Ambiguous(String),
    /// More than a label was left unread.
    Unread(String, Option<Remedy>),
}

impl<'t> Labelled<'t> {
    fn at(line: &'t str, start: usize, end: usize) -> Self {
        Self { before: &line[..start], position: &line[start..end], after: &line[end..] }
    }

    /// One word or one score is a label, unless it could as well be more moves.
    pub fn remark(&self, parser: &Parser) -> Option<Remark> {
        let position = self.position;
        if position.contains(' ')
            && moves::is_paired(position)
            && !position.contains(char::is_alphabetic)
            && !is_wide(parser.rules)
        {
            return Some(Remark::Ambiguous("the digits were read as moves in pairs".into()));
        }
        let after = if link::is_link(position) { self.after } else { uncommented(self.after) };
        let mut left = words(self.before)
            .chain(words(after))
            .filter(|word| word.text.contains(char::is_alphanumeric));
        let (label, has_more) = (left.next()?.text, left.next().is_some());
        let is_lettered = |text: &str| text.starts_with(char::is_alphabetic);
        if !has_more
            && parser.format.is_none()
            && kind(parser, label)
                .is_some_and(|it| it != Kind::Square && Some(it) == kind(parser, position))
            && moves::column(parser, label).is_some()
        {
            let advice = format!("for two moves, write {position},{label}");
            return Some(Remark::Ambiguous(format!(
                "read as position {position} and a label; {advice}"
            )));
        }
        let is_score = label
            .parse::<f64>()
            .is_ok_and(|score| score <= parser.rules.cells().div_ceil(2) as f64);
        let is_position = !is_score
            && (link::is_link(label)
                || is_lettered(label) == is_lettered(position)
                    && position != "start"
                    && !uci::resembles(parser.rules, position)
                    && parser.parse_plain(label).is_ok());
        let is_numbered = moves::split_number(self.before).is_some();
        (has_more || is_position || is_numbered).then(|| {
            let unread = excerpt(format!("{} {}", self.before.trim(), after.trim()).trim_matches(is_gap));
            let message = format!(
                "read {:?} as the position, and left {unread:?} unread; later lines get no such warning",
                excerpt(position)
            );
            Remark::Unread(message, is_position.then_some(Remedy::Field))
        })
    }
}

/// `line` has no outer white space.
pub(super) fn split<'t>(parser: &Parser, line: &'t str) -> Labelled<'t> {
    let up_to = |end| Labelled::at(line, 0, end);
    if let Some(end) = usual_end(line) {
        return up_to(end);
    }
    if line.starts_with('{') || line.starts_with("[[") {
        return up_to(line.len() - lists::bracketed(line).map_or(0, |(_, after)| after.len()));
    }
    let code = uncommented(line);
    let first_word = split_while(line, |c| !c.is_whitespace()).0;
    if link::is_link(code) || link::is_link(first_word) {
        let start = line
            .split_inclusive(char::is_whitespace)
            .take_while(|word| !link::is_link(word))
            .map(str::len)
            .sum();
        let link = split_while(&line[start..], |c| !c.is_whitespace()).0;
        let after = if link.contains('#') || code.len() == line.len() { line } else { code };
        return Labelled::at(after, start.min(after.len()), after.len().min(start + link.len()));
    }
    if let Some(bracket) = closing_bracket(code) {
        let end = lists::bracketed(code).map(|(_, after)| code.len() - after.len());
        return up_to(end.or(code.find(bracket).map(|end| end + 1)).unwrap_or(code.len()));
    }
    if parser.format == Some(Format::Fen) || fen::resembles(parser.rules, code) {
        // The side to move and the counters of moves belong to the board.
        let is_field = |word: &&str| word.trim().len() <= 1 || word.trim().parse::<u16>().is_ok();
        let fields = code[first_word.len().min(code.len())..]
            .split_inclusive(' ')
            .take(4)
            .take_while(is_field);
        return up_to(code.len().min(first_word.len() + fields.map(str::len).sum::<usize>()));
    }
    if parser.format == Some(Format::Uci) || uci::resembles(parser.rules, code) {
        return up_to(Some(uci::split(code).0.len()).filter(|&end| end > 0).unwrap_or(code.len()));
    }
    if line.starts_with(is_quote) {
        let inside = code.trim_start_matches(is_quote).trim_start();
        let quoted = split_while(inside, |c| !is_quote(c)).0.trim_end();
        if line[1..].starts_with(is_quote) && !line[2..].starts_with(char::is_alphanumeric) {
            return up_to(0);
        } else if kind(parser, quoted).is_none() {
            let (start, inner) = (code.len() - inside.len(), split(parser, quoted));
            let start = start + inner.before.len();
            return Labelled::at(line, start, start + inner.position.len());
        }
    }
    let listed = split_moves(parser, code);
    let is_board = || {
        drawing::resembles(parser.rules, code)
            && (listed.position.is_empty()
                || parser.parse_plain(listed.position).is_err()
                || words(listed.after).nth(1).is_some()
                    && parser.parse_plain(code).is_ok_and(|it| !it.has_move_order))
    };
    if parser.format == Some(Format::Board)
        || listed.position.len() < code.len() && code.len() >= parser.rules.cells() && is_board()
    {
        return up_to(code.len());
    }
    listed
}

/// Where the position ends on the usual line of a large file, which needs no further search.
pub(super) fn usual_end(line: &str) -> Option<usize> {
    let (digits, label) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let is_label = label.is_empty() || label.starts_with(' ') && label.len() < "?pos=".len();
    (digits.len() > 2 && is_label).then_some(digits.len())
}

/// What a word is, if it is one move at most.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number,
    Letter,
    Square,
}

fn kind(parser: &Parser, word: &str) -> Option<Kind> {
    let has_long_numbers = is_wide(parser.rules) || parser.format == Some(Format::Numbers);
    match word.trim_end_matches(moves::is_mark).as_bytes() {
        [b'0'..=b'9'] => Some(Kind::Number),
        [b'0'..=b'9', b'0'..=b'9'] if has_long_numbers => Some(Kind::Number),
        [letter] if letter.is_ascii_alphabetic() => Some(Kind::Letter),
        [letter, b'0'..=b'9'] | [letter, b'0'..=b'9', b'0'..=b'9']
            if letter.is_ascii_alphabetic() =>
        {
            Some(Kind::Square)
        }
        _ => None,
    }
}

/// A word of a line, with the gap before it.
#[derive(Clone, Copy)]
struct Word<'t> {
    gap: &'t str,
    text: &'t str,
    /// Where the word ends in the line.
    end: usize,
}

impl Word<'_> {
    /// What joins the word to the one before it.
    fn joint(self) -> char {
        [',', ';', '|', ':', '\t'].into_iter().find(|&c| self.gap.contains(c)).unwrap_or(' ')
    }

    fn is_number(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it is a name such as "win", and no slip of the finger in a list of moves.
    fn is_name(self) -> bool {
        self.text.trim_end_matches(moves::is_mark).len() > 2
            && self.text.starts_with(char::is_alphabetic)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || matches!(c, ',' | ';' | '|' | ':')
}

fn words(line: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (mut gap, mut rest) = split_while(&line[end..], is_gap);
        if gap.ends_with(' ') && rest.starts_with("- ") {
            (gap, rest) = (" - ", rest[1..].trim_start());
        }
        let (text, rest) = split_while(rest, |c| !is_gap(c));
        end = line.len() - rest.len();
        (!text.is_empty()).then_some(Word { gap, text, end })
    })
}

fn split_moves<'t>(parser: &Parser, line: &'t str) -> Labelled<'t> {
    let numbers = words(line).filter(|word| moves::split_number(word.text).is_some());
    if moves::is_numbered(line)
        && (numbers.count() > 1
            || words(line).nth(2).is_some_and(|word| kind(parser, word.text).is_some()))
    {
        let is_result = |word: &Word<'_>| ["1-0", "0-1", "1/2-1/2", "0-0"].contains(&word.text);
        let is_listed = |word: &Word<'_>| {
            !is_result(word)
                && (word.is_number()
                    || word.text.split('-').all(|part| kind(parser, part).is_some()))
        };
        return Labelled::at(
            line,
            0,
            words(line).filter(is_listed).last().map_or(0, |word| word.end),
        );
    }
    // A number before a whole position is its place in a list.
    let start = match moves::split_number(line) {
        Some((_, rest))
            if line[..line.len() - rest.len()].ends_with(char::is_whitespace)
                || moves::is_numbered(line) =>
        {
            line.len() - rest.len()
        }
        _ => 0,
    };
    let end = start + end_of_moves(parser, &line[start..]);
    let is_long = || {
        parser.parse_plain(&line[start..end]).is_ok_and(|it| it.game.ply() >= parser.rules.seats())
    };
    if start == 0 || moves::is_numbered(line) && !is_long() {
        Labelled::at(line, 0, end)
    } else if is_long() {
        Labelled::at(line, start, end)
    } else {
        Labelled::at(line, 0, line.len())
    }
}

fn end_of_moves(parser: &Parser, line: &str) -> usize {
    let mut words = words(line);
    let Some(first) = words.next().filter(|word| word.joint() == ' ') else { return 0 };
    let list_kind = kind(parser, first.text).filter(|_| parser.format != Some(Format::Digits));
    let (Some(list_kind), Some(second)) = (list_kind, words.clone().next()) else {
        // Rounds such as `44 53 26 1` or `d1-d2 e1-c1` are too many, or too exact, for labels.
        let is_rounds = words.clone().count() >= 3 && moves::is_paired(line)
            || line
                .split([' ', ',', ';', '-'])
                .all(|it| it.is_empty() || kind(parser, it) == Some(Kind::Square));
        return if is_rounds && parser.parse_plain(line).is_ok() { line.len() } else { first.end };
    };
    let is_move = |word: &Word<'_>| kind(parser, word.text) == Some(list_kind);
    let is_like_move =
        |word: &Word<'_>| is_move(word) || list_kind == Kind::Number && word.is_number();
    // Moves in pairs, as in `4 4, 5 3`, are joined in two ways by turns.
    let joint = second.joint();
    let mut next = words.clone().skip(1).take_while(is_move).map(Word::joint);
    let pair_joint = match (next.next(), next.next()) {
        (Some(other @ (' ' | ',' | ';')), again)
            if again == Some(joint) || list_kind == Kind::Square =>
        {
            other
        }
        _ => joint,
    };
    let is_joined = |(index, word): &(usize, Word<'_>)| {
        word.joint() == [joint, pair_joint][index % 2]
            || list_kind == Kind::Square && is_move(word) && " ,;".contains(word.joint())
    };
    let joined = words.enumerate().take_while(is_joined).map(|(_, word)| word);
    if joint == ',' && pair_joint == ',' {
        // Whatever is joined to a list is part of it, so that a slip is an error and not a label.
        let last = joined.take_while(|word| !word.is_name()).last();
        return last.filter(|_| is_like_move(&second)).unwrap_or(first).end;
    }
    // A label may be a number, but one between two moves is a slip.
    let listed = joined.take_while(|word| is_like_move(word) || word.text.len() == 1);
    match listed.enumerate().filter(|(_, word)| is_move(word)).last() {
        Some((0, _)) if list_kind != Kind::Square && parser.format.is_none() => first.end,
        Some((_, last)) => last.end,
        None => first.end,
    }
}
