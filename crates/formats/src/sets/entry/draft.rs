//! An entry's values as a file writes them.

use std::borrow::Cow;
use std::ops::Range;

use tiles::{Board, Diagnostic};

use super::Key;
use crate::Source;

/// A value, and the bytes of the source that it came from.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
    /// Whether the text is the items of an array, joined by spaces.
    pub is_array: bool,
}

/// What every format's reader makes of an entry, or of a set's defaults.
#[derive(Clone, Debug, Default)]
pub struct Draft<'a> {
    fields: [Option<Field<'a>>; Key::ALL.len()],
    /// Where the entry starts.
    pub span: Range<usize>,
    /// The start, if the format's reader has had to parse it.
    pub start: Option<Board>,
    /// What the format's reader has found wrong already, with its place.
    pub fault: Option<Diagnostic>,
}

impl<'a> Draft<'a> {
    pub fn at(span: Range<usize>) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }

    pub fn set(&mut self, key: Key, text: impl Into<Cow<'a, str>>, span: Range<usize>) {
        let (text, is_array) = (text.into(), false);
        self.put(
            key,
            Field {
                text,
                span,
                is_array,
            },
        );
    }

    pub fn put(&mut self, key: Key, field: Field<'a>) {
        self.fields[key as usize] = Some(field);
    }

    pub fn get(&self, key: Key) -> Option<&Field<'a>> {
        self.fields[key as usize].as_ref()
    }

    pub fn remove(&mut self, key: Key) {
        self.fields[key as usize] = None;
    }

    /// Where a value is written, or else the entry.
    pub fn span_of(&self, key: Key) -> Range<usize> {
        self.get(key)
            .map_or(&self.span, |field| &field.span)
            .clone()
    }

    /// Makes the entry invalid. The first cause stands.
    pub fn refuse(&mut self, fault: Diagnostic) {
        self.fault.get_or_insert(fault);
    }
}

impl Field<'_> {
    /// Reads the text, and gives an error the field's place.
    pub fn parse<T>(
        &self,
        source: &Source,
        read: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        read(&self.text).map_err(|error| source.locate(self.span.clone(), error))
    }
}
