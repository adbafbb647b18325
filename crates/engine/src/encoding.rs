//! The one place where bytes become text.
//!
//! A byte-order mark announces UTF-16. Other lines are UTF-8 or, failing that, Windows-1252, which
//! Excel and Notepad call ANSI. Zero bytes are padding, so UTF-16 without a mark is read as far as
//! it is Latin-1. Other code pages are not guessed at: a name is too short to tell them apart.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};

// Unlike encoding_rs, it links only this code page, which spares the static site 130 KB.
use yore::code_pages::CP1252;

pub(crate) const CHUNK: usize = 8 << 10;

/// The text of a whole file, without a byte-order mark, and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let mut plain = Vec::new();
    PlainText::new(bytes).read_to_end(&mut plain).expect("memory can always be read");
    let plain = plain.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&plain);
    plain.split_inclusive(|&byte| byte == b'\n').map(line_text).collect()
}

/// One line that [`PlainText`] gave, as text.
pub(crate) fn line_text(line: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(line).map_or_else(|_| CP1252.decode(line), Cow::Borrowed);
    if text.contains('\0') { text.replace('\0', "").into() } else { text }
}

/// If not, [`line_text`] may have chosen the wrong code page.
pub(crate) fn is_utf8(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok()
}

#[derive(Clone, Copy)]
enum Form {
    Bytes,
    /// With the order of its bytes.
    Utf16(fn([u8; 2]) -> u16),
}

/// Turns UTF-16 into UTF-8, and every line end into `\n`. It never waits for more input while it
/// has a line to give, so it can serve a conversation.
pub(crate) struct PlainText<R> {
    /// Dropped at its end, which a terminal reports only once.
    input: Option<R>,
    /// Bytes that are too few for a byte-order mark, or for a character.
    held: Vec<u8>,
    form: Option<Form>,
    ready: VecDeque<u8>,
    follows_return: bool,
    filled_chunk: bool,
}

impl<R: Read> PlainText<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Some(input),
            held: Vec::new(),
            form: None,
            ready: VecDeque::new(),
            follows_return: false,
            filled_chunk: false,
        }
    }

    /// Whether the input gave all that it had at hand. A file does so only at its end.
    pub fn has_paused(&self) -> bool {
        !self.filled_chunk && self.ready.is_empty()
    }

    fn transcode(&mut self, bytes: &[u8]) -> Vec<u8> {
        let has_ended = self.input.is_none();
        self.held.extend(bytes);
        if self.form.is_none() && (self.held.len() >= 2 || has_ended) {
            self.form = Some(match self.held[..] {
                [0xff, 0xfe, ..] => Form::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] => Form::Utf16(u16::from_be_bytes),
                _ => Form::Bytes,
            });
            self.held.drain(..if matches!(self.form, Some(Form::Utf16(_))) { 2 } else { 0 });
        }
        match self.form {
            None => Vec::new(),
            Some(Form::Bytes) => std::mem::take(&mut self.held),
            Some(Form::Utf16(unit)) => {
                let mut units: Vec<u16> =
                    self.held.as_chunks().0.iter().copied().map(unit).collect();
                // The second half of a surrogate pair may come with the next chunk.
                units.pop_if(|last| !has_ended && (0xd800..0xdc00).contains(last));
                self.held.drain(..2 * units.len());
                units.extend((has_ended && !self.held.is_empty()).then_some(0xfffd));
                String::from_utf16_lossy(&units).into_bytes()
            }
        }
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
            let mut text = self.transcode(&chunk[..length]);
            self.unify_line_ends(&mut text);
            self.ready = text.into();
        }
        self.ready.read(buffer)
    }
}

#[test]
fn utf_16_is_read_wherever_its_chunks_end() {
    let text = "4 \u{1f534}\u{e9}\n";
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
        for cut in 0..bytes.len() {
            let (mut read, halves) = (String::new(), bytes[..cut].chain(&bytes[cut..]));
            PlainText::new(halves).read_to_string(&mut read).unwrap();
            assert_eq!(read, text, "cut at {cut}");
        }
    }
    assert_eq!(decode(b"\xff\xfe4\x005"), "4\u{fffd}");
    assert_eq!(decode(b"\x80\xe9"), "\u{20ac}\u{e9}");
}
