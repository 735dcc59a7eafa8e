//! The scores of one leaderboard, in order.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::{BoardInfo, Score, text};

/// Every game played under one [`BoardKey`].
#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub info: BoardInfo,
    /// Lines of the file that could not be read. They are left in it.
    pub unreadable: usize,
    /// Oldest first.
    scores: Vec<Score>,
    /// Indexes into `scores`, best first.
    ranked: Vec<usize>,
}

impl Leaderboard {
    /// Every readable score, oldest first, and the number of other lines.
    pub(crate) fn read_scores(bytes: &[u8]) -> (Vec<Score>, usize) {
        // A file that an editor saved as UTF-16 goes on in UTF-8 from the first line that was added since.
        let is_wide = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let added = if is_wide { bytes.windows(3).position(|it| it == b"\n{\"") } else { None };
        let parts = <[_; 2]>::from(bytes.split_at(added.unwrap_or(bytes.len()))).map(text::decoded);
        let mut unreadable = 0;
        let lines = parts.iter().flat_map(|part| part.lines()).map(str::trim).filter(|line| !line.is_empty());
        let mut scores: Vec<Score> =
            lines.map(Score::read).inspect(|it| unreadable += usize::from(it.is_none())).flatten().collect();
        // A later line for the same replay, as a renaming writes, takes the place of an earlier one.
        let mut seen = HashSet::with_capacity(scores.len());
        let mut latest: Vec<bool> =
            scores.iter().rev().map(|score| seen.insert(score.replay.as_str())).collect();
        scores.retain(|_| latest.pop() == Some(true));
        scores.sort_by_key(|score| score.date);
        (scores, unreadable)
    }

    pub(crate) fn new(info: BoardInfo, scores: Vec<Score>, unreadable: usize) -> Self {
        let mut ranked: Vec<usize> = (0..scores.len()).collect();
        ranked.sort_by_cached_key(|&index| Reverse(scores[index].merit(info.ranking)));
        Self { info, unreadable, scores, ranked }
    }

    /// Best first. Of two equal games the earlier is ahead, and unfinished races come last.
    pub fn ranked(&self) -> impl ExactSizeIterator<Item = &Score> + DoubleEndedIterator + Clone {
        self.ranked.iter().map(|&index| &self.scores[index])
    }

    /// Oldest first.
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
