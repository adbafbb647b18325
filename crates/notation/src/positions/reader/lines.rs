//! The lines of the input, with a look at those ahead.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use crate::encoding::{Text, decode};
use crate::positions::text::{is_quote, plain};

pub const MAX_LINE: usize = 1 << 20;

#[derive(Clone)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// The text is only the start of a line that passes the limit.
    pub is_cut: bool,
}

impl Line {
    /// Whether it has nothing but the separators of empty cells.
    pub fn is_blank(&self) -> bool {
        !self.is_cut && self.text.chars().all(|c| is_quote(c) || ",; \t".contains(c))
    }

    /// Whether it is blank or a comment.
    pub fn is_filler(&self) -> bool {
        let text = self.text.trim_start();
        let is_comment =
            text.starts_with("```") || text.starts_with('#') && !self.is_failed_formula();
        self.is_blank() || is_comment && !self.is_cut
    }

    /// Whether it starts with what a spreadsheet puts in place of a value.
    pub fn is_failed_formula(&self) -> bool {
        ["#VALUE!", "#N/A", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"]
            .iter()
            .any(|failure| self.text.trim_start().starts_with(failure))
    }
}

pub fn join(lines: &[Line], joint: &str) -> String {
    lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(joint)
}

pub struct Lines<R> {
    /// Whether lines may be waited for while an earlier one has no answer yet.
    pub may_wait: bool,
    /// What ended the input, if it did not end by itself.
    pub failure: Option<io::Error>,
    input: BufReader<Text<R>>,
    ahead: VecDeque<Line>,
    count: usize,
    is_in_long_line: bool,
    is_closed: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let (input, ahead) = (BufReader::new(Text::new(input)), VecDeque::new());
        let (may_wait, is_in_long_line, is_closed) = (false, false, false);
        Self { may_wait, failure: None, input, ahead, count: 0, is_in_long_line, is_closed }
    }

    /// The line after the next `skipped` ones. It waits for that line.
    pub fn peek(&mut self, skipped: usize) -> Option<&Line> {
        while self.ahead.len() <= skipped && !self.is_closed {
            match self.read() {
                Ok(line) => self.ahead.push_back(line?),
                Err(error) => (self.failure, self.is_closed) = (Some(error), true),
            }
        }
        self.ahead.get(skipped)
    }

    /// Takes out the line that [`peek`](Self::peek) would give.
    pub fn remove(&mut self, skipped: usize) -> Option<Line> {
        self.peek(skipped)?;
        self.ahead.remove(skipped)
    }

    /// Drops the next `count` lines, which have been peeked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// Reads no further, and gives the first line that is left.
    pub fn close(&mut self) -> Option<Line> {
        self.is_closed = true;
        self.ahead.drain(..).find(|line| !line.is_filler())
    }

    /// Whether the next line can be had without waiting.
    pub fn is_at_hand(&self) -> bool {
        let is_buffered = !self.is_in_long_line && self.input.buffer().contains(&b'\n');
        !self.ahead.is_empty() || is_buffered && !self.is_closed
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if self.is_in_long_line {
            self.input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::with_capacity(64);
        let length = (&mut self.input).take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
        bytes.pop_if(|last| *last == b'\n');
        self.is_in_long_line = bytes.len() > MAX_LINE;
        self.count += 1;
        // Only a cut can have broken a character.
        let text = String::from_utf8(bytes).unwrap_or_else(|cut| decode(cut.as_bytes()));
        let text = if let Cow::Owned(changed) = plain(&text) { changed } else { text };
        Ok((length > 0).then_some(Line { number: self.count, text, is_cut: self.is_in_long_line }))
    }
}
