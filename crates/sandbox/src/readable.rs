//! Which files a confined program may read.

use std::fs;
use std::path::{Path, PathBuf};

use super::job::Access;

/// What compilers and runtimes need. Of `/etc` that is a small part, as root owns secrets there.
const SYSTEM: &str = "/usr /bin /sbin /lib* /opt /nix/store /gnu/store /snap /proc \
    /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm /dev/zero /dev/random /dev/urandom \
    /etc/ld.so.* /etc/ld-musl* /etc/alternatives /etc/localtime /etc/timezone /etc/passwd /etc/group \
    /etc/nsswitch.conf /etc/os-release /etc/terminfo /etc/ssl/openssl.cnf /etc/crypto-policies \
    /etc/java* /etc/python* /etc/perl /etc/php* /etc/mono /etc/R /etc/clang* /etc/fpc* /etc/dotnet";

/// The parts of an installation, beside its `bin`. The rest may be a home folder or hold tokens.
const INSTALLATION: &str = "bin lib lib64 libexec include conf jre pyvenv.cfg *-linux-gnu";

/// Existing paths with links resolved, none inside another, and none that holds a secret.
pub fn paths(access: &Access) -> Vec<PathBuf> {
    let mut roots: Vec<PathBuf> = SYSTEM.split_whitespace().flat_map(matches).collect();
    roots.extend(access.tools.iter().flat_map(|tool| installation(tool)));
    roots.extend_from_slice(&access.readable);
    let secrets = resolved(&access.secret);
    let mut roots = resolved(&roots);
    roots.sort();
    roots.dedup_by(|later, earlier| later.starts_with(earlier));
    let mut paths = Vec::new();
    for root in roots {
        add_without_secrets(root, &secrets, &mut paths);
    }
    paths
}

fn resolved(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(fs::canonicalize).collect()
}

fn matches(pattern: &str) -> Vec<PathBuf> {
    (glob::glob(pattern).into_iter().flatten().flatten()).collect()
}

/// A tool may be a link into one installation from another, as in a Python virtual environment.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let mut paths = vec![tool.to_owned()];
    for file in fs::canonicalize(tool).into_iter().chain([tool.to_owned()]) {
        let Some((folder, prefix)) = file.parent().zip(file.ancestors().nth(2)) else {
            continue;
        };
        if folder.ends_with("shims") {
            // A version manager, such as pyenv, keeps its versions and its own scripts here.
            paths.push(prefix.to_owned());
        } else if folder.ends_with("bin") {
            let prefix = glob::Pattern::escape(&prefix.to_string_lossy());
            let parts = INSTALLATION.split(' ');
            paths.extend(parts.flat_map(|part| matches(&format!("{prefix}/{part}"))));
        }
    }
    paths
}

/// Landlock can only allow, so a folder that holds a secret is replaced by its other contents.
fn add_without_secrets(path: PathBuf, secrets: &[PathBuf], paths: &mut Vec<PathBuf>) {
    if secrets.contains(&path) {
        return;
    }
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        return paths.push(path);
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        // A rule on a link would be a rule on whatever it leads to.
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            add_without_secrets(entry.path(), secrets, paths);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readable_among(files: &[&str], access: impl Fn(&Path) -> Access) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for file in files {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), "").unwrap();
        }
        std::os::unix::fs::symlink(&root, root.join("link")).unwrap();
        let allowed = paths(&access(&root));
        let is_allowed = |file: &&&str| allowed.iter().any(|a| root.join(file).starts_with(a));
        (files.iter().filter(is_allowed).map(ToString::to_string)).collect()
    }

    #[test]
    fn a_secret_inside_a_readable_folder_stays_unreadable() {
        let files = ["lib/a", "course/set.csv", "course/b", "course/class/c"];
        let readable = readable_among(&files, |root| Access {
            readable: vec![root.to_owned()],
            secret: vec![root.join("course/set.csv"), root.join("course/class")],
            ..Access::default()
        });
        assert_eq!(readable, ["lib/a", "course/b"]);
    }

    #[test]
    fn a_tool_brings_its_libraries_but_not_the_home_folder_that_it_is_in() {
        let files = ["bin/tool", "lib/a", "credentials.toml", "notes/b"];
        let readable = readable_among(&files, |root| Access {
            tools: vec![root.join("bin/tool")],
            ..Access::default()
        });
        assert_eq!(readable, ["bin/tool", "lib/a"]);
    }
}
