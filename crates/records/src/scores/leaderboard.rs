//! The scores of one leaderboard, in order.

use std::cmp::Reverse;

use serde::de::IgnoredAny;

use super::Lines;
use crate::versioned::{self, Unread};
use crate::{BoardInfo, Score};

/// Every game played under one [`BoardKey`].
#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub info: BoardInfo,
    /// Lines of the file that are damaged. They are left in it.
    pub unreadable: usize,
    /// Lines from a newer Stackwell, likewise.
    pub newer: usize,
    /// The scores, oldest first.
    scores: Vec<Score>,
    /// Indexes into `scores`, best first.
    ranked: Vec<usize>,
}

impl Leaderboard {
    pub(crate) fn new(info: BoardInfo, Lines { scores, unread }: Lines) -> Self {
        let is_newer =
            |line: &&String| matches!(versioned::read::<IgnoredAny>(line.as_bytes()), Err(Unread::Newer(_)));
        let newer = unread.iter().filter(is_newer).count();
        let mut ranked: Vec<usize> = (0..scores.len()).collect();
        ranked.sort_by_cached_key(|&index| Reverse(scores[index].rank_key(info.ranking)));
        Self { info, unreadable: unread.len() - newer, newer, scores, ranked }
    }

    /// The scores, best first. Of two equal games the earlier is ahead, and unfinished races come last.
    pub fn ranked(&self) -> impl ExactSizeIterator<Item = &Score> + DoubleEndedIterator + Clone {
        self.ranked.iter().map(|&index| &self.scores[index])
    }

    /// The scores, oldest first.
    pub fn history(&self) -> &[Score] {
        &self.scores
    }

    /// The personal best.
    pub fn best(&self) -> Option<&Score> {
        self.ranked().next().filter(|score| score.counts(self.info.ranking))
    }

    /// The place, from 1, of the score with this replay.
    pub fn place(&self, replay: &str) -> Option<usize> {
        self.ranked().position(|score| score.replay == replay).map(|index| index + 1)
    }
}
