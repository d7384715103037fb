//! JSON text built from bytes. Results are mostly small numbers, and `fmt` and `serde` spend several
//! times longer on each than this does.

use std::io::{self, Write};

/// Large enough to pass straight through a `BufWriter`, and small enough to stay in cache.
const CHUNK: usize = 64 * 1024;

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
        serde_json::to_writer(&mut self.0, text).expect("a vector takes any write");
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        let number = number.into();
        if number >= 100 {
            self.long_number(number);
        } else {
            // Writing both digits and dropping one avoids a branch that cannot be predicted.
            let (number, is_short) = (number as u8, number < 10);
            let first = if is_short { number } else { number / 10 };
            self.0
                .extend_from_slice(&[b'0' + first, b'0' + number % 10]);
            self.0.truncate(self.0.len() - usize::from(is_short));
        }
        self
    }

    fn long_number(&mut self, number: u64) {
        self.number(number / 10).0.push(b'0' + (number % 10) as u8);
    }

    pub fn number_or_null(&mut self, number: Option<u64>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.raw("null"),
        }
    }

    pub fn array<N: Copy + Into<u64>>(&mut self, numbers: &[N]) -> &mut Self {
        self.raw("[");
        for &number in numbers {
            self.number(number).raw(",");
        }
        self.drop_last(b',').raw("]")
    }

    /// Adds the first `length` bytes of a word. A copy of fixed size is the quicker one.
    #[inline]
    pub fn padded_word(&mut self, word: [u8; 8], length: usize) -> &mut Self {
        self.0.extend_from_slice(&word);
        self.0.truncate(self.0.len() - (word.len() - length));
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
    fn arrays_of_numbers_are_written_as_serde_writes_them() {
        let edges = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        let numbers: Vec<u64> = (0..1200).chain(edges).chain([u64::MAX]).collect();
        for numbers in [&numbers[..], &[7], &[]] {
            let mut buffer = Buffer::default();
            buffer.array(numbers);
            assert_eq!(buffer.0, serde_json::to_vec(numbers).unwrap());
        }
    }
}
