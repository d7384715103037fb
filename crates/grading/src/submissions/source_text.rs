//! Source files that built on the student's machine must build here, however the editor saved them.

use std::path::Path;

use encoding_rs::Encoding;
use formats::decode;

use super::file_names::has_extension;

pub fn as_compilers_expect(name: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
    let kinds = ["c", "h", "cc", "cpp", "hpp", "java", "py", "sh"];
    let is_marked = Encoding::for_bom(&bytes).is_some();
    // javac rejects other encodings even in a comment. C compilers pass them through.
    if kinds.iter().any(|kind| has_extension(name, kind))
        && (is_marked || has_extension(name, "java"))
    {
        bytes = decode(bytes, None).0.into_bytes();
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
            (
                "A.java",
                b"// un caf\xE9 noir",
                "// un caf\u{e9} noir".as_bytes(),
            ),
            ("a.c", b"\xFF\xFEi\0n\0t\0", b"int"),
            ("run", b"#!/bin/sh\r\nls\r\n", b"#!/bin/sh\nls\n"),
            ("table.bin", b"\xFF\xFE\r\n", b"\xFF\xFE\r\n"),
        ];
        for (name, saved, expected) in cases {
            assert_eq!(as_compilers_expect(Path::new(name), saved.into()), expected);
        }
    }
}
