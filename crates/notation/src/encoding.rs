//! The one place where bytes become text.
//!
//! Text is UTF-8, unless a byte-order mark announces UTF-16. No code page is guessed at: any other
//! byte becomes [`UNREADABLE`], and whoever needs that part of the text refuses it.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

/// What stands in place of bytes that are not Unicode.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// The text of a whole file, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    Text::new(bytes).read_to_string(&mut text).expect("memory can always be read");
    text
}

/// A stream as UTF-8, with `\n` for every line end.
///
/// It never waits while it has text to give. `encoding_rs_io` does, for its first three bytes, and
/// so would hang a program that writes `4` and waits for the answer.
pub(crate) struct Text<R> {
    /// Dropped at its end, which a terminal reports only once.
    input: Option<R>,
    decoder: Decoder,
    ready: VecDeque<u8>,
    follows_return: bool,
    is_unicode: bool,
}

impl<R: Read> Text<R> {
    pub fn new(input: R) -> Self {
        let (decoder, ready) = (UTF_8.new_decoder(), VecDeque::new());
        Self { input: Some(input), decoder, ready, follows_return: false, is_unicode: true }
    }

    /// Whether all of the bytes so far were Unicode.
    pub fn is_unicode(&self) -> bool {
        self.is_unicode
    }

    fn push(&mut self, bytes: &[u8]) {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut text = String::with_capacity(room);
        let (.., has_replaced) = self.decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
        self.is_unicode &= !has_replaced;
        let whole = text.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(&text);
        self.ready = whole.replace("\r\n", "\n").replace('\r', "\n").into_bytes().into();
        if !text.is_empty() {
            self.follows_return = text.ends_with('\r');
        }
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty()
            && let Some(input) = &mut self.input
        {
            let mut chunk = [0; 8 << 10];
            let length = input.read(&mut chunk)?;
            self.input.take_if(|_| length == 0);
            self.push(&chunk[..length]);
        }
        self.ready.read(buffer)
    }
}

#[test]
fn text_is_the_same_wherever_its_chunks_end() {
    let marked = "\u{feff}4 \u{1f534}\u{e9}\r\n\r5\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    for bytes in [marked.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        for cut in 0..bytes.len() {
            let (mut read, halves) = (String::new(), bytes[..cut].chain(&bytes[cut..]));
            Text::new(halves).read_to_string(&mut read).unwrap();
            assert_eq!(read, "4 \u{1f534}\u{e9}\n\n5\n", "cut at {cut}");
        }
    }
    assert_eq!(decode(b"\xff\xfe4\x005"), "4\u{fffd}");
    assert_eq!(decode(b"4\xe9"), "4\u{fffd}");
}
