//! The progress bar, which shows only on a terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use solver::Watcher;
use tiles::Amount;

use super::print::{escape_controls, is_quiet, remark, shown, warn};

/// A search that has gone on for so long is likely to go on much longer.
const LONG_SEARCH: Duration = Duration::from_secs(3);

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
            .with_prefix(escape_controls(label).into_owned());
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
            bar.set_message(escape_controls(what.unwrap_or_default()).into_owned());
        }
    }

    fn warning(&self, message: &str) {
        warn(message);
    }
}

/// Shows on a bar the cost and the bound of each entry under way, and has an interruption hand them over.
pub struct Searches<'a> {
    progress: &'a Progress,
    ids: Vec<&'a str>,
    /// By entry: when it was first heard of, and its part of the message. Shared work comes last.
    shown: Mutex<BTreeMap<usize, (Instant, String)>>,
    suggests_within: AtomicBool,
}

impl<'a> Searches<'a> {
    const SHARED_WORK: usize = usize::MAX;

    pub fn new(progress: &'a Progress, ids: Vec<&'a str>, suggests_within: bool) -> Self {
        Self {
            progress,
            ids,
            shown: Mutex::default(),
            suggests_within: suggests_within.into(),
        }
    }

    pub fn finish(&self, entry: usize) {
        self.progress.advance();
        self.show(entry, None);
    }

    /// Returns for how long the entry has been shown.
    fn show(&self, entry: usize, text: Option<String>) -> Duration {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let since = shown.remove(&entry).map(|(since, _)| since);
        if since.is_some() || text.is_some() {
            shown.extend(text.map(|text| (entry, (since.unwrap_or_else(Instant::now), text))));
            let parts: Vec<_> = shown.values().map(|(_, text)| text.as_str()).collect();
            self.progress.activity(Some(&parts.join("; ")));
        }
        since.map(|since| since.elapsed()).unwrap_or_default()
    }
}

impl Watcher for Searches<'_> {
    fn is_interrupted(&self) -> bool {
        self.progress.is_interrupted()
    }

    fn wants_unfinished(&self) -> bool {
        true
    }

    fn bounds(&self, entry: usize, cost: Option<Amount>, lower_bound: Amount) {
        let id = self.ids.get(entry).map(|id| format!("{id}: "));
        let cost = cost.map(|cost| format!("cost {cost}, "));
        let text = format!(
            "{}{}bound {lower_bound}",
            id.unwrap_or_default(),
            cost.unwrap_or_default()
        );
        if self.show(entry, Some(text)) >= LONG_SEARCH
            && self.suggests_within.swap(false, Ordering::Relaxed)
        {
            remark(
                "Proving the least cost may take long. With --within 1.2, a path that is proved to cost at most 20% more will do. Ctrl-C keeps the best path so far.",
            );
        }
    }

    fn activity(&self, what: Option<&str>) {
        self.show(Self::SHARED_WORK, what.map(str::to_owned));
    }

    fn warning(&self, message: &str) {
        self.progress.warning(message);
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
