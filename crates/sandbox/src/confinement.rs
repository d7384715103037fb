//! Confinement on Linux: Landlock for files and signals, and seccomp for the network.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, Scope,
};
use rustix::process::{Resource, Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::BpfProgram;

use super::group::lower;
use super::job::{Access, Job, Phase};
use super::limits::Limits;
use super::namespace::Namespace;
use super::syscalls::Denied;
use super::{readable, usage};

pub struct Sandbox {
    files: Option<FileRules>,
    namespace: Option<Namespace>,
    build_filter: Option<Arc<BpfProgram>>,
    run_filter: Option<Arc<BpfProgram>>,
}

struct FileRules {
    version: i32,
    allowed: Vec<(PathFd, BitFlags<AccessFs>)>,
}

impl Sandbox {
    /// Fails unless this kernel can keep programs from both files and the network.
    pub fn confining(access: &Access) -> anyhow::Result<Self> {
        let refusal = |cause: String| {
            anyhow!(
                "students' programs cannot be confined here, because {cause}; grade on Linux 5.13 \
                 or later with Landlock turned on, or give --no-sandbox to let them run with your \
                 own access to files and the network"
            )
        };
        let version = landlock_version()
            .map_err(|error| refusal(format!("Landlock is not available ({error})")))?;
        let readable = readable::paths(access);
        let namespace = Namespace::if_allowed(&readable, access);
        let filter = |phase| {
            Denied::in_sandbox(phase, ABI::from(version) >= ABI::V3, namespace.is_some())
                .and_then(Denied::compile)
                .map(Arc::new)
                .map_err(|error| refusal(format!("seccomp is not available ({error})")))
        };
        let (build_filter, run_filter) = (filter(Phase::Build)?, filter(Phase::Run)?);
        Ok(Self {
            build_filter: Some(build_filter),
            run_filter: Some(run_filter),
            files: Some(FileRules::new(version, &readable)),
            namespace,
        })
    }

    /// No confinement, though programs are still kept in their process group where that is possible.
    pub fn open() -> anyhow::Result<Self> {
        let filter = Denied::leaving_the_group().compile().ok().map(Arc::new);
        Ok(Self {
            files: None,
            namespace: None,
            build_filter: filter.clone(),
            run_filter: filter,
        })
    }

    /// What is really enforced.
    pub fn describe(&self) -> String {
        let Some(files) = &self.files else {
            let escape = match self.run_filter {
                Some(_) => "",
                None => ", and one that leaves its process group is not ended",
            };
            return format!(
                "no sandbox: programs can read and write all that you can and use the network{escape}"
            );
        };
        let signals = if files.guards_signals() {
            ", no signals to other processes"
        } else {
            "; NOT enforced: programs can signal your other processes (that needs Linux 6.12)"
        };
        format!(
            "sandbox (Landlock ABI {}, seccomp): no reading but system and tool folders, no writing \
             but the scratch folder, no network{signals}",
            files.version
        )
    }

    /// Whether programs are confined, but have no `/tmp` and can set no file's mode.
    pub fn lacks_namespace(&self) -> bool {
        self.files.is_some() && self.namespace.is_none()
    }

    /// What ordinary programs do that will fail on this kernel.
    pub fn shortcomings(&self) -> Vec<String> {
        let Some(files) = &self.files else {
            return Vec::new();
        };
        let no_namespace = self.namespace.is_none().then(|| format!(
            "this system allows no mount namespace, so programs have no /tmp or /dev/shm, and one that \
             may have failed for that is left for review; {}",
            super::NAMESPACE_CURE
        ));
        let no_renames = (ABI::from(files.version) < ABI::V2).then_some(
            "on Landlock ABI 1 a file cannot be moved or linked into another folder, so cargo and \
             other build tools may fail, unless you give --no-sandbox or use Linux 5.19 or later",
        );
        no_namespace
            .into_iter()
            .chain(no_renames.map(str::to_owned))
            .collect()
    }

    /// Where a program finds the `temporary` folder of its job.
    pub(super) fn temporary_path(&self, temporary: &Path) -> PathBuf {
        match &self.namespace {
            Some(namespace) => namespace.temporary_path().to_owned(),
            None => temporary.to_owned(),
        }
    }

    /// What a new process calls, between fork and exec, to confine itself for good.
    pub(super) fn entrance(
        &self,
        job: &Job,
    ) -> anyhow::Result<impl FnMut() -> io::Result<()> + Send + Sync + use<>> {
        let mounts = (self.namespace.as_ref().zip(job.temporary))
            .map(|(namespace, temporary)| namespace.mounts(job.folder, temporary))
            .transpose()
            .context("cannot prepare a private /tmp")?;
        let mut writable = vec![job.folder];
        match &mounts {
            Some(mounts) => writable.extend(mounts.writable()),
            None => writable.extend(job.temporary),
        }
        let ruleset = (self.files.as_ref().map(|files| files.ruleset(&writable)))
            .transpose()
            .context("cannot set up Landlock")?;
        let filter = match job.phase {
            Phase::Build => self.build_filter.clone(),
            Phase::Run => self.run_filter.clone(),
        };
        // The kernel counts all of a user's threads, so this only catches a burst between two
        // measurements, and must leave room for the rest of the user's work.
        let threads = usage::threads_on_machine().map(|now| now + 4 * Limits::THREADS);
        Ok(move || {
            if let Some(threads) = threads {
                lower(Resource::Nproc, threads, threads)?;
            }
            if let Some(mounts) = &mounts {
                // The system's own reason could pass for one why a program's file cannot start.
                mounts
                    .enter()
                    .map_err(|_| io::Error::from_raw_os_error(libc::EOPNOTSUPP))?;
            }
            close_inherited_files_on_exec();
            if let Some(filter) = &filter {
                // This also stops the process from ever gaining privileges, as Landlock requires.
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
            }
            if let Some(ruleset) = &ruleset {
                drop_capabilities()?;
                restrict_self(ruleset)?;
            }
            Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
        })
    }
}

impl FileRules {
    fn new(version: i32, readable: &[PathBuf]) -> Self {
        let reading = readable.iter().filter_map(|path| {
            let mut rights = AccessFs::ReadFile | AccessFs::Execute;
            rights.set(AccessFs::ReadDir, path.is_dir());
            Some((PathFd::new(path).ok()?, rights))
        });
        let null =
            PathFd::new("/dev/null").map(|fd| (fd, AccessFs::ReadFile | AccessFs::WriteFile));
        Self {
            version,
            allowed: reading.chain(null).collect(),
        }
    }

    fn guards_signals(&self) -> bool {
        ABI::from(self.version) >= ABI::V6
    }

    fn ruleset(&self, writable: &[&Path]) -> anyhow::Result<OwnedFd> {
        let everything = AccessFs::from_all(ABI::from(self.version));
        // By default the crate would quietly leave out what the kernel lacks.
        let mut ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(everything)?;
        if self.guards_signals() {
            ruleset = ruleset.scope(Scope::Signal | Scope::AbstractUnixSocket)?;
        }
        let own = everything & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let mut ruleset = ruleset.create()?;
        for folder in writable {
            ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(folder)?, own))?;
        }
        for (path, rights) in &self.allowed {
            ruleset = ruleset.add_rule(PathBeneath::new(path, *rights))?;
        }
        Option::from(ruleset).context("the kernel made no ruleset")
    }
}

fn landlock_version() -> io::Result<i32> {
    const ASK_VERSION: libc::c_ulong = 1;
    let no_rules = std::ptr::null::<u8>();
    // SAFETY: with this flag the call reads no memory.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            no_rules,
            0_usize,
            ASK_VERSION,
        )
    };
    if version < 1 {
        return Err(io::Error::last_os_error());
    }
    Ok(version as i32)
}

/// The crate's own call is not promised to be safe after a fork.
fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes an open descriptor and flags, and touches no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Whatever started the grader may have left files open in it. Every kernel with Landlock has this call.
fn close_inherited_files_on_exec() {
    // SAFETY: the call takes numbers, and only marks descriptors.
    unsafe {
        libc::syscall(
            libc::SYS_close_range,
            3,
            u32::MAX,
            libc::CLOSE_RANGE_CLOEXEC,
        )
    };
}

/// Graders often run as root in a container.
fn drop_capabilities() -> io::Result<()> {
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    Ok(set_capabilities(None, none)?)
}
