//! An entry's values as a file writes them.

use std::borrow::Cow;
use std::ops::Range;

use super::Key;
use crate::input::Diagnostic;

/// A value, and the bytes of the source that it came from.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
}

/// What every format's reader makes of an entry, or of a set's defaults.
#[derive(Clone, Debug, Default)]
pub struct Draft<'a> {
    fields: [Option<Field<'a>>; Key::ALL.len()],
    /// Where the entry starts.
    pub span: Range<usize>,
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
        let text = text.into();
        self.fields[key as usize] = Some(Field { text, span });
    }

    pub fn get(&self, key: Key) -> Option<&Field<'a>> {
        self.fields[key as usize].as_ref()
    }

    /// Makes the entry invalid. The first cause stands.
    pub fn refuse(&mut self, fault: Diagnostic) {
        self.fault.get_or_insert(fault);
    }
}
