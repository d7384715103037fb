//! Starts a process without a fork, which would copy the page tables of the whole class for every run.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, WaitOptions, chdir, waitpid};

/// The new process's stack, beside a pointer for each argument.
const STACK_BYTES: usize = 1 << 17;

/// The program gets only the variables that `command` lists.
///
/// # Safety
///
/// `prepare` runs in the new process, in our memory. It must only make system calls.
#[expect(
    clippy::needless_pass_by_value,
    reason = "our copies of the streams must close"
)]
pub unsafe fn spawn(
    command: Command,
    streams: [OwnedFd; 3],
    mut prepare: impl FnMut() -> io::Result<()>,
) -> io::Result<Pid> {
    let text = |text: &OsStr| CString::new(text.as_bytes());
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let words: Vec<CString> = words.map(text).collect::<Result<_, _>>()?;
    let variables = command
        .get_envs()
        .filter_map(|(name, value)| Some(text(&[name, value?].join(OsStr::new("=")))));
    let variables: Vec<CString> = variables.collect::<Result<_, _>>()?;
    let folder = text(
        command
            .get_current_dir()
            .map_or(".".as_ref(), AsRef::as_ref),
    )?;
    let [argv, envp] = [&words, &variables].map(|texts| -> Vec<*const c_char> {
        let pointers = texts.iter().map(|it| it.as_ptr());
        pointers.chain([std::ptr::null()]).collect()
    });
    let mut exec = || -> io::Result<()> {
        for (stream, number) in streams.iter().zip(0..) {
            // SAFETY: the call takes numbers, and changes only the new process's own descriptors.
            if unsafe { libc::dup2(stream.as_raw_fd(), number) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        chdir(folder.as_c_str())?;
        prepare()?;
        // SAFETY: the new process has its own signal handlers. Both lists end in null, and outlive the call.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execvpe(argv[0], argv.as_ptr(), envp.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    let began = Instant::now();
    loop {
        match clone(&mut exec, STACK_BYTES + size_of_val(&argv[..])) {
            // Another thread's new process briefly holds a file that we have just written.
            Err(error)
                if error.kind() == ErrorKind::ExecutableFileBusy
                    && began.elapsed() < Duration::from_secs(10) =>
            {
                std::thread::sleep(Duration::from_millis(2));
            }
            started => return started,
        }
    }
}

/// Returns once `exec` has replaced the new process, or with the error that it ends in.
fn clone(exec: &mut dyn FnMut() -> io::Result<()>, stack_bytes: usize) -> io::Result<Pid> {
    extern "C" fn enter(body: *mut c_void) -> c_int {
        // SAFETY: this is the `body` below, whose thread is suspended until this process execs or ends.
        unsafe { (*body.cast::<&mut dyn FnMut()>())() };
        127
    }
    // The pipe closes on exec, once the process no longer shows our memory as its own.
    let (mut outcome, report) = io::pipe()?;
    let mut body: &mut dyn FnMut() = &mut || {
        let code = exec().err().and_then(|error| error.raw_os_error());
        _ = rustix::io::write(&report, &code.unwrap_or(libc::EINVAL).to_ne_bytes());
    };
    let mut stack = Vec::<u128>::with_capacity(stack_bytes.div_ceil(size_of::<u128>()));
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack is aligned. `CLONE_VFORK` holds this thread while the process uses it and `body`.
    let number = unsafe { libc::clone(enter, top.cast(), flags, (&raw mut body).cast()) };
    let process = Pid::from_raw(number.max(0)).ok_or_else(io::Error::last_os_error)?;
    drop(report);
    let mut code = [0; size_of::<c_int>()];
    if outcome.read_exact(&mut code).is_err() {
        return Ok(process);
    }
    rustix::io::retry_on_intr(|| waitpid(Some(process), WaitOptions::empty()))?;
    Err(io::Error::from_raw_os_error(c_int::from_ne_bytes(code)))
}

#[test]
fn a_process_gets_its_words_variables_and_folder_or_says_why_it_cannot_start() {
    let printed = |program: &str, refusal: Option<i32>| {
        let (mut output, theirs) = io::pipe()?;
        let mut command = Command::new(program);
        command.args(["-c", "echo $0 $A $HOME $PWD", "word"]);
        command.env("A", "a=b").current_dir("/");
        let streams = [(); 3].map(|()| theirs.try_clone().unwrap().into());
        let prepare = || refusal.map_or(Ok(()), |it| Err(io::Error::from_raw_os_error(it)));
        // SAFETY: `prepare` touches nothing.
        let process = unsafe { spawn(command, streams, prepare) }?;
        waitpid(Some(process), WaitOptions::empty())?;
        drop(theirs);
        io::read_to_string(&mut output)
    };
    assert_eq!(printed("/bin/sh", None).unwrap(), "word a=b /\n");
    let code = |program, refusal| printed(program, refusal).unwrap_err().raw_os_error();
    assert_eq!(code("/no/such/program", None), Some(libc::ENOENT));
    assert_eq!(code("/bin/sh", Some(libc::EPERM)), Some(libc::EPERM));
}
