//! File names made from users' text.

use std::collections::HashSet;

use tiles::characters::is_invisible;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Leaves room for a tag and an extension within the 255 bytes of common file systems.
const MAX_STEM_BYTES: usize = 200;

/// Hands out file stems that stay inside their folder on every system, and that differ from each
/// other even where case and Unicode normalisation are ignored.
#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
}

impl FileNames {
    /// The text itself where that is safe and free. Otherwise the safe part of it and a tag made from
    /// all of it, so that it never takes the name that a later, plain text is owed.
    pub fn stem(&mut self, text: &str) -> String {
        let safe = make_safe(text);
        let mut stem = safe.clone();
        let mut attempt = 0;
        while (attempt == 0 && (safe != text || safe.is_empty())) || !self.taken.insert(fold(&stem))
        {
            let tag = xxh3_64_with_seed(text.as_bytes(), attempt) as u32;
            stem = format!("{safe}~{tag:08x}");
            attempt += 1;
        }
        stem
    }

    /// A stem without the tag that it may have been given.
    pub fn untagged(stem: &str) -> &str {
        let is_tag = |tag: &str| tag.len() == 8 && tag.chars().all(|c| c.is_ascii_hexdigit());
        let tagged = stem.rsplit_once('~').filter(|(_, tag)| is_tag(tag));
        tagged.map_or(stem, |(name, _)| name)
    }
}

fn make_safe(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|')
            || is_invisible(c)
    };
    let replaced = text[..text.floor_char_boundary(MAX_STEM_BYTES)].replace(is_unsafe, "_");
    // A leading dot hides a file, and Windows drops trailing dots and spaces.
    let safe = replaced.trim_matches(['.', ' ']);
    if is_windows_device(safe) {
        format!("_{safe}")
    } else {
        safe.to_owned()
    }
}

fn is_windows_device(stem: &str) -> bool {
    let first = stem.split('.').next().unwrap_or_default();
    let name = first.trim_end().to_ascii_uppercase();
    let port = name.strip_prefix("COM").or(name.strip_prefix("LPT"));
    matches!(&*name, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|rest| rest.chars().count() == 1 && rest.starts_with(char::is_numeric))
}

fn fold(stem: &str) -> String {
    stem.to_uppercase().to_lowercase().nfd().collect()
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use super::*;

    #[test]
    fn plain_text_keeps_its_name_whatever_came_before() {
        let mut names = FileNames::default();
        assert!(names.stem("a/b").starts_with("a_b~"));
        for text in ["a_b", "week 3", "Doe, J", "é", "1.5", "console"] {
            assert_eq!(names.stem(text), text);
        }
    }

    #[test]
    fn awkward_texts_get_distinct_visible_names_inside_the_folder() {
        let (long, longer) = ("é".repeat(300), "é".repeat(301));
        let texts = [
            "", ".", "..", "../up", "/abs", "C:\\x", "a\0b", "a\nb", "NUL", "com1.x", "a", "A",
            "a", "a.", "é", "e\u{301}", &long, &longer,
        ];
        let mut names = FileNames::default();
        let mut seen = HashSet::new();
        for stem in texts.map(|text| names.stem(text)) {
            let parts: Vec<_> = Path::new(&stem).components().collect();
            assert!(matches!(parts[..], [Component::Normal(_)]), "{stem}");
            assert!(stem.len() < 250 && !stem.starts_with('.'), "{stem}");
            assert!(!stem.contains(['\0', '\n', '\\', ':']), "{stem}");
            assert!(!stem.starts_with("NUL") && !stem.starts_with("com1"));
            assert!(seen.insert(stem.to_lowercase().nfc().collect::<String>()));
        }
    }
}
