//! A file's text, whatever its encoding and line ends, and places in it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use encoding_rs::Encoding;
use tiles::Diagnostic;

use super::limits;

/// The text of a file.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file's name without its folder, or `stdin`.
    pub name: String,
    /// Without a byte-order mark, and with `\n` for every line end.
    pub text: String,
    pub origin: Origin,
    line_starts: OnceLock<Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A text file in this encoding.
    Text(&'static str),
    /// The sheet with this name, written out as comma-separated text with one line a row.
    Sheet(String),
}

/// Reads a text file, or standard input for `-`.
pub fn read_text(path: &Path) -> Result<Source, Diagnostic> {
    Source::decode(&file_name(path), read_bytes(path)?)
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn file_name(path: &Path) -> String {
    if is_stdin(path) {
        return "stdin".to_owned();
    }
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

pub fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    (extensions.iter()).any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let mut read = || -> io::Result<u64> {
        let most = limits::FILE_BYTES + 1;
        if is_stdin(path) {
            return Ok(io::stdin().take(most).read_to_end(&mut bytes)? as u64);
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size >= most {
            return Ok(size);
        }
        bytes.reserve_exact(size as usize);
        Ok(file.take(most).read_to_end(&mut bytes)? as u64)
    };
    match read() {
        Ok(size) if size > limits::FILE_BYTES => Err(too_large().in_file(&file_name(path))),
        Ok(_) => Ok(bytes),
        Err(error) => Err(unreadable(path, &error)),
    }
}

pub fn too_large() -> Diagnostic {
    let limit = limits::FILE_BYTES >> 20;
    Diagnostic::error(format!("it is larger than the limit of {limit} MiB"))
        .with_fix("split it into smaller parts")
}

pub fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let path = path.display();
    match error.kind() {
        io::ErrorKind::NotFound => {
            Diagnostic::error(format!("cannot read {path}: there is no such file"))
        }
        _ => Diagnostic::error(format!("cannot read {path}: {error}")),
    }
}

/// The text with `\n` for every line end, and no byte-order mark.
pub fn with_plain_lines(mut text: String) -> String {
    // Files that were joined end to end have a mark at each joint.
    if !text.is_ascii() && text.contains('\u{feff}') {
        text = text.replace('\u{feff}', "");
    }
    if text.contains('\r') {
        // A second conversion to Windows line ends doubles the `\r`.
        for line_end in ["\r\r\n", "\r\n", "\r"] {
            if text.contains(line_end) {
                text = text.replace(line_end, "\n");
            }
        }
    }
    text
}

impl Source {
    pub fn new(name: &str, text: String, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            text,
            origin,
            line_starts: OnceLock::new(),
        }
    }

    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        Self::decode_as(name, bytes, None)
    }

    /// The same, in the encoding that the user has `declared`, if any.
    pub fn decode_as(
        name: &str,
        bytes: Vec<u8>,
        declared: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostic> {
        let (text, encoding) = text_of(bytes, declared).map_err(|error| error.in_file(name))?;
        let text = with_plain_lines(text);
        Ok(Self::new(name, text, Origin::Text(encoding.name())))
    }

    /// The same file with other text.
    pub fn with_text(&self, text: String) -> Self {
        Self::new(&self.name, text, self.origin.clone())
    }

    pub fn is_sheet(&self) -> bool {
        matches!(self.origin, Origin::Sheet(_))
    }

    /// The bytes of the text that `part`, a slice of it, covers.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The number of the line that holds a byte, from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts()
            .partition_point(|&start| start as usize <= offset)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            [0].into_iter().chain(ends).collect()
        })
    }

    /// An error about `part`, a slice of the text.
    pub fn error(&self, part: &str, cause: &str, fix: &str) -> Diagnostic {
        self.locate(self.span_of(part), Diagnostic::error(cause).with_fix(fix))
    }

    /// Gives a diagnostic this file's name, and the line and caret for some bytes of the text.
    pub fn locate(&self, span: Range<usize>, diagnostic: Diagnostic) -> Diagnostic {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end.max(start));
        let span = diagnostic.narrow(&self.text, start..end);
        let (line, starts) = (self.line_of(span.start), self.line_starts());
        let from = starts[line - 1] as usize;
        let to = starts
            .get(line)
            .map_or(self.text.len(), |&next| next as usize - 1);
        let caret = span.start - from..span.end.min(to) - from;
        diagnostic
            .in_file(&self.name)
            .at_line(line)
            .showing(&self.text[from..to], caret)
    }
}

fn text_of(
    bytes: Vec<u8>,
    declared: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), Diagnostic> {
    let not_text = |kind: &str| {
        Diagnostic::error(format!("this is {kind}, not text"))
            .with_fix("save it as plain text or CSV, in UTF-8")
    };
    for (magic, kind) in [
        (&b"%PDF-"[..], "a PDF file"),
        (b"PK\x03\x04", "a zip file or an office document"),
        (b"{\\rtf", "a rich-text document"),
    ] {
        if bytes.starts_with(magic) {
            return Err(not_text(kind));
        }
    }
    let (text, encoding) = super::decode(bytes, declared);
    if declared.is_some() && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(
            Diagnostic::error(format!("this is not {} text", encoding.name()))
                .with_fix("correct --encoding, or leave it out"),
        );
    }
    if text.contains('\0') {
        return Err(not_text("binary data"));
    }
    Ok((text, encoding))
}
