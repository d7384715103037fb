//! Gets databases: by building them, from another entry that has built them, or from the cache.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use tiles::Shape;

use super::{Cache, Index, Pattern, PatternDatabase, database_bytes};
use crate::resources::{Clock, Memory, Stop, lock};

/// A smaller database is built again in about the time that it takes to load.
const WORTH_CACHING: usize = 4 << 20;
/// A larger database takes long enough to build that the user is told.
const WORTH_MENTIONING: usize = 64 << 20;

/// Values that are each made once, by the first thread that asks, while others wait.
struct OnceMap<K, V>(Mutex<FxHashMap<K, Slot<V>>>);

type Slot<V> = Arc<Mutex<Option<Arc<V>>>>;

impl<K: Hash + Eq + Clone, V> OnceMap<K, V> {
    fn slot(&self, key: &K) -> Slot<V> {
        Arc::clone(lock(&self.0).entry(key.clone()).or_default())
    }

    fn get_or_make(&self, key: &K, make: impl FnOnce() -> Result<V, Stop>) -> Result<Arc<V>, Stop> {
        let slot = self.slot(key);
        let mut value = lock(&slot);
        match &*value {
            Some(value) => Ok(Arc::clone(value)),
            None => Ok(Arc::clone(value.insert(Arc::new(make()?)))),
        }
    }
}

pub struct Store {
    memory: Arc<Memory>,
    cache: Option<Cache>,
    has_warned: AtomicBool,
    indexes: OnceMap<(Shape, usize), Index>,
    kept: OnceMap<Pattern, PatternDatabase>,
}

impl Store {
    pub fn new(memory: &Arc<Memory>, cache: Option<Cache>) -> Self {
        Self {
            memory: Arc::clone(memory),
            cache,
            has_warned: AtomicBool::new(false),
            indexes: OnceMap(Mutex::default()),
            kept: OnceMap(Mutex::default()),
        }
    }

    /// A database for one entry alone.
    pub fn build(&self, pattern: &Pattern, clock: &Clock) -> Result<Arc<PatternDatabase>, Stop> {
        PatternDatabase::build(pattern, self.index(pattern)?, &self.memory, clock).map(Arc::new)
    }

    /// A database that is kept for other entries until it is released, and for later runs if it is large.
    pub fn share(&self, pattern: &Pattern, clock: &Clock) -> Result<Arc<PatternDatabase>, Stop> {
        self.kept.get_or_make(pattern, || {
            let (index, cache) = (self.index(pattern)?, self.cache_for(pattern));
            if let Some(cache) = cache.filter(|cache| cache.has(pattern)) {
                let bytes = pattern.stored_bytes(index.len());
                let lease = self.memory.lease(bytes)?;
                if let Some(file) = cache.load(pattern, bytes) {
                    return Ok(PatternDatabase::mapped(pattern, index, file, lease));
                }
            }
            let is_slow = index.len() >= WORTH_MENTIONING;
            if is_slow {
                let (tiles, mebibytes) = (pattern.homes.len(), index.len() >> 20);
                clock.watcher.activity(Some(&format!("building a table for {tiles} tiles ({mebibytes} MiB)")));
            }
            let database = PatternDatabase::build(pattern, index, &self.memory, clock);
            if let (Ok(database), Some(cache)) = (&database, cache)
                && let Err(error) = cache.store(pattern, database.values())
                && !self.has_warned.swap(true, Relaxed)
            {
                clock.watcher.warning(&format!(
                    "cannot keep tables in {}: {error}; they are built again for each run, unless PUZZLEBATCH_CACHE names a folder with room",
                    cache.folder().display()
                ));
            }
            if is_slow {
                clock.watcher.activity(None);
            }
            database
        })
    }

    /// Whether [`Self::share`] has the database in hand, or `None` while another thread is making it.
    pub fn is_kept(&self, pattern: &Pattern) -> Option<bool> {
        self.kept
            .slot(pattern)
            .try_lock()
            .ok()
            .map(|database| database.is_some())
    }

    /// The cache that a database of this size would go to.
    pub fn cache_for(&self, pattern: &Pattern) -> Option<&Cache> {
        self.cache
            .as_ref()
            .filter(|_| database_bytes(pattern.shape, pattern.homes.len()) >= WORTH_CACHING)
    }

    /// Frees a shared database once the searches that hold it have ended.
    pub fn release(&self, pattern: &Pattern) {
        lock(&self.kept.0).remove(pattern);
    }

    pub fn release_all(&self) {
        lock(&self.kept.0).clear();
        lock(&self.indexes.0).clear();
    }

    fn index(&self, pattern: &Pattern) -> Result<Arc<Index>, Stop> {
        let (shape, size) = (pattern.shape, pattern.homes.len());
        self.indexes
            .get_or_make(&(shape, size), || Index::new(shape, size, &self.memory))
    }
}
