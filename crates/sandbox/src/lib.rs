//! Runs a program that nobody has read: within limits, confined, and leaving nothing behind.

mod folder;
mod job;
mod limits;
pub mod toolchains;

#[cfg(unix)]
mod group;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod usage;
#[cfg(unix)]
mod watch;

#[cfg(target_os = "linux")]
mod confinement;
#[cfg(target_os = "linux")]
mod namespace;
#[cfg(target_os = "linux")]
mod readable;
#[cfg(target_os = "linux")]
mod spawn;
#[cfg(target_os = "linux")]
mod syscalls;

#[cfg(not(target_os = "linux"))]
mod elsewhere;

/// How to let programs have a mount namespace, where the system refuses one.
pub const NAMESPACE_CURE: &str = "allow user namespaces, on Ubuntu with `sysctl kernel.apparmor_restrict_unprivileged_userns=0` and in Docker with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined`";

#[cfg(target_os = "linux")]
pub use confinement::Sandbox;
#[cfg(not(target_os = "linux"))]
pub use elsewhere::Sandbox;
#[cfg(not(unix))]
pub use elsewhere::run;
pub use folder::Folder;
pub use job::{Access, Ending, Environment, Interrupted, Job, Phase, Ran, Used};
pub use limits::{Exceeded, Limits};
#[cfg(unix)]
pub use process::run;
