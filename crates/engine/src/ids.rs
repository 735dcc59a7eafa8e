//! The numbers that name a kind of piece, a player and a moment.

use std::fmt;
use std::ops::{Add, Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A kind of piece, by its place in [`Rules::pieces`](crate::Rules::pieces). It indexes any slice that has an
/// entry for each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
#[repr(transparent)]
pub struct Kind(pub(crate) u8);

impl Kind {
    /// The kind at this index, from 0. An index past 255 gives a kind that no rules have.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index > u8::MAX as usize { u8::MAX } else { index as u8 })
    }

    /// The kind's index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<u8> for Kind {
    #[inline]
    fn from(index: u8) -> Self {
        Self(index)
    }
}

/// One player of a [`Match`](crate::Match). It indexes any slice that has an entry for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(usize);

impl PlayerId {
    /// The first player, who is the only one in a solo match.
    pub const FIRST: Self = Self(0);

    /// The player at this index, from 0.
    pub const fn new(index: usize) -> Self {
        Self(index)
    }

    /// The first `count` players.
    pub fn all(count: usize) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..count).map(Self)
    }

    /// The player's index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0
    }

    /// The player's number as people count, from 1.
    pub const fn number(self) -> usize {
        self.0.saturating_add(1)
    }
}

/// A moment of a [`Match`](crate::Match): the number of ticks stepped before it. A length of time is a `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tick(pub u32);

impl Tick {
    /// The moment before the first tick.
    pub const START: Self = Self(0);

    /// The ticks from `earlier` to this moment, or 0 if that is later.
    pub const fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// The moment this many ticks before, or the start.
    #[must_use]
    pub const fn back(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

impl Add<u32> for Tick {
    type Output = Self;

    #[inline]
    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Lets each id index the list that follows it.
macro_rules! indexes {
    ($($id:ty: $list:ty),*) => {$(
        impl<T> Index<$id> for $list {
            type Output = T;

            #[inline]
            fn index(&self, id: $id) -> &T {
                &self[id.index()]
            }
        }

        impl<T> IndexMut<$id> for $list {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut T {
                &mut self[id.index()]
            }
        }
    )*};
}

indexes!(Kind: [T], Kind: Vec<T>, PlayerId: [T], PlayerId: Vec<T>);
