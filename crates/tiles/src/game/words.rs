//! What a player types, a word at a time.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

/// The rest of a longer word is dropped, so that input with no spaces cannot fill memory.
const MOST_WORD_BYTES: usize = 1 << 20;

pub struct Word {
    pub text: String,
    /// From 1.
    pub line: usize,
}

/// Splits input at white space, as `scanf` does, and never waits for more than the word in hand.
pub struct Words<R> {
    input: R,
    /// UTF-8, or UTF-16 after a byte order mark. `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: String,
    taken: usize,
    line: usize,
}

impl<R: BufRead> Words<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: Some(UTF_8.new_decoder()),
            decoded: String::new(),
            taken: 0,
            line: 1,
        }
    }

    pub fn read(&mut self) -> io::Result<Option<Word>> {
        let mut text = String::new();
        let mut line = self.line;
        while let Some(c) = self.next_char()? {
            if !c.is_whitespace() {
                line = self.line;
                if text.len() < MOST_WORD_BYTES {
                    text.push(c);
                }
                continue;
            }
            self.line += usize::from(c == '\n');
            if !text.is_empty() {
                break;
            }
        }
        Ok((!text.is_empty()).then_some(Word { text, line }))
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        loop {
            if let Some(c) = self.decoded[self.taken..].chars().next() {
                self.taken += c.len_utf8();
                return Ok(Some(c));
            }
            let Some(decoder) = &mut self.decoder else {
                return Ok(None);
            };
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let is_last = bytes.is_empty();
            self.taken = 0;
            self.decoded.clear();
            self.decoded
                .reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(4));
            let (_, used, _) = decoder.decode_to_string(bytes, &mut self.decoded, is_last);
            self.input.consume(used);
            if is_last {
                self.decoder = None;
            }
        }
    }
}
