//! Large tables on disk.
//!
//! A file holds a table's values, the text that describes its pattern, and a checksum of both. It is
//! read in full before it is trusted, and anything amiss counts as no file at all. Files are only
//! ever replaced by a rename, so one that is mapped never changes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use memmap2::{Mmap, MmapOptions};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use super::Pattern;

/// Raise this whenever a pattern's values, or their order, change. A test pins them.
pub(super) const FORMAT: u32 = 1;
const SIZE_LIMIT: u64 = 8 << 30;
const EXTENSION: &str = "pbtable";
/// Written under the lock, so a killed run leaves at most this one file behind.
const PARTIAL: &str = "partial.pbtable-new";
const LOCK: &str = "pbtable.lock";

pub struct Cache {
    folder: PathBuf,
    size_limit: u64,
}

pub struct CachedTable {
    pub path: PathBuf,
    pub bytes: u64,
    pub last_used: SystemTime,
}

impl Cache {
    /// `PUZZLEBATCH_CACHE`, or else a folder in the user's cache folder, if there is one.
    pub fn for_user() -> Option<Self> {
        let folder = match std::env::var_os("PUZZLEBATCH_CACHE").filter(|folder| !folder.is_empty())
        {
            Some(folder) => folder.into(),
            None => etcetera::base_strategy::choose_native_strategy()
                .ok()?
                .cache_dir()
                .join("puzzlebatch"),
        };
        Some(Self::at(folder))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self {
            folder,
            size_limit: SIZE_LIMIT,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn size_limit(&self) -> u64 {
        self.size_limit
    }

    /// The stored tables, least recently used first. Other files in the folder are left alone.
    pub fn tables(&self) -> io::Result<Vec<CachedTable>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let describe = |entry: fs::DirEntry| {
            let (path, metadata) = (entry.path(), entry.metadata().ok()?);
            let last_used = metadata.modified().ok()?.max(SystemTime::UNIX_EPOCH);
            (metadata.is_file() && path.extension()? == EXTENSION).then_some(CachedTable {
                path,
                bytes: metadata.len(),
                last_used,
            })
        };
        let mut tables: Vec<_> = entries.flatten().filter_map(describe).collect();
        tables.sort_by_key(|table| table.last_used);
        Ok(tables)
    }

    pub fn check_writable(&self) -> io::Result<()> {
        self.lock().map(drop)
    }

    /// Removes every table, and returns what they were.
    pub fn clear(&self) -> io::Result<Vec<CachedTable>> {
        if !self.folder.join(PARTIAL).exists() && self.tables()?.is_empty() {
            return Ok(Vec::new());
        }
        let _lock = self.lock()?;
        let _ = fs::remove_file(self.folder.join(PARTIAL));
        let tables = self.tables()?;
        tables
            .iter()
            .try_for_each(|table| fs::remove_file(&table.path))?;
        Ok(tables)
    }

    /// Whether there is a file for the pattern. It may yet turn out to be damaged.
    pub fn has(&self, pattern: &Pattern) -> bool {
        self.path(pattern).is_file()
    }

    /// A mapping that starts with the table's `bytes` values.
    pub(super) fn load(&self, pattern: &Pattern, bytes: usize) -> Option<Mmap> {
        let file = File::open(self.path(pattern)).ok()?;
        let description = describe(pattern);
        if file.metadata().ok()?.len() != (bytes + description.len() + size_of::<u128>()) as u64 {
            return None;
        }
        // SAFETY: a mapping is sound while its file does not change, and this program never writes one in
        // place. If another cuts it short, the system ends the run with SIGBUS; the docs say so.
        let map = unsafe { MmapOptions::new().map(&file) }.ok()?;
        #[cfg(target_os = "linux")]
        for advice in [memmap2::Advice::HugePage, memmap2::Advice::PopulateRead] {
            let _ = map.advise(advice);
        }
        let (values, trailer) = map.split_at_checked(bytes)?;
        let is_intact = trailer == trailer_for(values, &description);
        // The time decides only which table goes first when the cache is full.
        let _ = file.set_modified(SystemTime::now());
        is_intact.then_some(map)
    }

    pub(super) fn store(&self, pattern: &Pattern, values: &[u8]) -> io::Result<()> {
        let trailer = trailer_for(values, &describe(pattern));
        let _lock = self.lock()?;
        self.make_room((values.len() + trailer.len()) as u64)?;
        let partial = self.folder.join(PARTIAL);
        let _ = fs::remove_file(&partial);
        let written = File::create_new(&partial).and_then(|mut file| {
            file.write_all(values)?;
            file.write_all(&trailer)
        });
        // No sync: the checksum catches a file that a crash has cut short.
        written
            .and_then(|()| fs::rename(&partial, self.path(pattern)))
            .inspect_err(|_| _ = fs::remove_file(&partial))
    }

    fn make_room(&self, bytes: u64) -> io::Result<()> {
        let tables = self.tables()?;
        let mut total = bytes + tables.iter().map(|table| table.bytes).sum::<u64>();
        for table in tables {
            if total > self.size_limit {
                fs::remove_file(table.path)?;
                total -= table.bytes;
            }
        }
        Ok(())
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(self.folder.join(LOCK))?;
        file.lock().map(|()| file)
    }

    fn path(&self, pattern: &Pattern) -> PathBuf {
        let hash = xxh3_64(describe(pattern).as_bytes());
        self.folder.join(format!(
            "{}-{}tiles-{hash:016x}.{EXTENSION}",
            pattern.shape,
            pattern.homes.len()
        ))
    }
}

fn describe(
    Pattern {
        shape,
        homes,
        blank,
        weights,
        is_bits,
    }: &Pattern,
) -> String {
    format!(
        "puzzlebatch table {FORMAT}: {shape}, blank {blank}, homes {homes:?}, weights {weights:?}, bits {is_bits}"
    )
}

fn trailer_for(values: &[u8], description: &str) -> Vec<u8> {
    let checksum = xxh3_128_with_seed(values, xxh3_64(description.as_bytes()));
    [description.as_bytes(), &checksum.to_le_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use tiles::Shape;

    use super::*;

    fn pattern(home: usize) -> Pattern {
        Pattern::new(Shape::new(4, 4).unwrap(), vec![home, 9], 15, &[3, 4])
    }

    #[test]
    fn any_damage_to_a_stored_table_makes_it_count_as_missing() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::at(folder.path().into());
        let values: Vec<u8> = (0..200).collect();
        cache.store(&pattern(0), &values).unwrap();
        assert_eq!(cache.load(&pattern(0), 200).unwrap()[..200], values);
        let path = cache.path(&pattern(0));
        let intact = fs::read(cache.path(&pattern(0))).unwrap();
        for place in 0..intact.len() {
            let mut flipped = intact.clone();
            flipped[place] ^= 1;
            for damaged in [&flipped[..], &intact[..place]] {
                fs::write(&path, damaged).unwrap();
                assert!(cache.load(&pattern(0), 200).is_none(), "byte {place}");
            }
        }
        fs::write(cache.path(&pattern(1)), intact).unwrap();
        assert!(
            cache.load(&pattern(1), 200).is_none(),
            "another pattern's file"
        );
    }

    #[test]
    fn the_least_recently_used_table_makes_room_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().into(),
            size_limit: 2500,
        };
        fs::write(folder.path().join("notes.txt"), [0; 5000]).unwrap();
        for home in 0..2 {
            cache.store(&pattern(home), &[7; 1000]).unwrap();
        }
        File::options()
            .write(true)
            .open(cache.path(&pattern(1)))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        cache.store(&pattern(2), &[7; 1000]).unwrap();
        assert_eq!(
            [0, 1, 2].map(|home| cache.has(&pattern(home))),
            [true, false, true]
        );
        assert_eq!(cache.clear().unwrap().len(), 2);
        assert!(folder.path().join("notes.txt").exists());
    }
}
