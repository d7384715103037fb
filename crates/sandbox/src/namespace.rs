//! A mount namespace, in which a program has a `/tmp` and a `/dev/shm` of its own, and all but its own
//! folders is read-only. Landlock guards a file's content, but not its mode, owner, times or attributes.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString};
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::null;

use rustix::fs::{Mode, OFlags};
use rustix::process::{getegid, geteuid};

use super::folder::Folder;
use super::job::Access;

/// How namespaces are made here.
pub struct Namespace {
    /// The folders that get an empty stand-in.
    covered: Vec<PathBuf>,
    /// Readable paths inside them, which must still be found there.
    kept: Vec<PathBuf>,
    /// Other names that the user gave for readable paths, and where each leads.
    links: Vec<(PathBuf, PathBuf)>,
    /// Their entries that hold a secret. These are refused, and not merely absent.
    closed: BTreeSet<PathBuf>,
    /// Without privileges, a user namespace must come first.
    needs_user: bool,
}

/// One program's namespace, prepared so that making it needs no memory.
pub struct Mounts {
    id_maps: Option<[String; 2]>,
    binds: Vec<Bind>,
    folder: CString,
    writable: Vec<PathBuf>,
}

struct Bind {
    source: CString,
    target: CString,
    is_read_only: bool,
}

impl Namespace {
    /// `None` unless a trial shows that this system allows one.
    pub fn if_allowed(readable: &[PathBuf], access: &Access) -> Option<Self> {
        let covered: Vec<PathBuf> = (["/tmp", "/dev/shm"].iter().flat_map(fs::canonicalize))
            .filter(|folder| !readable.iter().any(|path| folder.starts_with(path)))
            .collect();
        let is_covered = |path: &&PathBuf| covered.iter().any(|folder| path.starts_with(folder));
        let kept: Vec<PathBuf> = readable.iter().filter(is_covered).cloned().collect();
        let named = access
            .tools
            .iter()
            .chain(&access.readable)
            .filter(is_covered);
        let links = (named.filter(|name| !kept.iter().any(|path| name.starts_with(path))))
            .filter_map(|name| Some((name.clone(), name.canonicalize().ok()?)))
            .filter(|(name, path)| name != path && !name.iter().any(|part| part == ".."))
            .collect();
        let entry = |secret: PathBuf| {
            let is_entry =
                |path: &&Path| covered.iter().any(|folder| path.parent() == Some(folder));
            secret.ancestors().find(is_entry).map(Path::to_owned)
        };
        let secrets = access.secret.iter().flat_map(fs::canonicalize);
        let mut namespace = Self {
            closed: secrets.filter_map(entry).collect(),
            covered,
            kept,
            links,
            needs_user: false,
        };
        namespace.covered.first()?;
        let is_allowed = namespace.works() || {
            namespace.needs_user = true;
            namespace.works()
        };
        is_allowed.then_some(namespace)
    }

    fn works(&self) -> bool {
        let Ok(temporary) = tempfile::tempdir().map(|made| Folder::adopt(made.keep())) else {
            return false;
        };
        let status = (temporary.path().canonicalize())
            .and_then(|temporary| {
                let [folder, stand_ins] = ["folder", "stand-ins"].map(|name| temporary.join(name));
                fs::create_dir(&folder).and(fs::create_dir(&stand_ins))?;
                self.mounts(&folder, &stand_ins)
            })
            .and_then(|mounts| {
                let mut command = Command::new("/bin/sh");
                // SAFETY: between fork and exec the closure only makes system calls.
                unsafe { command.pre_exec(move || mounts.enter()) };
                command.args(["-c", ":"]).env_clear().status()
            });
        status.is_ok_and(|status| status.success())
    }

    /// Where a program finds the first of its temporary folders.
    pub fn temporary_path(&self) -> &Path {
        &self.covered[0]
    }

    /// Makes the stand-ins in `temporary`, with a place for all that must show through them.
    pub fn mounts(&self, folder: &Path, temporary: &Path) -> io::Result<Mounts> {
        let mut covered: Vec<&PathBuf> = self.covered.iter().collect();
        // Covering the folder that holds the stand-ins hides them, so that comes last.
        covered.sort_by_key(|covered| temporary.starts_with(covered));
        let (mut binds, mut writable) = (vec![Bind::new(folder, folder, false)?], Vec::new());
        for (number, covered) in covered.into_iter().enumerate() {
            let stand_in = temporary.join(number.to_string());
            fs::create_dir(&stand_in)?;
            let mut on_the_way = BTreeSet::new();
            let mut place = |path: &Path| {
                let place = stand_in.join(path.strip_prefix(covered).ok()?);
                let parents = place
                    .ancestors()
                    .skip(1)
                    .take_while(|&parent| parent != stand_in);
                on_the_way.extend(parents.map(Path::to_owned));
                Some(fs::create_dir_all(place.parent()?).map(|()| place))
            };
            let kept = self.kept.iter().map(|path| (path.as_path(), true));
            for (path, is_read_only) in kept.chain([(folder, false)]) {
                let Some(place) = place(path).transpose()? else {
                    continue;
                };
                if path.is_dir() {
                    fs::create_dir(&place)?;
                } else {
                    fs::write(&place, "")?;
                }
                binds.push(Bind::new(path, &place, is_read_only)?);
            }
            let places: Vec<_> = self.links.iter().map(|(name, _)| place(name)).collect();
            // A name inside another that is a link needs none of its own, and fails here.
            for (place, (_, path)) in places.into_iter().zip(&self.links) {
                _ = place.map(|place| symlink(path, place?));
            }
            for place in self.closed.iter().filter_map(|path| place(path)) {
                // This fails if something readable lies there too.
                _ = fs::DirBuilder::new().mode(0o000).create(place?);
            }
            // As outside the namespace, the folders on the way can be neither listed nor changed.
            for parent in on_the_way {
                fs::set_permissions(parent, PermissionsExt::from_mode(0o100))?;
            }
            binds.push(Bind::new(&stand_in, covered, false)?);
            writable.push(stand_in);
        }
        let ids = [geteuid().as_raw(), getegid().as_raw()];
        Ok(Mounts {
            id_maps: self
                .needs_user
                .then(|| ids.map(|id| format!("{id} {id} 1"))),
            binds,
            folder: CString::new(folder.as_os_str().as_bytes())?,
            writable,
        })
    }
}

impl Mounts {
    /// The stand-ins, as they are named outside.
    pub fn writable(&self) -> impl Iterator<Item = &Path> {
        self.writable.iter().map(PathBuf::as_path)
    }

    /// For a new process, between fork and exec.
    pub fn enter(&self) -> io::Result<()> {
        let user = self.id_maps.as_ref().map_or(0, |_| libc::CLONE_NEWUSER);
        // SAFETY: the call takes flags, and these leave the process's memory and files as they are.
        checked(unsafe { libc::unshare(libc::CLONE_NEWNS | user) })?;
        if let Some([users, groups]) = &self.id_maps {
            write(c"/proc/self/setgroups", "deny")?;
            write(c"/proc/self/uid_map", users)?;
            write(c"/proc/self/gid_map", groups)?;
        }
        // Otherwise the mounts below would reach the whole system.
        mount(c"none", c"/", libc::MS_PRIVATE)?;
        set_read_only(c"/", true)?;
        for bind in &self.binds {
            match mount(&bind.source, &bind.target, libc::MS_BIND) {
                Err(error) if bind.is_read_only && error.kind() == ErrorKind::NotFound => {}
                Ok(()) if !bind.is_read_only => set_read_only(&bind.target, false)?,
                mounted => mounted?,
            }
        }
        Ok(rustix::process::chdir(self.folder.as_c_str())?)
    }
}

impl Bind {
    fn new(source: &Path, target: &Path, is_read_only: bool) -> io::Result<Self> {
        Ok(Self {
            source: CString::new(source.as_os_str().as_bytes())?,
            target: CString::new(target.as_os_str().as_bytes())?,
            is_read_only,
        })
    }
}

fn checked(result: impl Into<i64>) -> io::Result<()> {
    match result.into() {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn write(path: &CStr, text: &str) -> io::Result<()> {
    let file = rustix::fs::open(path, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
    rustix::io::write(file, text.as_bytes())?;
    Ok(())
}

fn mount(source: &CStr, target: &CStr, flags: libc::c_ulong) -> io::Result<()> {
    let (source, target) = (source.as_ptr(), target.as_ptr());
    // SAFETY: both strings outlive the call, and these flags take neither a type nor data.
    checked(unsafe { libc::mount(source, target, null(), flags | libc::MS_REC, null()) })
}

/// Every kernel with Landlock has this call. Unlike a remount, it keeps the other flags.
///
/// A mount becomes read-only with all that is under it, but writable only by itself.
fn set_read_only(target: &CStr, is_read_only: bool) -> io::Result<()> {
    // A `struct mount_attr`, which starts with the flags to set and those to clear. 1 is `MOUNT_ATTR_RDONLY`.
    let attributes: [u64; 4] = [is_read_only.into(), (!is_read_only).into(), 0, 0];
    // SAFETY: the string and the attributes outlive the call, and the size is theirs.
    checked(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            target.as_ptr(),
            if is_read_only { libc::AT_RECURSIVE } else { 0 },
            attributes.as_ptr(),
            size_of_val(&attributes),
        )
    })
}
