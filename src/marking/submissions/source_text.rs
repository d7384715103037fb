//! Source files that built on the student's machine must build here, however the editor saved them.

use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::has_extension;

pub fn as_compilers_expect(name: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
    let kinds = ["c", "h", "cc", "cpp", "hpp", "java", "py", "sh"];
    if kinds.iter().any(|kind| has_extension(name, kind)) {
        if let Some((encoding, mark)) = Encoding::for_bom(&bytes) {
            let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
            bytes = text.into_owned().into_bytes();
        } else if has_extension(name, "java") && str::from_utf8(&bytes).is_err() {
            // javac rejects such bytes even in a comment. C compilers pass them through.
            let (text, _) = WINDOWS_1252.decode_without_bom_handling(&bytes);
            bytes = text.into_owned().into_bytes();
        }
    }
    // The kernel and the shell take a carriage return for part of a word.
    if (bytes.starts_with(b"#!") || has_extension(name, "sh"))
        && let Ok(script) = str::from_utf8(&bytes)
    {
        bytes = script.replace("\r\n", "\n").into_bytes();
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_become_plain_utf8_and_other_files_stay_as_they_are() {
        let cases: [(&str, &[u8], &[u8]); 5] = [
            ("A.java", b"\xEF\xBB\xBFclass", b"class"),
            ("A.java", b"// caf\xE9", "// caf\u{e9}".as_bytes()),
            ("a.c", b"\xFF\xFEi\0n\0t\0", b"int"),
            ("run", b"#!/bin/sh\r\nls\r\n", b"#!/bin/sh\nls\n"),
            ("table.bin", b"\xFF\xFE\r\n", b"\xFF\xFE\r\n"),
        ];
        for (name, saved, expected) in cases {
            assert_eq!(as_compilers_expect(Path::new(name), saved.into()), expected);
        }
    }
}
