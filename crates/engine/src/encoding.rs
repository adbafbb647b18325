//! The one place where bytes become text.
//!
//! A byte-order mark announces UTF-16. Other lines are UTF-8 or, failing that, Windows-1252, which
//! Excel and Notepad call ANSI. Zero bytes are padding, so UTF-16 without a mark is read as far as
//! it is Latin-1. Other code pages are not guessed at: a name is too short to tell them apart.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, WINDOWS_1252};

pub(crate) const CHUNK: usize = 8 << 10;

/// The text of a whole file, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let mut plain = Vec::new();
    PlainText::new(bytes).read_to_end(&mut plain).expect("memory can always be read");
    plain.split_inclusive(|&byte| byte == b'\n').map(line_text).collect()
}

/// One line that [`PlainText`] gave, as text.
pub(crate) fn line_text(line: &[u8]) -> Cow<'_, str> {
    let encoding = if is_utf8(line) { UTF_8 } else { WINDOWS_1252 };
    let (text, _) = encoding.decode_without_bom_handling(line);
    if text.contains('\0') { text.replace('\0', "").into() } else { text }
}

/// If not, [`line_text`] may have chosen the wrong code page.
pub(crate) fn is_utf8(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok()
}

/// Turns UTF-16 into UTF-8, and every line end into `\n`. It never waits for more input while it
/// has a line to give, so it can serve a conversation.
pub(crate) struct PlainText<R> {
    /// Dropped at its end, which a terminal reports only once.
    input: Option<R>,
    /// The first bytes, until there are enough of them for a byte-order mark.
    start: Option<Vec<u8>>,
    utf16: Option<Decoder>,
    ready: VecDeque<u8>,
    follows_return: bool,
    filled_chunk: bool,
}

impl<R: Read> PlainText<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Some(input),
            start: Some(Vec::new()),
            utf16: None,
            ready: VecDeque::new(),
            follows_return: false,
            filled_chunk: false,
        }
    }

    /// Whether the input gave all that it had at hand. A file does so only at its end.
    pub fn has_paused(&self) -> bool {
        !self.filled_chunk && self.ready.is_empty()
    }

    fn transcode(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        let has_ended = self.input.is_none();
        if let Some(start) = self.start.take() {
            bytes = [start, bytes].concat();
            if bytes.len() < 2 && !has_ended {
                self.start = Some(bytes);
                return Vec::new();
            }
            let marked = Encoding::for_bom(&bytes).filter(|&(encoding, _)| encoding != UTF_8);
            self.utf16 = marked.map(|(encoding, _)| encoding.new_decoder());
        }
        let Some(decoder) = &mut self.utf16 else { return bytes };
        let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut text = String::with_capacity(room);
        let _ = decoder.decode_to_string(&bytes, &mut text, has_ended);
        text.into_bytes()
    }

    fn unify_line_ends(&mut self, text: &mut Vec<u8>) {
        if self.follows_return || text.contains(&b'\r') {
            text.retain_mut(|byte| {
                let is_second_half = self.follows_return && *byte == b'\n';
                self.follows_return = *byte == b'\r' || self.follows_return && *byte == 0;
                if *byte == b'\r' {
                    *byte = b'\n';
                }
                !is_second_half
            });
        }
    }
}

impl<R: Read> Read for PlainText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty()
            && let Some(input) = &mut self.input
        {
            let mut chunk = [0; CHUNK];
            let length = input.read(&mut chunk)?;
            self.filled_chunk = length == CHUNK;
            if length == 0 {
                self.input = None;
            }
            let mut text = self.transcode(chunk[..length].to_vec());
            self.unify_line_ends(&mut text);
            self.ready = text.into();
        }
        self.ready.read(buffer)
    }
}
