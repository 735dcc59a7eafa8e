//! Tables of what has been worked out.

use std::hash::Hash;

use foldhash::fast::FixedState;

pub(crate) type Map<K, V> = std::collections::HashMap<K, V, FixedState>;

/// How many entries each half of a [`Memo`] holds. Each is just under a size at which a table doubles.
#[derive(Clone, Copy)]
pub(crate) struct Room(usize);

impl Room {
    /// Small enough that a table grows within a frame.
    pub const SMALL: Self = Self(7 << 13);
    pub const LARGE: Self = Self(7 << 16);
}

/// A table of bounded size. When its newer half is full, the older one is forgotten.
pub(crate) struct Memo<K, V> {
    newer: Map<K, V>,
    older: Map<K, V>,
    room: Room,
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    pub fn new(room: Room) -> Self {
        Self { newer: Map::default(), older: Map::default(), room }
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.newer.get(key).or_else(|| self.older.get(key)).copied()
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        if self.newer.len() == self.room.0 {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        self.newer.insert(key, value);
    }
}
