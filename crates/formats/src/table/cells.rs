//! Where a cell of separated text starts and ends.

use std::ops::Range;

pub struct Scanned {
    pub span: Range<usize>,
    pub is_quoted: bool,
    /// The separator or line end after the cell, or the end of the text.
    pub end: usize,
}

/// Scans the cell that starts at `start`. The error is the place of a quote that is not closed.
#[inline]
pub fn scan_cell(text: &str, start: usize, separator: Option<u8>) -> Result<Scanned, usize> {
    let (bytes, separator) = (text.as_bytes(), separator.unwrap_or(b'\n'));
    let ends_cell = |byte: u8| byte == separator || byte == b'\n';
    let skip_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&b| b == b' ').count();
    let open = skip_spaces(start);
    if bytes.get(open) == Some(&b'"') {
        let mut close = open + 1;
        loop {
            close += text[close..].find('"').ok_or(open)?;
            if bytes.get(close + 1) != Some(&b'"') {
                break;
            }
            close += 2;
        }
        let end = skip_spaces(close + 1);
        if bytes.get(end).is_none_or(|&byte| ends_cell(byte)) {
            return Ok(Scanned {
                span: open + 1..close,
                is_quoted: true,
                end,
            });
        }
        if text[open..close].contains('\n') {
            return Err(open);
        }
        // As in `"Easy" one`, the quotes are part of the text.
    }
    let length = bytes[start..].iter().position(|&byte| ends_cell(byte));
    let end = length.map_or(bytes.len(), |length| start + length);
    Ok(Scanned {
        span: start..end,
        is_quoted: false,
        end,
    })
}

/// The cells of one line, up to a quote that the line leaves open.
pub fn cells_of(line: &str, separator: Option<u8>) -> Vec<&str> {
    let (mut cells, mut at) = (Vec::new(), 0);
    while at <= line.len() {
        let Ok(cell) = scan_cell(line, at, separator) else {
            cells.push(&line[at..]);
            break;
        };
        cells.push(&line[cell.span]);
        at = cell.end + 1;
    }
    cells
}
