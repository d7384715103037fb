//! The progress bar, which shows only on a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use solver::Watcher;

use super::print::{harmless, is_quiet, shown, warn};

/// Shows how far the work is until it is dropped. As a [`Watcher`] it also passes Ctrl-C to the
/// solver, and prints the solver's warnings.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar for `total` items. For one item there is nothing to count, and it only shows the time.
    pub fn new(label: &str, total: usize) -> Self {
        if is_quiet() || !io::stderr().is_terminal() {
            return Self::hidden();
        }
        let template = match total {
            0 | 1 => "{prefix} {elapsed} {wide_msg}",
            _ => "{prefix} [{bar:24}] {human_pos}/{human_len} {elapsed} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        let bar = ProgressBar::new(total as u64)
            .with_style(style.progress_chars("=> "))
            .with_prefix(harmless(label).into_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
        *shown() = Some(bar.clone());
        Self(Some(bar))
    }

    /// A watcher with no bar.
    pub fn hidden() -> Self {
        Self(None)
    }

    /// Counts one more item as done.
    pub fn advance(&self) {
        if let Some(bar) = &self.0 {
            bar.inc(1);
        }
    }
}

impl Watcher for Progress {
    fn is_interrupted(&self) -> bool {
        super::is_interrupted()
    }

    fn activity(&self, what: Option<&str>) {
        if let Some(bar) = &self.0 {
            bar.set_message(harmless(what.unwrap_or_default()).into_owned());
        }
    }

    fn warning(&self, message: &str) {
        warn(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            *shown() = None;
            bar.finish_and_clear();
        }
    }
}
