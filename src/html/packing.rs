//! Data as JSON that is safe inside a `<script>` element, and the room that the page has for it.

use std::borrow::Cow;
use std::hash::Hash;
use std::io::{self, Write};

use grading::marks::written;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Mail servers commonly stop at 25 MB, and attaching a file makes it a third larger.
pub const MAX_PAGE_BYTES: usize = 15_000_000;
/// For the template, the style, the scripts and the summary.
pub const ROOM_FOR_THE_REST: usize = 200_000;

const MAX_NAME_CHARS: usize = 200;
const MAX_TEXT_CHARS: usize = 4000;

/// JSON without a `<`, so that it can neither end its element nor open a comment.
pub struct Packed(Vec<u8>);

impl Packed {
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

pub fn pack(value: &impl Serialize) -> Packed {
    let mut json = Vec::with_capacity(256);
    value
        .serialize(&mut Serializer::with_formatter(&mut json, WithoutTags))
        .expect("the page's data has only string keys");
    Packed(json)
}

struct WithoutTags;

impl Formatter for WithoutTags {
    /// Without the `.0` of a whole number.
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        out.write_all(written(value).as_bytes())
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for (index, part) in text.split('<').enumerate() {
            if index > 0 {
                out.write_all(br"\u003c")?;
            }
            out.write_all(part.as_bytes())?;
        }
        Ok(())
    }
}

/// The bytes that are left for the data's lists.
pub struct Room(usize);

impl Room {
    pub fn of_a_page() -> Self {
        Self(MAX_PAGE_BYTES - ROOM_FOR_THE_REST)
    }

    /// Packs an item of a list, if it fits.
    pub fn take(&mut self, value: &impl Serialize) -> Option<Packed> {
        let packed = pack(value);
        self.reserve(packed.0.len() + ",".len()).map(|()| packed)
    }

    /// Lets `pack` use at most `bytes` of the room.
    pub fn within<Made>(&mut self, bytes: usize, pack: impl FnOnce(&mut Self) -> Made) -> Made {
        let held_back = self.0.saturating_sub(bytes);
        self.0 -= held_back;
        let made = pack(self);
        self.0 += held_back;
        made
    }

    /// Sets some bytes aside, if there are that many.
    pub fn reserve(&mut self, bytes: usize) -> Option<()> {
        self.0 = self.0.checked_sub(bytes)?;
        Some(())
    }
}

/// A list in which equal items share one place.
pub struct Pool<Key> {
    places: FxHashMap<Key, Option<usize>>,
    pub items: Vec<Packed>,
}

impl<Key> Default for Pool<Key> {
    fn default() -> Self {
        Self {
            places: FxHashMap::default(),
            items: Vec::new(),
        }
    }
}

impl<Key: Hash + Eq> Pool<Key> {
    /// The place of an item, which is packed when its key is first seen. `None` if it does not fit.
    pub fn place(&mut self, key: Key, pack: impl FnOnce() -> Option<Packed>) -> Option<usize> {
        *self.places.entry(key).or_insert_with(|| {
            self.items.push(pack()?);
            Some(self.items.len() - 1)
        })
    }
}

impl<'a> Pool<&'a str> {
    pub fn place_text(&mut self, text: &'a str, room: &mut Room) -> Option<usize> {
        self.place(text, || room.take(&cut_text(text)))
    }
}

/// An id, a name or a title, at a length that the page can hold.
pub fn cut_name(name: &str) -> Cow<'_, str> {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]).into(),
        None => name.into(),
    }
}

/// A note or a program's output, at a length that the page can hold.
pub fn cut_text(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MAX_TEXT_CHARS) {
        Some((end, _)) => {
            let rest = counted(
                text[end..].chars().count(),
                "more character",
                "more characters",
            );
            format!("{}… ({rest} left out)", &text[..end]).into()
        }
        None => text.into(),
    }
}

/// `1 entry`, or `12,000 entries`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

pub fn grouped(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_text_has_no_tag_and_reads_back_the_same() {
        let text = "<</script><!--\\<\"\u{2028}\0<";
        let packed = pack(&text);
        assert!(!packed.bytes().contains(&b'<'));
        assert_eq!(
            serde_json::from_slice::<String>(packed.bytes()).unwrap(),
            text
        );
    }

    #[test]
    fn an_item_that_does_not_fit_leaves_the_room_to_smaller_ones() {
        let mut room = Room(10);
        assert!(room.take(&"far too long").is_none());
        assert!(room.take(&"enough").is_some());
        assert!(room.take(&0).is_none());
    }

    #[test]
    fn long_text_is_cut_between_characters_and_says_so() {
        let text = "é".repeat(MAX_TEXT_CHARS);
        assert_eq!(cut_text(&text), text);
        assert_eq!(
            cut_text(&text.repeat(2)),
            format!("{text}… (4,000 more characters left out)")
        );
    }
}
