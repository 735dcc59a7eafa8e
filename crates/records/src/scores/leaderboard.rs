//! The scores of one leaderboard, in order.

use std::cmp::Reverse;

use serde::de::IgnoredAny;

use super::Lines;
use crate::versioned::{self, Unread};
use crate::{BoardInfo, Figures, Score};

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
        let (unreadable, ranked) = (unread.len() - newer, (0..scores.len()).collect());
        let mut board = Self { info, unreadable, newer, scores, ranked };
        board.rank();
        board
    }

    fn rank(&mut self) {
        self.ranked.sort_by_cached_key(|&index| (Reverse(self.scores[index].rank_key(&self.info)), index));
    }

    /// Gives the first `most` scores the rolls and sections that release 0.1.0 left out, from their `real` games.
    pub(crate) fn complete(&mut self, most: usize, real: impl Fn(&Score) -> Option<Figures>) {
        for &index in self.ranked.iter().take(most) {
            let score = &mut self.scores[index];
            if score.figures.sections.is_empty()
                && let Some(real) = real(score)
            {
                score.figures = score.figures.completed(&real);
            }
        }
        self.rank();
    }

    /// The best milliseconds for each section, in the games before the one with this replay, or else in all.
    pub fn best_sections(&self, before: &str) -> Vec<u64> {
        let mut bests: Vec<u64> = Vec::new();
        for times in self.scores.iter().take_while(|it| it.replay != before).map(|it| &it.figures.sections) {
            bests.iter_mut().zip(times).for_each(|(best, &time)| *best = time.min(*best));
            bests.extend(times.iter().skip(bests.len()));
        }
        bests
    }

    /// The label of the counter that it is ranked by.
    pub fn count_label(&self) -> &str {
        self.scores.iter().rev().find_map(|it| it.figures.count.as_ref()).map_or("Count", |it| &it.label)
    }

    /// Whether its games clear by colour, and so count blocks and chains in place of lines.
    pub fn is_by_colour(&self) -> bool {
        self.scores.iter().any(|score| score.figures.blocks.is_some())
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
