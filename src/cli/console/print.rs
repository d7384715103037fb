//! Results, summaries, warnings and errors.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use indicatif::ProgressBar;
use tiles::Diagnostic;
use tiles::characters::{escape, is_steering};

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

static QUIET: AtomicBool = AtomicBool::new(false);

/// The bar on the screen, which messages must not be printed over.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(super) fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen while `print` runs.
fn make_room(print: impl FnOnce()) {
    match &*shown() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// Gives `write` standard output, buffered and byte for byte. A closed pipe ends it without an error.
pub fn with_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a result and a line end to standard output, even under `--quiet`.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    with_stdout(|out| writeln!(out, "{}", harmless_lines(&text.to_string())))
}

/// Prints styled text and a line end to standard output, unless `--quiet`. The caller passes users'
/// text through [`escape_controls`].
pub fn summary(styled: impl Display) {
    if !is_quiet() {
        // The results are in their files, so a summary that cannot be shown loses nothing.
        let _ = writeln!(anstream::stdout().lock(), "{styled}");
    }
}

/// Prints `warning: ` and plain text to standard error, unless `--quiet`.
pub fn warn(text: impl Display) {
    remark(labelled(DOUBTFUL, "warning", text));
}

/// The same even under `--quiet`, for what nobody can afford to miss.
pub fn warn_always(text: impl Display) {
    alert(labelled(DOUBTFUL, "warning", text));
}

/// Prints styled text, such as a rendered diagnostic, to standard error, unless `--quiet`.
pub fn remark(styled: impl Display) {
    if !is_quiet() {
        alert(styled);
    }
}

/// Prints `error: ` and plain text to standard error, even under `--quiet`: why the exit code is not 0.
pub fn error(text: impl Display) {
    alert(labelled(BAD, "error", text));
}

/// Prints styled text and a line end to standard error, even under `--quiet`.
pub fn alert(styled: impl Display) {
    let line = format!("{styled}\n");
    // There is nowhere left to report a failure.
    make_room(|| _ = anstream::stderr().write_all(line.as_bytes()));
}

/// Reports why the work could not run.
pub fn fatal(failure: &anyhow::Error) {
    let first = failure.chain().next();
    match first.and_then(|cause| cause.downcast_ref::<Diagnostic>()) {
        Some(diagnostic) => alert(diagnostic.render().trim_end()),
        None => error(format_args!("{failure:#}")),
    }
}

fn labelled(style: Style, label: &str, text: impl Display) -> String {
    let text = text.to_string();
    format!("{style}{label}:{style:#} {}", harmless_lines(&text))
}

/// A user's text on one line, with whatever could drive a terminal spelled out, as in `\u{1b}`.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    escape(text, is_steering)
}

fn harmless_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| c != '\n' && c != '\t' && is_steering(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out_and_other_text_is_kept() {
        assert_eq!(escape_controls("é\x1b[2J\r\n"), "é\\u{1b}[2J\\r\\n");
        assert_eq!(harmless_lines("a\n\u{202e}b"), "a\n\\u{202e}b");
    }
}
