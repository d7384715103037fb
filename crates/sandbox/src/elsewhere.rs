//! What stands in for the sandbox on systems other than Linux.

use anyhow::bail;

use super::job::{Access, Job};

pub struct Sandbox;

impl Sandbox {
    pub fn confining(_access: &Access) -> anyhow::Result<Self> {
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

    pub fn lacks_namespace(&self) -> bool {
        false
    }

    pub fn shortcomings(&self) -> Vec<String> {
        Vec::new()
    }

    #[cfg(unix)]
    pub(super) fn temporary_path(&self, temporary: &std::path::Path) -> std::path::PathBuf {
        temporary.to_owned()
    }

    #[cfg(unix)]
    pub(super) fn entrance(
        &self,
        _job: &Job,
    ) -> anyhow::Result<impl FnMut() -> std::io::Result<()> + Send + Sync + use<>> {
        Ok(|| Ok(()))
    }
}

#[cfg(not(unix))]
pub fn run(
    _job: &Job,
    _sandbox: &Sandbox,
    _is_interrupted: fn() -> bool,
) -> anyhow::Result<super::job::Ran> {
    bail!("`grade` cannot run programs on Windows")
}

/// # Safety
///
/// `prepare` runs between fork and exec. It must only make system calls.
#[cfg(unix)]
pub unsafe fn spawn(
    mut command: std::process::Command,
    [stdin, stdout, stderr]: [std::os::fd::OwnedFd; 3],
    prepare: impl FnMut() -> std::io::Result<()> + Send + Sync + 'static,
) -> std::io::Result<rustix::process::Pid> {
    // SAFETY: the caller has promised what this asks for.
    unsafe { std::os::unix::process::CommandExt::pre_exec(&mut command, prepare) };
    let child = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn()?;
    Ok(rustix::process::Pid::from_child(&child))
}
