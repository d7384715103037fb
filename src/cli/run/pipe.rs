//! `run --out -`.

use formats::sets::Set;
use solver::Options;

use super::Publication;
use crate::cli::Exit;
use crate::cli::console::{self, Progress};
use crate::run::{Encoding, Shard, stream};

pub fn run(
    set: &Set,
    shard: Option<Shard>,
    options: &Options,
    encoding: Encoding,
    allow_bounded: bool,
) -> anyhow::Result<Exit> {
    console::catch_interrupts();
    exit_when_the_reader_goes();
    let all = || (0..set.entries.len()).collect();
    let positions = shard.map_or_else(all, |shard| shard.positions(&set.entries));
    let mut finished = Vec::new();
    console::with_stdout(|out| {
        finished = stream(
            &set.entries,
            &positions,
            options,
            &Progress::hidden(),
            encoding,
            out,
        )?;
        Ok(())
    })?;
    let publication = Publication {
        name: &set.name,
        title: set.title.as_deref(),
        shard,
        entries: &set.entries,
        finished: &finished,
        unfinished: positions.len() - finished.len(),
        with_stats: false,
        allow_bounded,
    };
    let rows = publication.rows();
    Publication::explain_missed(&rows, options);
    let exit = publication.print_errors(&rows);
    Ok(if console::is_interrupted() {
        Exit::Interrupted
    } else {
        exit
    })
}

/// A write would show it only after the next search, which may take hours. No file is open to be spoiled.
#[cfg(unix)]
fn exit_when_the_reader_goes() {
    use rustix::event::{PollFd, PollFlags, poll};

    let watch = || {
        let stdout = std::io::stdout();
        // Asked for no event, `poll` waits for an error or a hang-up.
        let mut closing = [PollFd::new(&stdout, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut closing, None)).is_ok()
            && closing[0]
                .revents()
                .intersects(PollFlags::ERR | PollFlags::HUP)
        {
            std::process::exit(Exit::AllWell as i32);
        }
    };
    _ = std::thread::Builder::new().spawn(watch);
}

#[cfg(not(unix))]
fn exit_when_the_reader_goes() {}
