//! Where each set's results go, and what they must not overwrite.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::bail;
use formats::sets::Set;
use formats::{FileNames, Inputs};

use crate::run::Shard;

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses what needs no set to be read first.
pub fn check_arguments(paths: &[PathBuf], out: Option<&Path>) -> anyhow::Result<()> {
    if out.is_some() && paths.len() > 1 {
        bail!(
            "--out names the folder of a single set, but there are {}; leave it out, or run them one at a time",
            paths.len()
        );
    }
    if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
        bail!("standard input can be read only once; give - once");
    }
    Ok(())
}

pub fn default_folder(name: &str) -> PathBuf {
    Path::new("results").join(FileNames::default().stem(name))
}

/// A folder for each set. Shards get their own, so that they can run side by side.
pub fn folders(
    paths: &[PathBuf],
    sets: &[Set],
    out: Option<&Path>,
    shard: Option<Shard>,
) -> anyhow::Result<Vec<PathBuf>> {
    let mut owners = HashMap::new();
    let mut folders = Vec::new();
    for (path, set) in paths.iter().zip(sets) {
        let folder = match (out, shard) {
            (Some(out), _) => out.to_owned(),
            (None, None) => default_folder(&set.name),
            (None, Some(Shard { index, count })) => {
                default_folder(&format!("{}-shard-{index}-of-{count}", set.name))
            }
        };
        // Names that differ only in case are one folder on Windows and macOS.
        if let Some(other) = owners.insert(folder.to_string_lossy().to_lowercase(), path) {
            bail!(
                "{} and {} would share the folder {}; rename one, or run each with its own --out",
                other.display(),
                path.display(),
                folder.display()
            );
        }
        folders.push(folder);
    }
    Ok(folders)
}

pub fn inputs(paths: &[PathBuf], sets: &[Set]) -> Inputs {
    // Where standard input is a file, this is a link to it.
    let redirected = paths
        .iter()
        .any(|path| is_stdin(path))
        .then_some(Path::new("/dev/stdin"));
    let sources = sets.iter().flat_map(|set| &set.sources);
    Inputs::new(sources.map(PathBuf::as_path).chain(redirected))
}
