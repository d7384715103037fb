//! What is wrong with some input, where, and how to fix it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::characters::is_steering;

/// Characters of a line that are shown on each side of the caret, and above it.
const CONTEXT: usize = 80;
/// Characters of a user's text that a message repeats.
const QUOTED: usize = 40;

/// An error or a warning about input. Displays as one line: `set.csv:3: cause; fix`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    is_warning: bool,
    cause: String,
    fix: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    /// The word at fault, to which the caret narrows once the line is known.
    culprit: Option<String>,
    excerpt: Option<(String, Range<usize>)>,
}

impl Diagnostic {
    pub fn error(cause: impl fmt::Display) -> Self {
        Self(Box::new(Parts {
            cause: cause.to_string(),
            ..Parts::default()
        }))
    }

    pub fn warning(cause: impl fmt::Display) -> Self {
        let mut warning = Self::error(cause);
        warning.0.is_warning = true;
        warning
    }

    pub fn with_fix(mut self, fix: impl fmt::Display) -> Self {
        self.0.fix = Some(fix.to_string());
        self
    }

    /// Keeps the fix that there is, and adds another.
    pub fn with_other_fix(mut self, other: &str) -> Self {
        match self.0.fix.take() {
            Some(fix) => self.with_fix(format!("{fix}; or else {other}")),
            None => self.with_fix(other),
        }
    }

    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(name.to_owned());
        self
    }

    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Says which of several values the cause is about.
    pub fn within(mut self, what: &str) -> Self {
        self.0.cause = format!("in {what}, {}", self.0.cause);
        self.0.culprit = None;
        self
    }

    pub fn blaming(mut self, word: &str) -> Self {
        self.0.culprit = Some(word.to_owned());
        self
    }

    /// Narrows a span of `text` to the word at fault, if that stands in it.
    pub fn narrow(&self, text: &str, span: Range<usize>) -> Range<usize> {
        let Some(word) = self.0.culprit.as_deref() else {
            return span;
        };
        let within = &text[span.clone()];
        let is_edge = |c: Option<char>| !c.is_some_and(char::is_alphanumeric);
        let stands_alone = |&at: &usize| {
            is_edge(within[..at].chars().next_back())
                && is_edge(within[at + word.len()..].chars().next())
        };
        let places = || within.rmatch_indices(word).map(|(at, _)| at);
        match places().find(stands_alone).or_else(|| places().next()) {
            Some(at) => span.start + at..span.start + at + word.len(),
            None => span,
        }
    }

    /// Keeps the part of `line` around `span`, to show with a caret.
    pub fn showing(mut self, line: &str, span: Range<usize>) -> Self {
        let end = span.end.min(line.ceil_char_boundary(span.start + CONTEXT));
        let from = line.floor_char_boundary(span.start.saturating_sub(CONTEXT));
        let to = line.ceil_char_boundary(end + CONTEXT);
        let mut shown = String::from(if from > 0 { "..." } else { "" });
        shown.extend(escape_controls(&line[from..span.start]));
        let caret = shown.len();
        shown.extend(escape_controls(&line[span.start..end]));
        let caret = caret..shown.len();
        shown.extend(escape_controls(&line[end..to]));
        shown.push_str(if to < line.len() { "..." } else { "" });
        self.0.excerpt = Some((shown, caret));
        self
    }

    /// What is wrong, without the place or the fix.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line of the file, or the row of the sheet, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The view that a compiler gives, with a caret under the place. It is styled with ANSI codes.
    pub fn render(&self) -> String {
        let parts = &*self.0;
        let level = if parts.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let clean = |text: &str| escape_controls(text).collect::<String>();
        let mut group = Group::with_title(level.primary_title(clean(&parts.cause)));
        let file = parts.file.as_deref().map(clean);
        if let Some((text, caret)) = &parts.excerpt {
            let snippet = Snippet::source(text)
                .line_start(parts.line.unwrap_or(1))
                .path(file)
                .annotation(AnnotationKind::Primary.span(caret.clone()));
            group = group.element(snippet);
        } else if let Some(file) = file {
            let origin = Origin::path(file);
            group = group.element(match parts.line {
                Some(line) => origin.line(line),
                None => origin,
            });
        }
        if let Some(fix) = &parts.fix {
            group = group.element(Level::HELP.message(clean(fix)));
        }
        Renderer::styled().render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = &*self.0;
        let place = match (&parts.file, parts.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        let mut line = place + &parts.cause;
        if let Some(fix) = &parts.fix {
            line = line + "; " + fix;
        }
        f.write_str(&escape_controls(&line).collect::<String>())
    }
}

impl std::error::Error for Diagnostic {}

/// The text without the characters that would steer a terminal or break a line.
pub fn escape_controls(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        '\t' | '\n' => ' ',
        _ if is_steering(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    })
}

/// A user's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("\"{}...\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// `did you mean "costs"?`, if one of the names is close to the word.
pub fn did_you_mean<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, names).map(|name| format!("did you mean {}?", quoted(name)))
}

/// The name that the word is most likely a slip for.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > QUOTED {
        return None;
    }
    let word = word.to_lowercase();
    names
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name))
        .filter(|&(distance, name)| distance <= name.len().max(word.len()) / 3)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// `1 entry`, `2 entries`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
