//! Feeds a running program, and collects what it prints.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::job::{Ending, Ran, Used};

/// Our ends of a program's three pipes. None of them ever blocks.
pub struct Streams<'a> {
    /// With a copy of the program's end, so that a write never meets a closed pipe.
    stdin: Option<(PipeWriter, PipeReader)>,
    unsent: &'a [u8],
    outputs: [Output; 2],
}

struct Output {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
}

impl<'a> Streams<'a> {
    /// Also returns the program's ends.
    pub fn new(input: &'a [u8]) -> io::Result<(Self, [OwnedFd; 3])> {
        let (their_stdin, stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        for ours in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
            ioctl_fionbio(ours, true)?;
        }
        let theirs = [
            their_stdin.try_clone()?.into(),
            their_stdout.into(),
            their_stderr.into(),
        ];
        let mut streams = Self {
            stdin: Some((stdin, their_stdin)),
            unsent: input,
            outputs: [stdout, stderr].map(|pipe| Output {
                pipe: Some(pipe),
                bytes: Vec::new(),
            }),
        };
        streams.feed()?;
        Ok((streams, theirs))
    }

    pub fn wait(&self, exit_signal: Option<BorrowedFd>, patience: Duration) -> io::Result<()> {
        let pipes = self.outputs.iter().flat_map(|output| &output.pipe);
        let mut events: Vec<PollFd> = (pipes.map(AsFd::as_fd).chain(exit_signal))
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
            .chain((self.stdin.iter()).map(|(pipe, _)| PollFd::new(pipe, PollFlags::OUT)))
            .collect();
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        match poll(&mut events, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    pub fn feed(&mut self) -> io::Result<()> {
        if let Some((pipe, _)) = &mut self.stdin {
            match pipe.write(self.unsent) {
                Ok(sent) => self.unsent = &self.unsent[sent..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        if self.unsent.is_empty() {
            self.stdin = None;
        }
        Ok(())
    }

    /// Reads what is waiting, up to one byte past the limit on each stream.
    pub fn drain(&mut self, limit: u64) -> io::Result<()> {
        for Output { pipe, bytes } in &mut self.outputs {
            let Some(reader) = pipe else { continue };
            let room = limit.saturating_add(1) - bytes.len() as u64;
            match reader.take(room).read_to_end(bytes) {
                Ok(_) => *pipe = None,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn printed(&self) -> u64 {
        (self.outputs.iter().map(|output| output.bytes.len() as u64)).sum()
    }

    pub fn into_ran(self, ending: Ending, used: Used) -> Ran {
        let [stdout, stderr] = self.outputs.map(|output| output.bytes);
        Ran {
            ending,
            stdout,
            stderr,
            used,
        }
    }
}
