//! JSON text built from bytes. Results are mostly lists of small numbers and short words, which are
//! much quicker to copy from a table than to format.

use std::io::{self, Write};

pub const FORMAT_VERSION: u32 = 1;

/// Large enough to pass straight through a `BufWriter`, and small enough to stay in cache.
const CHUNK: usize = 64 * 1024;

/// The numbers below the most cells that a board can have, and so every tile.
pub static NUMERALS: [Word; 4096] = {
    let mut numerals = [Word::new(""); _];
    let mut number = 0;
    while number < numerals.len() {
        let head = if number < 10 {
            Word::new("")
        } else {
            numerals[number / 10]
        };
        numerals[number] = head.followed_by(b'0' + (number % 10) as u8);
        number += 1;
    }
    numerals
};

/// Up to seven bytes that need no escapes. The last byte holds their number.
#[derive(Clone, Copy)]
pub struct Word([u8; Self::SIZE]);

impl Word {
    const SIZE: usize = 8;

    pub const fn new(text: &str) -> Self {
        let mut bytes = [0; Self::SIZE];
        bytes
            .split_at_mut(text.len())
            .0
            .copy_from_slice(text.as_bytes());
        bytes[Self::SIZE - 1] = text.len() as u8;
        Self(bytes)
    }

    const fn followed_by(mut self, byte: u8) -> Self {
        self.0[self.0[Self::SIZE - 1] as usize] = byte;
        self.0[Self::SIZE - 1] += 1;
        self
    }
}

#[derive(Default)]
pub struct Buffer(Vec<u8>);

impl Buffer {
    /// Adds text that needs no escapes.
    #[inline]
    pub fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// Adds any text, in quotes.
    pub fn string(&mut self, text: &str) -> &mut Self {
        let is_plain = |byte: u8| !matches!(byte, ..b' ' | b'"' | b'\\');
        if text
            .bytes()
            .fold(true, |plain, byte| plain & is_plain(byte))
        {
            return self.raw("\"").raw(text).raw("\"");
        }
        serde_json::to_writer(&mut self.0, text).expect("a vector takes any write");
        self
    }

    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        serde_json::to_writer(&mut self.0, &number.into()).expect("a vector takes any write");
        self
    }

    #[inline]
    pub fn real(&mut self, number: f64) -> &mut Self {
        let digit = number as u8;
        if digit < 10 && f64::from(digit).to_bits() == number.to_bits() {
            self.0.extend_from_slice(&[b'0' + digit, b'.', b'0']);
        } else {
            serde_json::to_writer(&mut self.0, &number).expect("a vector takes any write");
        }
        self
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.0.extend_from_slice(&other.0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn number_or_null(&mut self, number: Option<u64>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.raw("null"),
        }
    }

    pub fn array<N: Copy + Into<u64>>(&mut self, numbers: &[N]) -> &mut Self {
        self.raw("[");
        if numbers
            .iter()
            .all(|&number| number.into() < NUMERALS.len() as u64)
        {
            self.words(
                numbers
                    .iter()
                    .map(|&number| NUMERALS[number.into() as usize]),
                b',',
            );
        } else {
            for &number in numbers {
                self.number(number).raw(",");
            }
            self.drop_last(b',');
        }
        self.raw("]")
    }

    /// Adds words with a separator between them. Each is one copy of a fixed size, of which the
    /// next word overwrites the padding.
    #[inline]
    pub fn words(
        &mut self,
        words: impl ExactSizeIterator<Item = Word>,
        separator: u8,
    ) -> &mut Self {
        let start = self.0.len();
        self.0.resize(start + words.len() * Word::SIZE, 0);
        let (room, mut end) = (&mut self.0[start..], 0);
        for Word(bytes) in words {
            let length = usize::from(bytes[Word::SIZE - 1]) % Word::SIZE;
            let place = &mut room[end..][..Word::SIZE];
            place.copy_from_slice(&bytes);
            place[length] = separator;
            end += length + 1;
        }
        self.0.truncate(start + end.saturating_sub(1));
        self
    }

    /// Adds characters that need no escapes.
    pub fn ascii(&mut self, characters: impl Iterator<Item = u8>) -> &mut Self {
        self.0.extend(characters);
        self
    }

    /// Takes back the separator after a list's last item, if the list has any.
    pub fn drop_last(&mut self, separator: u8) -> &mut Self {
        self.0.pop_if(|last| *last == separator);
        self
    }

    pub fn flush_if_full(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.0.len() < CHUNK {
            return Ok(());
        }
        self.flush(out)
    }

    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.0)?;
        self.0.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_and_reals_are_written_as_serde_writes_them() {
        for text in (0..=300)
            .filter_map(char::from_u32)
            .map(|c| format!("a{c}"))
        {
            let mut buffer = Buffer::default();
            assert_eq!(buffer.string(&text).0, serde_json::to_vec(&text).unwrap());
        }
        for real in [0.0, -0.0, 0.5, 1.0, 9.0, 9.5, 10.0, 256.0, 1e21, -1.0] {
            let mut buffer = Buffer::default();
            assert_eq!(buffer.real(real).0, serde_json::to_vec(&real).unwrap());
        }
    }

    #[test]
    fn arrays_of_numbers_are_written_as_serde_writes_them() {
        let edges = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        let numbers: Vec<u64> = (0..5000).chain(edges).chain([u64::MAX]).collect();
        for numbers in [&numbers[..], &numbers[..4096], &numbers[..4097], &[7], &[]] {
            let mut buffer = Buffer::default();
            buffer.array(numbers);
            assert_eq!(buffer.0, serde_json::to_vec(numbers).unwrap());
        }
    }
}
