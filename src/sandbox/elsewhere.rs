//! What stands in for the sandbox on systems other than Linux.

use anyhow::bail;

use super::Access;

pub struct Sandbox;

impl Sandbox {
    pub fn confining(_access: impl FnOnce() -> anyhow::Result<Access>) -> anyhow::Result<Self> {
        Self::open()?;
        bail!(
            "students' programs can be confined only on Linux; grade there, or give --no-sandbox to \
             let them run with your own access to files and the network"
        )
    }

    pub fn open() -> anyhow::Result<Self> {
        if cfg!(not(unix)) {
            bail!(
                "`grade` cannot run programs on Windows; use it under WSL 2 or on Linux, or judge \
                 files of answers with `check`"
            );
        }
        Ok(Self)
    }

    pub fn describe(&self) -> String {
        "no sandbox: programs can read and write all that you can and use the network, and on this \
         system their memory and their number of processes are not limited"
            .to_owned()
    }

    #[cfg(unix)]
    pub(super) fn entrance(
        &self,
        _job: &super::Job,
    ) -> anyhow::Result<impl FnMut() -> std::io::Result<()> + Send + Sync + use<>> {
        Ok(|| Ok(()))
    }
}

#[cfg(not(unix))]
pub fn run(
    _job: &super::Job,
    _sandbox: &Sandbox,
    _is_interrupted: fn() -> bool,
) -> anyhow::Result<super::Ran> {
    bail!("`grade` cannot run programs on Windows")
}

/// With no `/proc` to ask, a program counts as idle, so that the wall clock ends it.
#[cfg(unix)]
pub(super) fn of_group(_group: rustix::process::Pid, _memory_limit: u64) -> super::watch::Usage {
    super::watch::Usage::default()
}

#[cfg(unix)]
pub(super) fn exit_signal(_leader: rustix::process::Pid) -> Option<std::os::fd::OwnedFd> {
    None
}
