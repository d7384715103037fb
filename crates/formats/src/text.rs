//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text without its byte-order mark, and its encoding: the `declared` one, or else the library's choice.
pub fn decode(bytes: Vec<u8>, declared: Option<&'static Encoding>) -> (String, &'static Encoding) {
    let encoding = (declared.or_else(|| unmarked_utf16(&bytes))).unwrap_or_else(|| {
        // The detector would say the same of valid UTF-8, at a hundredth of the speed.
        if str::from_utf8(&bytes).is_ok() {
            return UTF_8;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    match encoding.decode(&bytes) {
        // A large file that needs no change is not copied.
        (std::borrow::Cow::Borrowed(text), encoding, _) if text.len() == bytes.len() => (
            String::from_utf8(bytes).expect("it was just borrowed as text"),
            encoding,
        ),
        (text, encoding, _) => (text.into_owned(), encoding),
    }
}

/// An encoding that was declared for many files holds for those that are valid in it, and are not UTF-8.
pub fn where_it_fits(
    declared: Option<&'static Encoding>,
    bytes: &[u8],
) -> Option<&'static Encoding> {
    declared.filter(|encoding| {
        let is_wide = bytes.contains(&0);
        is_wide != encoding.is_ascii_compatible()
            && (is_wide || str::from_utf8(bytes).is_err())
            && !encoding.decode(bytes).2
    })
}

/// In UTF-16, every other byte of Latin text is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(512);
    let mostly_zero = |side: usize| {
        let latin = pairs().filter(|pair| pair[side] == 0 && pair[1 - side] != 0);
        latin.count() * 2 > pairs().len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find_map(|(side, encoding)| mostly_zero(side).then_some(encoding))
}

/// Drops the escape sequences that colour text, move the cursor or set a window's title.
pub fn without_terminal_codes(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
