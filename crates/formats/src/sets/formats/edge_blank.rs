//! A space at the edge of an unquoted board is its blank only in a file that pads nothing else.

use std::ops::Range;

use tiles::Diagnostic;
use tiles::notation::{Width, has_edge_blank};

use crate::Source;

/// What is known of the spaces at the edges of a file's cells.
#[derive(Default)]
pub struct EdgeBlanks {
    file_is_padded: Option<bool>,
    first: Option<Range<usize>>,
    taken: usize,
}

impl EdgeBlanks {
    /// Whether the space at the edge of `cell` is its blank. `is_padded` is asked once at most.
    pub fn takes(
        &mut self,
        cell: &str,
        width: Width,
        span: Range<usize>,
        is_padded: impl FnOnce() -> bool,
    ) -> bool {
        if self.file_is_padded == Some(true)
            || !has_edge_blank(cell, width)
            || *self.file_is_padded.get_or_insert_with(is_padded)
        {
            return false;
        }
        self.first.get_or_insert(span);
        self.taken += 1;
        true
    }

    pub fn warning(self, source: &Source) -> Option<Diagnostic> {
        let boards = match self.taken {
            0 | 1 => "this board".to_owned(),
            taken => format!("this board, and of {} more,", taken - 1),
        };
        let warning = Diagnostic::warning(format!(
            "the space at the edge of {boards} is read as the blank"
        ))
        .with_fix("write _ for the blank, since editors and spreadsheets trim spaces");
        Some(source.locate(self.first?, warning))
    }
}

/// Whether a cell has spaces around it that are not a board's blank.
pub fn is_padded(cell: &str, width: Width) -> bool {
    cell.trim().len() != cell.len() && !has_edge_blank(cell, width)
}
