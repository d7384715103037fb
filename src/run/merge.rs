//! Joins shards into what one run would have found.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::bail;
use formats::sets::Entry;

use super::Finished;
use super::shard_file::{ShardFile, damaged, fingerprint};

/// More missing shards than this are counted, not named.
const MOST_NAMED: usize = 10;

pub struct Merged {
    pub name: String,
    pub title: Option<String>,
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub finished: Vec<Finished>,
    /// Whether every shard was run with `--stats`.
    pub has_stats: bool,
}

/// Fails unless the folders hold each shard of one run exactly once.
pub fn merge(folders: &[PathBuf]) -> anyhow::Result<Merged> {
    let mut shards: BTreeMap<usize, (&Path, ShardFile)> = BTreeMap::new();
    for folder in folders {
        let file = ShardFile::read(folder)?;
        if let Some((other, known)) = shards.values().next()
            && let Some(difference) = difference(known, &file)
        {
            bail!(
                "{} and {} do not belong together: {difference}",
                other.display(),
                folder.display()
            );
        }
        if let Some((other, file)) = shards.insert(file.shard.index, (folder, file)) {
            bail!(
                "shard {} is repeated: it is in {} and in {}; give each shard once",
                file.shard,
                other.display(),
                folder.display()
            );
        }
    }
    let Some((_, first)) = shards.values().next() else {
        bail!("there are no folders to merge");
    };
    check_complete(first.shard.count, &shards)?;
    let mut merged = Merged {
        name: first.origin.name.clone(),
        title: first.origin.title.clone(),
        entries: Vec::new(),
        finished: Vec::new(),
        has_stats: shards.values().all(|(_, file)| file.has_stats),
    };
    let expected = first.origin.fingerprint.clone();
    let mut results: Vec<_> = shards
        .into_values()
        .flat_map(|(folder, file)| file.results.into_iter().map(move |result| (folder, result)))
        .collect();
    results.sort_by_key(|(_, result)| result.position);
    let stored = || results.iter().map(|(_, result)| result);
    if !stored().map(|result| result.position).eq(0..results.len())
        || fingerprint(stored().map(|result| &result.entry)) != expected
    {
        bail!(
            "the shards' entries do not add up to the set that they were run on, so a shard.json was changed; run the shards again with --resume"
        );
    }
    for (folder, result) in results {
        let (entry, finished) = result.restore().map_err(|cause| damaged(folder, cause))?;
        merged.entries.push(entry);
        merged.finished.push(finished);
    }
    Ok(merged)
}

/// Why two shards are not parts of one run, and the fix.
fn difference(one: &ShardFile, other: &ShardFile) -> Option<String> {
    let (a, b) = (&one.origin, &other.origin);
    if (&a.fingerprint, &a.title) != (&b.fingerprint, &b.title) {
        Some("their sets differ; run every shard on the same file, with the same --goal and --tile-costs".to_owned())
    } else if one.shard.count != other.shard.count {
        Some(format!(
            "they are shards {} and {}; use one N in every --shard I/N",
            one.shard, other.shard
        ))
    } else if a.algorithm != b.algorithm {
        Some(format!(
            "their algorithms are {} and {}; use one --algorithm",
            a.algorithm, b.algorithm
        ))
    } else if a.puzzlebatch != b.puzzlebatch {
        Some(format!(
            "they are from puzzlebatch {} and {}; use one version",
            a.puzzlebatch, b.puzzlebatch
        ))
    } else {
        None
    }
}

fn check_complete<T>(count: usize, shards: &BTreeMap<usize, T>) -> anyhow::Result<()> {
    let missing = (1..=count).filter(|index| !shards.contains_key(index));
    let named = missing
        .take(MOST_NAMED)
        .map(|index| format!("{index}/{count}"));
    let named = named.collect::<Vec<_>>().join(", ");
    match count - shards.len() {
        0 => Ok(()),
        1 => bail!("shard {named} is missing; run it, and give its folder too"),
        2..=MOST_NAMED => bail!("shards {named} are missing; run them, and give their folders too"),
        many => {
            bail!("{many} shards are missing, first {named}; run them, and give their folders too")
        }
    }
}
