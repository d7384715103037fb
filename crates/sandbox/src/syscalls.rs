//! Seccomp filters, for the doors that Landlock does not close. A denied call fails; it kills nothing.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::job::Phase;

// Calls this new have one number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// The requests of `ioctl` that set a file's flags.
const SET_FLAGS: [u64; 2] = [0x4008_6602, 0x401c_5820];

/// The calls that set a file's mode, owner, times or attributes.
const SET_METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
];
#[cfg(target_arch = "x86_64")]
const SET_METADATA_OF_OLD: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const SET_METADATA_OF_OLD: &[c_long] = &[];

#[derive(Default)]
pub struct Denied {
    /// Each fails always, or when one of its rules matches.
    failing: BTreeMap<i64, Vec<SeccompRule>>,
    /// These succeed and do nothing, since build tools give up if they fail.
    ignored: Vec<c_long>,
}

impl Denied {
    /// Keeps every process in the group that is measured and killed.
    pub fn leaving_the_group() -> Self {
        let ignored = vec![libc::SYS_setpgid];
        Self {
            ignored,
            ..Self::default()
        }
        .always(&[libc::SYS_setsid])
    }

    pub fn in_sandbox(
        phase: Phase,
        landlock_guards_truncation: bool,
        has_namespace: bool,
    ) -> anyhow::Result<Self> {
        use SeccompCmpOp::{Eq, MaskedEq, Ne};
        let mut denied = Self::leaving_the_group()
            // A ring can open sockets too, and a pair of datagram sockets can send anywhere.
            .always(&[libc::SYS_socket, libc::SYS_io_uring_setup])
            .when(libc::SYS_socketpair, 1, MaskedEq(0b110), 0b010)?
            // These would outlive the program, or reach what the user keeps in the kernel.
            .always(&[libc::SYS_shmget, libc::SYS_msgget, libc::SYS_semget])
            .always(&[libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_mq_open])
            .always(&[libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl])
            // Process 0 is the caller.
            .when(libc::SYS_prlimit64, 0, Ne, 0)?
            .when(libc::SYS_setpriority, 1, Ne, 0)?;
        if !landlock_guards_truncation {
            denied = denied.always(&[libc::SYS_truncate]);
        }
        // With no read-only mounts, nothing tells a program's own files from the instructor's.
        if !has_namespace {
            let calls = [SET_METADATA, SET_METADATA_OF_OLD].concat();
            match phase {
                Phase::Build => denied.ignored.extend(calls),
                Phase::Run => denied = denied.always(&calls),
            }
            for request in SET_FLAGS {
                denied = denied.when(libc::SYS_ioctl, 1, Eq, request)?;
            }
        }
        Ok(denied)
    }

    fn always(mut self, calls: &[c_long]) -> Self {
        for &call in calls {
            self.add(call, &[]);
        }
        self
    }

    fn when(
        mut self,
        call: c_long,
        argument: u8,
        test: SeccompCmpOp,
        value: u64,
    ) -> anyhow::Result<Self> {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        self.add(call, &[SeccompRule::new(vec![condition])?]);
        Ok(self)
    }

    fn add(&mut self, call: impl Into<i64>, rules: &[SeccompRule]) {
        self.failing
            .entry(call.into())
            .or_default()
            .extend_from_slice(rules);
    }

    /// The filter, once this kernel has been seen to accept it.
    pub fn compile(self) -> anyhow::Result<BpfProgram> {
        let refuse = SeccompAction::Errno(libc::EPERM as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(self.failing, SeccompAction::Allow, refuse, processor)?;
        let mut program = preamble(&self.ignored);
        program.extend(BpfProgram::try_from(filter)?);
        // A filter binds only the thread that installs it.
        let trial = || seccompiler::apply_filter(&program).map_err(|error| error.to_string());
        match std::thread::scope(|scope| scope.spawn(trial).join()) {
            Ok(outcome) => outcome.map_err(anyhow::Error::msg)?,
            Err(panic) => std::panic::resume_unwind(panic),
        }
        Ok(program)
    }
}

/// x86-64 has a second numbering of every call, which would get past the filter. One test for all of
/// it keeps the filter short, and the kernel compiles the filter anew for each run.
fn preamble(ignored: &[c_long]) -> BpfProgram {
    const X32_NUMBERING: u32 = 0x4000_0000;
    let step = |code: u32, k: u32, skip_if_false: u8| sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_if_false,
        k,
    };
    let mut program = vec![
        // The call's number is the first word of what a filter is given.
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(
            libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K,
            X32_NUMBERING,
            1,
        ),
        step(
            libc::BPF_RET | libc::BPF_K,
            libc::SECCOMP_RET_ERRNO | libc::EPERM as u32,
            0,
        ),
    ];
    for &call in ignored {
        program.push(step(
            libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K,
            call as u32,
            1,
        ));
        program.push(step(
            libc::BPF_RET | libc::BPF_K,
            libc::SECCOMP_RET_ERRNO,
            0,
        ));
    }
    program
}
