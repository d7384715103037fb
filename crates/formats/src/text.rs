//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text without its byte-order mark, and its encoding: the `declared` one, or else the library's choice.
pub fn decode(bytes: Vec<u8>, declared: Option<&'static Encoding>) -> (String, &'static Encoding) {
    let encoding = declared.unwrap_or_else(|| {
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

/// Drops the escape sequences that colour text, move the cursor or set a window's title.
pub fn without_terminal_codes(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
