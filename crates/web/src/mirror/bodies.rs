//! The replays that are in memory for now.

use lru::LruCache;

/// The cache's capacity: several times what the app asks for at once.
pub(super) const MOST_BODIES: usize = 1024;

pub(super) struct Bodies {
    /// The replays, each with the count of advances when it came.
    cache: LruCache<String, (u64, Vec<u8>)>,
    advances: u64,
}

impl Default for Bodies {
    fn default() -> Self {
        Self { cache: LruCache::unbounded(), advances: 0 }
    }
}

impl Bodies {
    pub(super) fn get(&mut self, path: &str) -> Option<&[u8]> {
        self.cache.get(path).map(|(_, bytes)| &**bytes)
    }

    pub(super) fn put(&mut self, path: String, bytes: Vec<u8>) {
        self.cache.put(path, (self.advances, bytes));
    }

    /// Drops those least used, other than any that the app has not had a whole advance to read.
    pub(super) fn trim(&mut self) {
        while self.cache.len() > MOST_BODIES
            && self.cache.peek_lru().is_some_and(|(_, (came, _))| *came < self.advances)
        {
            self.cache.pop_lru();
        }
        self.advances += 1;
    }
}
