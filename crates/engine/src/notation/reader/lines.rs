//! Bytes into lines, as they arrive.

use crate::encoding::line_text;

pub(super) const MAX_LINE: usize = 1 << 20;

pub(super) struct Line<'t> {
    /// From 1.
    pub number: usize,
    pub text: &'t str,
    /// The text is only the start of a line that passes the limit.
    pub is_cut: bool,
}

#[derive(Default)]
pub(super) struct Splitter {
    line: Vec<u8>,
    finished_lines: usize,
    /// The line has been refused, and its rest is dropped as it comes.
    is_cut: bool,
}

impl Splitter {
    /// Passes on each line that `bytes` complete.
    pub fn push(&mut self, bytes: &[u8], mut emit: impl FnMut(Line<'_>)) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let ends_line = piece.ends_with(b"\n");
            if !self.is_cut {
                self.line.extend_from_slice(&piece[..piece.len() - usize::from(ends_line)]);
                self.is_cut = self.line.len() > MAX_LINE;
                if ends_line || self.is_cut {
                    let text = &line_text(&self.line);
                    emit(Line { number: self.finished_lines + 1, text, is_cut: self.is_cut });
                    self.line.clear();
                }
            }
            if ends_line {
                self.finished_lines += 1;
                self.is_cut = false;
            }
        }
    }

    /// Whether a line has begun and not ended, so that its sender is not yet waiting for an answer.
    pub fn is_in_line(&self) -> bool {
        self.line.iter().any(|&byte| byte != 0)
    }
}
