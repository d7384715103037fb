//! Results in the set's order, each as soon as it and those before it are finished.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, mpsc};
use std::thread;

use formats::sets::Entry;
use solver::{Options, Watcher, solve_all};
use tiles::Solution;

use super::Finished;
use super::results::{ResultsTable, Row, json};

#[derive(Clone, Copy)]
pub enum Encoding {
    Csv,
    JsonLines,
}

/// Writes the rows of the entries at `positions`, and returns those that it wrote. The search ends
/// when `out` fails.
pub fn stream(
    entries: &[Entry],
    positions: &[usize],
    options: &Options,
    watcher: &dyn Watcher,
    encoding: Encoding,
    out: &mut dyn Write,
) -> io::Result<Vec<Finished>> {
    // All of them, even for a shard: tables are planned from the whole set.
    let (places, puzzles): (Vec<usize>, Vec<_>) = (entries
        .iter()
        .enumerate()
        .filter_map(|(at, entry)| Some((at, entry.puzzle.as_ref().ok()?))))
    .unzip();
    let wanted: Vec<usize> = positions
        .iter()
        .flat_map(|at| places.binary_search(at))
        .collect();
    let solutions: Vec<OnceLock<Solution>> = entries.iter().map(|_| OnceLock::new()).collect();
    let watcher = UntilClosed {
        watcher,
        is_closed: AtomicBool::new(false),
    };
    let (announce, announced) = mpsc::channel();
    let written = thread::scope(|scope| {
        let (solutions, watcher) = (&solutions, &watcher);
        thread::Builder::new().spawn_scoped(scope, move || {
            solve_all(
                &puzzles,
                &wanted,
                options,
                watcher,
                &|index, solution, _| {
                    solutions[places[index]].get_or_init(|| solution);
                    _ = announce.send(());
                },
            );
        })?;
        let ready = |at: usize| {
            let (entry, solution) = (&entries[at], solutions[at].get());
            (solution.is_some() || entry.puzzle.is_err()).then(|| Row::new(entry, solution))
        };
        let written = write_rows(positions, ready, &announced, encoding, out);
        watcher.is_closed.store(true, Ordering::Relaxed);
        written
    })?;
    let finished = |&position: &usize| Finished {
        position,
        solution: solutions[position].get().cloned(),
        effort: None,
    };
    Ok(positions[..written].iter().map(finished).collect())
}

fn write_rows<'a>(
    positions: &[usize],
    ready: impl Fn(usize) -> Option<Row<'a>>,
    announced: &mpsc::Receiver<()>,
    encoding: Encoding,
    out: &mut dyn Write,
) -> io::Result<usize> {
    let mut written = 0;
    let mut next_rows = |write: &mut dyn FnMut(Option<Row<'a>>) -> io::Result<()>| {
        loop {
            while let Some(row) = positions.get(written).and_then(|&at| ready(at)) {
                write(Some(row))?;
                written += 1;
            }
            // Nothing stays in a buffer while the search is waited for.
            write(None)?;
            if announced.recv().is_err() {
                return Ok(written);
            }
        }
    };
    match encoding {
        Encoding::Csv => {
            let mut table = ResultsTable::start(out)?;
            next_rows(&mut |row| match row {
                Some(row) => table.row(&row),
                None => table.flush(),
            })
        }
        Encoding::JsonLines => next_rows(&mut |row| match row {
            Some(row) => json::write_row(out, &row),
            None => out.flush(),
        }),
    }
}

struct UntilClosed<'a> {
    watcher: &'a dyn Watcher,
    is_closed: AtomicBool,
}

impl Watcher for UntilClosed<'_> {
    fn is_interrupted(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed) || self.watcher.is_interrupted()
    }

    fn wants_unfinished(&self) -> bool {
        true
    }

    fn wants_order(&self) -> bool {
        true
    }

    fn warning(&self, message: &str) {
        self.watcher.warning(message);
    }
}
